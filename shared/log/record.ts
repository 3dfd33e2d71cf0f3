/** When and where a message was logged, as far as the style of the log shows it. */
export interface Origin {
  /** Milliseconds since 1970 if `dated`, else since some midnight. */
  time: number | null;
  dated: boolean;
  /** The pid of tccd: the system and each user have their own. */
  pid: string;
  /** Thread and activity, which the lines of one check share. */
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

/** The first time in a text. One with no zone, as in the compact style, is taken as local. */
export function parseTime(text: string): Pick<Origin, 'time' | 'dated'> {
  const [, date, clock, fraction = '', hours, minutes, utc = ''] = TIME.exec(text) ?? [];
  const zone = hours === undefined ? utc : `${hours}:${minutes}`;
  const time = Date.parse(`${date ?? '1970-01-01'}T${clock}.${fraction.padEnd(3, '0').slice(0, 3)}${zone}`);
  return Number.isNaN(time) ? { time: null, dated: false } : { time, dated: date !== undefined };
}

export function isoTime({ time, dated }: Origin): string | null {
  return time !== null && dated ? new Date(time).toISOString() : null;
}

/** By the log's clock if both lines have it, else by when we read them. */
export function msBetween(first: LogRecord, second: LogRecord): number {
  return first.time !== null && second.time !== null && first.dated === second.dated
    ? Math.abs(second.time - first.time)
    : Math.abs(second.readAt - first.readAt);
}

/** The same for a line however often it is read; null if the line has no time to tell it from its like. */
export function fingerprint({ tick, time, pid, thread, text }: LogRecord): string | null {
  // Only the first line, because the rest of an event lists its subscribers at length.
  return time === null ? null : [tick || time, pid, thread, text.split('\n', 1)[0]].join(' ');
}
