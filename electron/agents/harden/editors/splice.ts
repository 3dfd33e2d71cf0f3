import type { KeyPath } from '../../config/setting.ts';

/** Sets the value at a path in a config's text, or removes it if the value is undefined. The text is known to parse. */
export type Editor = (text: string, path: KeyPath, value: unknown) => string;

export function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Where the line ends, before its line ending. */
function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

/** Adds lines after the line that holds `offset`. */
export function insertLines(text: string, offset: number, lines: string[]): string {
  const eol = lineEnding(text);
  if (text === '') return lines.join(eol) + eol;
  const end = lineEnd(text, offset);
  return splice(text, end, end, eol + lines.join(eol));
}

/** Cuts a range, and its line too if nothing else is on it. A comment beside it stays. */
export function cut(text: string, start: number, end: number): string {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  const rest = text.slice(end, to);
  if ((text.slice(from, start) + rest).trim() !== '') return splice(text, start, to, rest.trimStart());
  return splice(text, from, text.indexOf('\n', to) + 1 || to);
}
