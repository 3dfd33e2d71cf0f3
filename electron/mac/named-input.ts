import fs from 'node:fs';
import path from 'node:path';
import { DiskError, localDisk, type OpenOptions } from './disk.ts';

const STDIN = ['-', '/dev/stdin'];

export const inputName = (file: string): string => (STDIN.includes(file) ? 'Standard input' : file);

async function readPipe(file: string, maxBytes: number): Promise<Buffer> {
  const stream: AsyncIterable<Buffer> = STDIN.includes(file) ? process.stdin : fs.createReadStream(file);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > maxBytes) throw new DiskError('error', file, `is larger than the limit of ${maxBytes / 2 ** 20} MB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw DiskError.from(error, file);
  }
  return Buffer.concat(chunks);
}

/** The bytes of a file that the person named. It may be a pipe, or `-` for standard input. */
export async function readInput(file: string, options: OpenOptions & { maxBytes: number }): Promise<Buffer> {
  const isPipe = STDIN.includes(file) || /^\/dev\/fd\/\d+$/.test(file) || localDisk.stat(path.resolve(file))?.isFIFO();
  return isPipe ? readPipe(file, options.maxBytes) : localDisk.read(path.resolve(file), options);
}
