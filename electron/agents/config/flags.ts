import { Setting } from './setting.ts';

/**
 * Each use of a flag, with the words that follow it up to the next flag. `ps` joins arguments by spaces, so
 * only the caller can tell whether those words are one value, several, or a value and a prompt.
 */
export function flagUses(argv: readonly string[], ...names: string[]): { name: string; words: string[] }[] {
  const uses: { name: string; words: string[] }[] = [];
  for (const word of argv) {
    if (word === '--') break;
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
