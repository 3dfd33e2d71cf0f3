import { findMessage } from './messages.ts';
import { hasTime, type Origin } from './record.ts';

export interface TextLine {
  origin: Origin;
  /** Null where the line does not name it. */
  process: string | null;
  message: string;
}

const TIME = String.raw`\d\d:\d\d:\d\d[\d.]{0,10}(?:[+-]\d{4})?`;
const LIBRARY_AND_SUBSYSTEM = String.raw`\s{0,8}(?:<\w+>: )?(?:\([^()]{1,80}\) )?(?:\[[^\]]{1,160}\]\s)?[\s.\u2026]*`;
const NAME = String.raw`(?<process>[^\s[:][^[:\t]{0,79})`;

/** The columns of `log`'s text styles. Runs of spaces may have been collapsed, and `grep` may have put more in front. */
const STYLES = [
  // default
  String.raw`${TIME}\s+(?<thread>0x[\da-f]+)\s+\w+\s+0x[\da-f]+\s+(?<pid>\d+)\s+(?:\d+\s+)?${NAME}:`,
  // compact and syslog
  String.raw`${TIME}\s+[\w.-]+\s+${NAME}\[(?<pid>\d+)(?::(?<thread>[\da-fx]+))?\]:?`,
  // either of those, cut down by hand
  String.raw`\b(?<process>tccd)\[(?<pid>\d+)(?::(?<thread>[\da-fx]+))?\]:?`,
].map((columns) => new RegExp(columns + LIBRARY_AND_SUBSYSTEM));

const MAX_HEADER = 300;
/** Level, time, process, message; unless the third column is one of the others that Console can show. */
const CONSOLE_DEFAULT =
  /^[^\t]+\t[\d:.,]{8,}(?: ?[+-]\d{4})?\t(?!(?:com\.apple\.TCC|access|events|\d\w*)\t)([^\t]+)\t[^\t]*$/;

function originOf(columns: string, pid = '', thread = ''): Origin {
  return { stamp: columns, pid, thread, tick: '' };
}

function fromStyle(line: string, messageAt: number): TextLine | null {
  const head = line.slice(0, messageAt < 0 ? MAX_HEADER : Math.min(messageAt, MAX_HEADER));
  for (const style of STYLES) {
    const found = style.exec(head);
    if (!found?.groups) continue;
    const { process = null, pid, thread } = found.groups;
    const end = found.index + found[0].length;
    return { origin: originOf(line.slice(0, end), pid, thread), process, message: line.slice(end) };
  }
  return null;
}

/** Splits a line into its columns and its message. Null if it has neither, as when it carries on the line before. */
export function parseTextLine(line: string): TextLine | null {
  const messageAt = findMessage(line);
  const styled = fromStyle(line, messageAt);
  if (styled) return styled;

  // Console's columns can be translated, hidden or moved, so the message is found by its start.
  const process = /(?:^|\t)tccd\t/.test(line) ? 'tccd' : (CONSOLE_DEFAULT.exec(line)?.[1] ?? null);
  if (messageAt < 0) {
    const isRecord = /^\S/.test(line) && hasTime(line.slice(0, MAX_HEADER));
    return isRecord ? { origin: originOf(''), process, message: line } : null;
  }
  const nextColumn = line.indexOf('\t', messageAt);
  const end = nextColumn < 0 ? line.length : nextColumn;
  return { origin: originOf(line.slice(0, messageAt) + line.slice(end)), process, message: line.slice(messageAt, end) };
}
