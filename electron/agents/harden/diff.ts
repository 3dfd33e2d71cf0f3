import { diffArrays, formatPatch, FILE_HEADERS_ONLY, structuredPatch } from 'diff';
import type { Change } from './record.ts';

const QUOTED_OR_COMMENT = /("(?:\\.|[^"\\])*"|'[^']*')([ \t]*[:=])?|(?:\/\/|\/\*|#).*/g;

/** Hides the strings and comments that a changed line only carries along, such as all of a file on one line. */
function withoutBystanders(lines: string[]): string[] {
  const piecesOf = (sign: string): Set<string> =>
    new Set(
      lines
        .flatMap((line) => (line.startsWith(sign) ? [...line.matchAll(QUOTED_OR_COMMENT)] : []))
        .map((match) => match[1] ?? match[0]),
    );
  const [removed, added] = [piecesOf('-'), piecesOf('+')];
  return lines.map((line) =>
    line.replace(QUOTED_OR_COMMENT, (all, quoted?: string, colon?: string) => {
      const piece = quoted ?? all;
      if (colon !== undefined || !removed.has(piece) || !added.has(piece)) return all;
      return quoted === undefined ? '…' : '"…"';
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
