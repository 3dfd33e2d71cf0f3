import { diffArrays, formatPatch, FILE_HEADERS_ONLY, structuredPatch } from 'diff';
import type { Change } from './record.ts';

const COMMENT = /(?:\/\/|\/\*|#).*/;
const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/;
/** A number, or text that YAML needs no quotes for, inside a line. */
const BARE = /(?=[^\s"'[\]{},])(?<=[:,[{][ \t]*)(?:[^:,[\]{}#]|:(?![\s"'[{]))+/;
/** The group marks a key. */
const PIECE = new RegExp(`${COMMENT.source}|(?:${QUOTED.source}|${BARE.source})([ \\t]*[:=])?`, 'g');

/** A value that is written again may gain quotes, so pieces are compared by their words. Switches are no secret. */
function wordsOf(piece: string): string[] {
  return piece.split(/[\s"'\\,#[\]{}]+/).filter((word) => !/^(true|false|null)?$/.test(word));
}

/** Hides the values and comments that a changed line only carries along, such as all of a file on one line. */
function withoutBystanders(lines: string[]): string[] {
  const wordsAfter = (sign: string): Set<string> =>
    new Set(
      lines
        .flatMap((line) => (line.startsWith(sign) ? [...line.matchAll(PIECE)] : []))
        .flatMap(([piece, colon]) => (colon === undefined ? wordsOf(piece) : [])),
    );
  const [removed, added] = [wordsAfter('-'), wordsAfter('+')];
  return lines.map((line) =>
    line.replace(PIECE, (piece, colon?: string) => {
      const words = colon === undefined ? wordsOf(piece) : [];
      if (words.length === 0 || !words.every((word) => removed.has(word) && added.has(word))) return piece;
      return /^["']/.test(piece) ? '"…"' : '…';
    }),
  );
}

/** A unified diff for a person to read. It has no context, because any other line of a config may hold a secret. */
export function safeDiff(file: string, before: string | null, after: string): string {
  const lines = (text: string): string =>
    text
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n')
      .replace(/(?<=[^\n])$/, '\n');
  const patch = structuredPatch(
    before === null ? '/dev/null' : file,
    file,
    lines(before ?? ''),
    lines(after),
    undefined,
    undefined,
    { context: 0 },
  );
  const hidden = withoutBystanders(patch.hunks.flatMap((hunk) => hunk.lines));
  for (const hunk of patch.hunks) hunk.lines = hidden.splice(0, hunk.lines.length);
  return formatPatch(patch, FILE_HEADERS_ONLY);
}

/** What turns `after` back into `before`. It goes word by word, so that it holds only the words that were removed. */
export function reverseSplices(before: string, after: string): NonNullable<Change['splices']> {
  const words = (text: string): string[] => text.match(/\w+|[ \t]+|[^]/gu) ?? [];
  let at = 0;
  return diffArrays(words(after), words(before)).flatMap(({ value, added, removed }) => {
    const text = value.join('');
    if (added) return [{ at, length: 0, text }];
    at += text.length;
    return removed ? [{ at: at - text.length, length: text.length, text: '' }] : [];
  });
}
