import { Command } from 'commander';
import { isBlind } from '../../../shared/sources.ts';
import { scan } from '../../monitor/scan.ts';
import { EXIT } from '../exit-codes.ts';
import { formatOption, openMac, withMacOptions, type MacOptions } from '../options.ts';
import { writeJson } from '../output.ts';

export const command = withMacOptions(new Command('scan'))
  .description('take one snapshot')
  .addOption(formatOption('json'))
  .action(async (options: MacOptions) => {
    const snapshot = await scan(await openMac(options));
    process.exitCode = isBlind(snapshot.sources) ? EXIT.blind : EXIT.done;
    await writeJson(snapshot);
  });
