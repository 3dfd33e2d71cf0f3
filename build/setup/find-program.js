import { existsSync } from 'node:fs';
import path from 'node:path';

/**
 * Each program of this name on PATH, in order.
 * @param {string} name
 */
export function programsOnPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name)).filter((file) => existsSync(file));
}

/**
 * The first of these programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(...names) {
  return names.flatMap(programsOnPath).at(0);
}
