import type { Origin } from './record.ts';

export interface JsonRecord {
  origin: Origin;
  /** Whether tccd's own binary logged it; null if the record does not say. */
  isFromTccd: boolean | null;
  message: string;
}

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

/**
 * Picking six fields out of thirty takes half the time of `JSON.parse`. A message cannot forge one, because the
 * quotes inside a string are escaped.
 */
function field(name: string, value: string): (json: string) => string | undefined {
  const pattern = new RegExp(`"${name}" ?: ?${value}`);
  return (json) => pattern.exec(json)?.[1];
}

const messageIn = field('eventMessage', `(${STRING})`);
const stampIn = field('timestamp', '"([^"]{0,40})"');
const pidIn = field('processID', String.raw`(\d{1,20})`);
const threadIn = field('threadID', String.raw`(\d{1,20})`);
const tickIn = field('machTimestamp', String.raw`(\d{1,20})`);
/** Any program can log under tccd's name and subsystem, but none can run from here. */
const TCC_FRAMEWORK = String.raw`\\?/System\\?/Library\\?/PrivateFrameworks\\?/TCC\.framework\\?/`;
const frameworkIn = field('processImagePath', `"(${TCC_FRAMEWORK}|)`);
const WITHOUT_MESSAGE = /"eventMessage" ?: ?null|"finished" ?:|"eventType" ?: ?"(?!logEvent)/;

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A record of the ndjson or json style. Null if the text is something else; a record with no message has an empty one. */
export function parseJsonRecord(json: string): JsonRecord | null {
  if (!json.endsWith('}')) return null;
  const message = parseJson(messageIn(json) ?? (WITHOUT_MESSAGE.test(json) ? '""' : ''));
  if (typeof message !== 'string') return null;
  const origin = {
    stamp: stampIn(json) ?? '',
    pid: pidIn(json) ?? '',
    thread: threadIn(json) ?? '',
    tick: tickIn(json) ?? '',
  };
  const framework = frameworkIn(json);
  return { origin, isFromTccd: framework === undefined ? null : framework !== '', message };
}

const OPENS = /^\s*(?:\[\s*)?\{\s*(?:$|")/;
const CARRIES_ON = /^\s*(?:["{}[\]]|$)/;
/** A string that was cut short runs to the end of its line. */
const STRING_OR_BRACE = new RegExp(`${STRING}?|[{}]`, 'g');
const MAX_OBJECT_CHARS = 2 ** 20;

/** Cuts the objects out of `--style json`, which is one array, without ever holding the array. */
export class ObjectCutter {
  readonly #onObject: (text: string) => void;
  #depth = 0;
  #text = '';

  /** An object that was cut short is passed on as empty text. */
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
    if (this.isInside) this.#onObject('');
    this.#depth = 0;
    this.#text = '';
  }
}
