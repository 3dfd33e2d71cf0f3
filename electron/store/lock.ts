import { mkdirSync } from 'node:fs';
import { codeOf, InputError } from '../../shared/errors.ts';
import { DiskError, localDisk } from '../mac/disk.ts';
import { openSqlite } from '../mac/sqlite.ts';

/**
 * Makes this process the one monitor of a data folder, and returns the release. The lock is SQLite's lock on
 * an empty file, because the system drops that however the process ends.
 */
export function lockDataFolder(folder: string): () => void {
  try {
    mkdirSync(localDisk.locate(folder), { recursive: true, mode: 0o700 });
    const lock = openSqlite(localDisk.locate(`${folder}/monitor.lock`), { timeout: 0 });
    try {
      lock.pragma('journal_mode = MEMORY');
      lock.exec('BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      throw error;
    }
    return () => lock.close();
  } catch (error) {
    if (codeOf(error) === 'SQLITE_BUSY')
      throw new InputError(
        `Another Grantwatch monitor is using ${folder}. Stop it, or choose another folder with --data.`,
      );
    throw error instanceof InputError ? error : DiskError.from(error, folder);
  }
}
