import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from './temp.ts';

export const hasCompiler = spawnSync('cc', ['--version']).status === 0;
export const NO_COMPILER = 'there is no C compiler (cc) to build the stand-in for libSystem';

/** A real shared library in place of macOS's libSystem. */
export function standInLibrary(...defines: ('CRASH' | 'NO_PRIVATE_CALLS')[]) {
  const folder = tempFolder();
  const file = path.join(folder, 'libsystem.so');
  const source = fileURLToPath(new URL('../fixtures/libsystem.c', import.meta.url));
  execFileSync('cc', ['-shared', '-fPIC', ...defines.map((name) => `-D${name}`), '-o', file, source]);
  return { file, crashMark: path.join(folder, 'mark') };
}
