import type { LogParser } from '../../../shared/log/parser.ts';

/** The widest real record is a few kilobytes. */
export const MAX_LINE_BYTES = 2 ** 20;
const NEWLINE = 0x0a;

/** Feeds a parser from chunks of bytes that may end anywhere. A line past the limit is counted, not kept. */
export class LineFeeder {
  readonly #parser: LogParser;
  #pieces: Buffer[] = [];
  #bytes = 0;

  constructor(parser: LogParser) {
    this.#parser = parser;
  }

  /** The caller may use `chunk` again afterwards. */
  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (this.#bytes === 0 && end - start <= MAX_LINE_BYTES) {
        // Each line is decoded alone: a slice of a decoded chunk would keep the whole chunk alive.
        this.#feed(chunk.toString('utf8', start, end));
      } else {
        this.#keep(chunk.subarray(start, end));
        this.flush();
      }
      start = end + 1;
    }
    this.#keep(chunk.subarray(start));
  }

  /** Takes what has come since the last line break as a line. */
  flush(): void {
    const line = this.#partial();
    const isTooLong = this.#bytes > MAX_LINE_BYTES;
    this.#pieces = [];
    this.#bytes = 0;
    if (isTooLong) this.#parser.skipLine();
    else if (line !== '') this.#feed(line);
  }

  /** For a file that may end without a line break, or whose writer may be in the middle of a line. */
  flushIfWhole(): void {
    if (this.#pieces.length > 0 && this.#parser.isWhole(this.#partial().trim())) this.flush();
  }

  #partial(): string {
    return Buffer.concat(this.#pieces).toString();
  }

  #keep(piece: Buffer): void {
    this.#bytes += piece.length;
    if (this.#bytes > MAX_LINE_BYTES) this.#pieces = [];
    else if (piece.length > 0) this.#pieces.push(Buffer.from(piece));
  }

  #feed(text: string): void {
    const line = text.startsWith('\ufeff') ? text.slice(1) : text;
    if (!line.includes('\r')) return this.#parser.line(line);
    for (const part of line.split('\r')) if (part !== '') this.#parser.line(part);
  }
}
