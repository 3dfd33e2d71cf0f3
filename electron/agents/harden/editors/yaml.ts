import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  parseDocument,
  stringify,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { edited } from '../../config/edit-value.ts';
import { nest } from '../../config/nest.ts';
import { Setting, type KeyPath } from '../../config/setting.ts';
import { cut, insertLines, lineStart, splice, type Editor } from './splice.ts';

const OPTIONS = { version: '1.1', uniqueKeys: false } as const;

function rangeOf(text: string, { range }: Node): [start: number, end: number] {
  const [start = 0, end = 0] = range ?? [];
  return [start, start + text.slice(start, end).trimEnd().length];
}

function linesOf(value: unknown, indent: number): string[] {
  return stringify(value, { ...OPTIONS, lineWidth: 0 })
    .trimEnd()
    .split('\n')
    .map((line) => ' '.repeat(indent) + line);
}

/** JSON is YAML too. A plain word is written without its quotes. */
function flowOf(value: unknown): string {
  return typeof value === 'string' && /^[\w-]+$/.test(value) ? stringify(value, OPTIONS).trim() : JSON.stringify(value);
}

/** Writes a value on one line in place of a range. The comments in that range move below it. */
function rewrite(text: string, start: number, end: number, written: string): string {
  const line = text.slice(lineStart(text, start), end);
  const indent = ' '.repeat(line.search(/\S/));
  const comments = [...new Lexer().lex(line)].filter((token) => token.startsWith('#'));
  const rewritten = splice(text, start, end, written);
  if (comments.length === 0) return rewritten;
  return insertLines(
    rewritten,
    start,
    comments.map((comment) => indent + comment),
  );
}

/** Appends to a block list, or with no value removes an item from it. */
function putItem(text: string, list: YAMLSeq, index: number, value: unknown): string {
  const [start, end] = rangeOf(text, list);
  const item = list.items[index];
  if (!isNode(item)) return insertLines(text, end, linesOf([value], start - lineStart(text, start)));
  const [itemStart, itemEnd] = rangeOf(text, item);
  return cut(text, text.lastIndexOf('-', itemStart - 1), itemEnd);
}

/** Goes down block mappings. Any other value on the path is written again as a whole, on one line. */
function put(text: string, map: YAMLMap, path: KeyPath, value: unknown, depth: number, after: Setting): string {
  const [start, end] = rangeOf(text, map);
  const pair = map.items.findLast(({ key }) => isScalar(key) && key.value === path[depth]);
  if (!pair || !isNode(pair.key) || !isNode(pair.value)) {
    return insertLines(text, end, linesOf(nest(path.slice(depth), value), start - lineStart(text, start)));
  }
  const isLast = depth === path.length - 1;
  if (!isLast && isMap(pair.value) && !pair.value.flow) return put(text, pair.value, path, value, depth + 1, after);

  const index = path[depth + 1];
  const whole = after.get(...path.slice(0, depth + 1));
  if (typeof index === 'number' && isSeq(pair.value) && !pair.value.flow && whole.items.length > 0) {
    return putItem(text, pair.value, index, value);
  }

  const [keyStart, keyEnd] = rangeOf(text, pair.key);
  const [valueStart, valueEnd] = rangeOf(text, pair.value);
  const colonEnd = text.indexOf(':', keyEnd) + 1;
  const pairEnd = valueStart === valueEnd ? colonEnd : valueEnd;
  if (isLast && value === undefined) return cut(text, keyStart, pairEnd);
  return rewrite(text, colonEnd, pairEnd, ` ${flowOf(whole.value)}`);
}

export const editYaml: Editor = (text, path, value) => {
  const document = parseDocument(text, OPTIONS);
  const { contents } = document;
  if (!isMap(contents)) return insertLines(text, text.trimEnd().length, linesOf(nest(path, value), 0));
  const after = edited(new Setting(document.toJS(), null), [{ op: 'set', path, value }]);
  return contents.flow
    ? rewrite(text, ...rangeOf(text, contents), flowOf(after.value))
    : put(text, contents, path, value, 0, after);
};
