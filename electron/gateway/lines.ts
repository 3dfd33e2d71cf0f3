const NEWLINE = 0x0a;

export interface Line {
  /** Null if it was over the limit; such a line is dropped as it arrives. */
  text: string | null;
  /** False for a last line with no newline after it. */
  isWhole: boolean;
}

/** Splits a stream into lines in bounded memory. */
export async function* readLines(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= maxBytes) parts.push(part);
  };
  const take = (isWhole: boolean): Line => {
    const text = size > maxBytes ? null : Buffer.concat(parts).toString();
    parts = [];
    size = 0;
    return { text, isWhole };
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
