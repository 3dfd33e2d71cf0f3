// The entry for the sample and for tests. It takes arguments, so it is never packaged and never asks for access.
import path from 'node:path';
import { Command } from 'commander';
import { scratchFolder } from '../cli/monitoring.ts';
import { openMac, withMacOptions, type MacOptions } from '../cli/options.ts';
import { note } from '../cli/output.ts';
import { openSample } from '../sample/sample.ts';
import { runApp } from './run.ts';

const options = withMacOptions(new Command())
  .option('--sample', 'run on a copy of the sample Mac, made in the empty folder that --data names')
  // Electron's own switches and the app's folder come in the same list.
  .allowUnknownOption()
  .allowExcessArguments()
  .parse(process.argv.slice(1), { from: 'user' })
  .opts<MacOptions & { sample?: boolean }>();

const folder = options.data === undefined ? scratchFolder() : path.resolve(options.data);

void runApp({
  isPackaged: false,
  profileFolder: `${folder}/Electron`,
  open: async () => {
    if (!options.sample) return { mac: await openMac(options), dataFolder: folder };
    const { mac, root, dataFolder, act } = await openSample(folder);
    note(`The CLI can read this sample with --root ${root} --data ${dataFolder}`);
    return { mac, dataFolder, actOnSample: act };
  },
});
