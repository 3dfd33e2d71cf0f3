import { realpathSync } from 'node:fs';
import { Command } from 'commander';
import { launch } from '../../gateway/client/launch.ts';
import { examples } from '../examples.ts';
import { gatewayDataFolder, withGatewayOptions, type GatewayOptions } from '../gateway-options.ts';
import { openMac } from '../options.ts';
import { note } from '../output.ts';

const EXIT_CODES = "\nExit codes: the command's own; 2 if it was not run; 143 if the run expired or was stopped.";

export const command = withGatewayOptions(new Command('run'))
  .description('run a command in a sandbox, with only the data that you approve in the Grantwatch window')
  .requiredOption('--manifest <file>', 'JSON or YAML that names the agent, purpose, tiers and expiry')
  .argument('<program>', 'usually an agent; in the sandbox it starts `grantwatch mcp` to ask for data')
  .argument('[arguments...]', "the program's own")
  .passThroughOptions()
  .addHelpText('after', examples('grantwatch run --manifest boiler.yaml -- claude') + `\n${EXIT_CODES}`)
  .action(async (program: string, rest: string[], options: GatewayOptions & { manifest: string }) => {
    const mac = await openMac(options);
    process.exitCode = await launch({
      mac,
      dataFolder: gatewayDataFolder(mac, options),
      manifestFile: options.manifest,
      command: [program, ...rest],
      cli: realpathSync(process.argv[1] ?? ''),
      note,
    });
  });
