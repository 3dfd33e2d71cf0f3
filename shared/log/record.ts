/** When and where a message was logged, as far as the style of the log shows it. What it does not show is empty. */
export interface Origin {
  /** Text that holds the time. It is parsed on demand, since only the last line of an event needs it. */
  stamp: string;
  /** The pid of tccd: the system and each user have their own. */
  pid: string;
  /** The lines of one check share it. */
  thread: string;
  /** `machTimestamp`, which unlike the time is the same in `log show` and `log stream`. */
  tick: string;
}

export interface LogRecord extends Origin {
  text: string;
  /** When we read it, by our own clock. */
  readAt: number;
}

const TIME = /(?:(\d{4}-\d\d-\d\d)[ T])?(\d\d:\d\d:\d\d)(?:[.,](\d{1,9}))?(?: ?([+-]\d\d):?(\d\d)|(Z))?/;

/** The first time in a text. One with no zone, as in the compact style, is local; Console gives no date. */
function parseTime(text: string): { ms: number; isDated: boolean } | null {
  const [, date, clock, fraction = '', hours, minutes, utc = ''] = TIME.exec(text) ?? [];
  if (clock === undefined) return null;
  const zone = hours === undefined ? utc : `${hours}:${minutes}`;
  const ms = Date.parse(`${date ?? '1970-01-01'}T${clock}.${fraction.padEnd(3, '0').slice(0, 3)}${zone}`);
  return Number.isNaN(ms) ? null : { ms, isDated: date !== undefined };
}

export function hasTime(text: string): boolean {
  return TIME.test(text);
}

/** Milliseconds since 1970, or null without a date. */
export function timeOf({ stamp }: Origin): number | null {
  const time = parseTime(stamp);
  return time?.isDated ? time.ms : null;
}

export function isoTime(origin: Origin): string | null {
  const time = timeOf(origin);
  return time === null ? null : new Date(time).toISOString();
}

/** By the log's clock if both lines have it, else by when we read them. */
export function msBetween(first: LogRecord, second: LogRecord): number {
  const [from, to] = [parseTime(first.stamp), parseTime(second.stamp)];
  return Math.abs(from && to && from.isDated === to.isDated ? to.ms - from.ms : second.readAt - first.readAt);
}

/** The same for a line however often it is read. */
export function fingerprint({ tick, stamp, pid, thread, text }: LogRecord): string {
  // Only the first line, because the rest of an event lists its subscribers at length.
  return [tick || stamp, pid, thread, text.split('\n', 1)[0]].join(' ');
}
