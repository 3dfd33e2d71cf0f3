import path from 'node:path';
import type { Command } from 'commander';
import { homeOf } from '../gateway/places.ts';
import { appDataFolder } from '../mac/data-folder.ts';
import type { Mac } from '../mac/mac.ts';
import type { MacOptions } from './options.ts';

export type GatewayOptions = Pick<MacOptions, 'root' | 'user' | 'data'>;

/** The options that say which app's gateway is meant. */
export function withGatewayOptions(command: Command): Command {
  return command
    .option('--data <dir>', "the app's data folder, if it is not in the usual place")
    .option('--root <dir>', "the folder laid out like a Mac's disk that the app is reading, such as the sample")
    .option('--user <name>', 'one home under Users/ (default: yours; under --root, the first)');
}

export function gatewayDataFolder(mac: Mac, { data }: GatewayOptions): string {
  return data === undefined ? mac.disk.watchPath(appDataFolder({ home: homeOf(mac) })) : path.resolve(data);
}
