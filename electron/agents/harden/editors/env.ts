import { cut, insertLines, splice, type Editor } from './splice.ts';

const ASSIGNMENT = /^([ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*)("[^"]*"|'[^']*'|[^\s#]*)/gm;

export const editEnv: Editor = (text, [name], value) => {
  const found = [...text.matchAll(ASSIGNMENT)].filter((match) => match[2] === name);
  if (typeof value !== 'string')
    return found.reduceRight((rest, { 0: all, index }) => cut(rest, index, index + all.length), text);
  const last = found.at(-1);
  if (!last) return insertLines(text, text.trimEnd().length, [`${name}=${value}`]);
  return splice(text, last.index, last.index + last[0].length, `${last[1]}${value}`);
};
