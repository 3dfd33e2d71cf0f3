import { Setting } from './setting.ts';

/**
 * Each use of a flag, with the words that follow it up to the next flag. `ps` joins arguments by spaces, so
 * only the caller can tell whether those words are one value, several, or a value and a prompt.
 */
export function flagUses(argv: readonly string[], ...names: string[]): { name: string; words: string[] }[] {
  const uses: { name: string; words: string[] }[] = [];
  for (const word of argv) {
    // A `--` does not end the flags here: ps cannot show whether it was a word of a quoted prompt.
    const [, name, value] = /^(--?[A-Za-z][\w-]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) uses.at(-1)?.words.push(word);
    else uses.push({ name, words: value === undefined ? [] : [value] });
  }
  return uses.filter(({ name }) => names.includes(name));
}

/** The last use of a flag. Its value is the word after it, or `true` if there is none; it is not set if unused. */
export function flag(argv: readonly string[], ...names: string[]): Setting {
  const use = flagUses(argv, ...names).at(-1);
  return new Setting(use && (use.words[0] ?? true), null, use ? [use.name] : []);
}

const MAX_VALUE_WORDS = 512;

/** Each text that the value of a flag's last use could be, shortest first, for a value that may hold spaces. */
export function textAfter(argv: readonly string[], name: string): string[] {
  const start = argv.findLastIndex((word) => word === name || word.startsWith(`${name}=`));
  if (start < 0) return [];
  const words = [argv[start]?.slice(name.length + 1) ?? '', ...argv.slice(start + 1, start + MAX_VALUE_WORDS)].filter(
    Boolean,
  );
  return words.map((_, index) => words.slice(0, index + 1).join(' '));
}
