// The entry for the sample and for tests. It takes arguments, so it is never packaged and never asks for access.
import path from 'node:path';
import { Command } from 'commander';
import { scratchFolder, subjectOf, type SubjectOptions } from '../cli/monitoring.ts';
import { withMacOptions } from '../cli/options.ts';
import { runApp } from './run.ts';

const options = withMacOptions(new Command())
  .option('--sample', 'run on a copy of the sample Mac, made in the empty folder that --data names')
  // Electron's own switches and the app's folder come in the same list.
  .allowUnknownOption()
  .allowExcessArguments()
  .parse(process.argv.slice(1), { from: 'user' })
  .opts<SubjectOptions>();

const folder = options.data === undefined ? scratchFolder() : path.resolve(options.data);

void runApp({
  isPackaged: false,
  profileFolder: `${folder}/Electron`,
  open: () => subjectOf({ ...options, data: folder }),
});
