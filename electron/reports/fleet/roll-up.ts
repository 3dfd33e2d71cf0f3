import path from 'node:path';
import { InputError } from '../../../shared/errors.ts';
import { localDisk } from '../../mac/disk.ts';
import { MAX_SNAPSHOT_BYTES, parseSnapshot } from '../read-snapshot.ts';
import { FleetTally, type Fleet } from './tally.ts';

export interface RollUpOptions {
  staleAfterDays: number;
  onProgress?: (done: number, total: number) => void;
}

/** Reads every file in and below a folder, except hidden ones. One that is no snapshot is named, and the rest go on. */
export function rollUp(folder: string, { staleAfterDays, onProgress }: RollUpOptions): Fleet {
  const tally = new FleetTally();
  const orSkip = (name: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      tally.skip(name, error.message);
    }
  };

  const files: string[] = [];
  const visited = new Set<string>();
  const collect = (below: string): void => {
    // A link may lead back to a folder above.
    const real = localDisk.realPath(path.join(folder, below));
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of localDisk.list(real).filter((each) => !each.startsWith('.'))) {
      const name = path.join(below, entry);
      if (localDisk.stat(path.join(real, entry))?.isDirectory()) orSkip(name, () => collect(name));
      else files.push(name);
    }
  };
  if (!localDisk.stat(folder)?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
  collect('');

  files.forEach((name, index) => {
    orSkip(name, () => {
      const bytes = localDisk.read(path.join(folder, name), { maxBytes: MAX_SNAPSHOT_BYTES });
      tally.add(name, parseSnapshot(bytes, name));
    });
    onProgress?.(index + 1, files.length);
  });
  return tally.result(Date.now(), staleAfterDays);
}
