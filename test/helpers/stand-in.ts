import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { tempFolder } from './temp.ts';

/** A real executable that runs `script` (CommonJS) in place of one of macOS's programs. */
export function standIn(script: string) {
  const file = path.join(tempFolder(), 'stand-in.cjs');
  writeFileSync(file, `#!${process.execPath}\n${script}\n`, { mode: 0o755 });
  return file;
}
