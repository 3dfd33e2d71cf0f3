import path from 'node:path';
import { DiskError, localDisk, type Disk } from '../mac/disk.ts';

export const auditFile = (dataFolder: string): string => path.join(dataFolder, 'gateway/audit.jsonl');
export const catalogueFile = (dataFolder: string): string => path.join(dataFolder, 'gateway/catalogue.json');
/** The app's socket, or a link to it. */
export const appSocketFile = (dataFolder: string): string => path.join(dataFolder, 'gateway/socket');

/**
 * Where to open a file of the gateway's folder. Any program could put a link in its place, or in the folder's, and
 * the app would then read or write with its own grant wherever that leads.
 */
export function locateOwn(dataFolder: string, file: string): string {
  const real = localDisk.locate(file);
  if (real !== path.join(localDisk.realPath(dataFolder), path.relative(dataFolder, file)))
    throw new DiskError('error', file, 'is reached through a link, which is not followed');
  return real;
}

/** Without Full Disk Access, links inside a protected store cannot be looked at; the path then stands as it is. */
export function realOrAsGiven(disk: Disk, file: string): string {
  try {
    return disk.realPath(file);
  } catch (error) {
    if (error instanceof DiskError) return path.resolve(file);
    throw error;
  }
}
