import { parseTime, type Origin } from './record.ts';

export interface JsonRecord {
  origin: Origin;
  imagePath: string | null;
  message: string;
}

const textOf = (value: unknown): string => (typeof value === 'string' || typeof value === 'number' ? `${value}` : '');

/** A record of the ndjson or json style. Null if the text is something else; a record with no message has an empty one. */
export function parseJsonRecord(text: string): JsonRecord | null {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(text) as Record<string, unknown>;
  } catch {
    return null;
  }
  if (!('eventMessage' in fields || 'eventType' in fields || 'finished' in fields)) return null;
  const { time, dated } = parseTime(textOf(fields.timestamp));
  return {
    origin: {
      time,
      dated,
      pid: textOf(fields.processID),
      thread: `${textOf(fields.threadID)}/${textOf(fields.activityIdentifier)}`,
      tick: textOf(fields.machTimestamp),
    },
    imagePath: typeof fields.processImagePath === 'string' ? fields.processImagePath : null,
    message: textOf(fields.eventMessage),
  };
}

const OPENS = /^\s*(?:\[\s*)?\{\s*(?:$|")/;
const CARRIES_ON = /^\s*(?:["{}[\]]|$)/;
const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/g;
const MAX_OBJECT_CHARS = 2 ** 20;

/** Cuts the objects out of `--style json`, which is one array, without ever holding the array. */
export class ObjectCutter {
  readonly #onObject: (text: string) => void;
  #depth = 0;
  #text = '';

  /** An object that was cut short is passed on too, and then fails to parse. */
  constructor(onObject: (text: string) => void) {
    this.#onObject = onObject;
  }

  get isInside(): boolean {
    return this.#depth > 0;
  }

  /** False if the line is no part of an object. */
  take(line: string): boolean {
    const startsRecord = line.startsWith('{"');
    if (this.isInside && (startsRecord || !CARRIES_ON.test(line) || this.#text.length > MAX_OBJECT_CHARS)) this.end();
    if (!this.isInside && !OPENS.test(line)) return false;
    let start = 0;
    for (const { 0: token, index } of line.matchAll(STRING_OR_BRACE)) {
      if (token === '{' && this.#depth++ === 0) start = index;
      if (token !== '}' || !this.isInside || --this.#depth > 0) continue;
      this.#onObject(this.#text + line.slice(start, index + 1));
      this.#text = '';
    }
    if (this.isInside) this.#text += line.slice(start);
    return true;
  }

  end(): void {
    if (this.isInside) this.#onObject(this.#text);
    this.#depth = 0;
    this.#text = '';
  }
}
