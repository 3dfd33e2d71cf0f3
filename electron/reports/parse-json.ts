import { InputError, messageOf } from '../../shared/errors.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The value in a JSON file. The error says where it is damaged, because the parser's own message quotes the file. */
export function parseJson(bytes: Uint8Array, name: string): unknown {
  let text: string | undefined;
  try {
    text = utf8.decode(bytes);
    return JSON.parse(text);
  } catch (error) {
    if (text === undefined) throw new InputError(`${name} is not UTF-8 text`);
    if (text.trim() === '') throw new InputError(`${name} is empty`);
    const message = messageOf(error);
    const position = Number(/ at position (\d+)/.exec(message)?.[1]);
    if (position >= text.trimEnd().length || message.includes('end of JSON input'))
      throw new InputError(`${name} is not valid JSON: it is cut short`);
    const place = Number.isNaN(position) ? '' : ` (line ${text.slice(0, position).split('\n').length})`;
    throw new InputError(`${name} is not valid JSON${place}`);
  }
}
