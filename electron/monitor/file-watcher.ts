import fs from 'node:fs';
import path from 'node:path';
import { watch } from 'chokidar';

/**
 * Calls `onHint` when a file or its side files may have changed, and returns the stop. Any failure is silent,
 * since a poll stands behind it.
 */
export function watchFile(file: string, onHint: () => void): () => void {
  const name = path.basename(file);
  const concernsFile = (changed: string | null): boolean => changed === null || path.basename(changed).startsWith(name);
  // chokidar's `change` waits up to 50 ms for the file to settle; `raw` does not.
  const folderWatcher = watch(path.dirname(file), { depth: 0, ignoreInitial: true, followSymlinks: false })
    .on('raw', (_event, changed) => concernsFile(changed) && onHint())
    .on('error', () => {});

  // On macOS a folder is watched through FSEvents, which misses writes to a file that stays open; a file, through kqueue.
  let fileWatcher: fs.FSWatcher | undefined;
  try {
    fileWatcher = fs.watch(file, onHint).on('error', () => {});
  } catch {
    // It does not exist yet, or is closed to us.
  }
  return () => {
    fileWatcher?.close();
    void folderWatcher.close();
  };
}
