import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DiskError } from '../../mac/disk.ts';

const BLOCK_CHARS = 16 * 1024;

/** Text that must wait its turn. All but the last block is kept in a private temporary file that has no name. */
export class Spool {
  #descriptor: number | null = null;
  readonly #blockBytes: number[] = [];
  #text = '';

  add(text: string): void {
    this.#text += text;
    if (this.#text.length < BLOCK_CHARS) return;
    const block = Buffer.from(this.#text);
    this.#text = '';
    try {
      fs.appendFileSync((this.#descriptor ??= openNameless()), block);
    } catch (error) {
      throw DiskError.from(error, `a temporary file in ${os.tmpdir()}`);
    }
    this.#blockBytes.push(block.length);
  }

  /** All that was added, in blocks that each end where one addition ended. */
  *blocks(): Generator<string> {
    let position = 0;
    for (const bytes of this.#blockBytes) {
      const block = Buffer.allocUnsafe(bytes);
      if (this.#descriptor !== null) position += fs.readSync(this.#descriptor, block, 0, bytes, position);
      yield block.toString();
    }
    yield this.#text;
  }
}

function openNameless(): number {
  const file = path.join(os.tmpdir(), `grantwatch-${randomUUID()}`);
  const descriptor = fs.openSync(file, 'ax+', 0o600);
  fs.unlinkSync(file);
  return descriptor;
}
