const NEWLINE = 0x0a;
const END_BYTES = 256;

export interface Line {
  /** Null if it was over the limit; such a line is dropped as it arrives. */
  text: string | null;
  /** The first and the last bytes of a line that was dropped, joined. */
  ends?: string;
  /** False for a last line with no newline after it. */
  isWhole: boolean;
}

function endsOf(bytes: Buffer): Buffer {
  return Buffer.concat([bytes.subarray(0, END_BYTES), bytes.subarray(END_BYTES).subarray(-END_BYTES)]);
}

/** Splits a stream into lines in bounded memory. */
export async function* readLines(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    parts.push(part);
    if (size > maxBytes) parts = [endsOf(Buffer.concat(parts))];
  };
  const take = (isWhole: boolean): Line => {
    const kept = Buffer.concat(parts).toString();
    const line = size > maxBytes ? { text: null, ends: kept, isWhole } : { text: kept, isWhole };
    parts = [];
    size = 0;
    return line;
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield take(true);
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (size > 0) yield take(false);
}

/** Undefined if the line is not JSON. */
export function jsonOf(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}
