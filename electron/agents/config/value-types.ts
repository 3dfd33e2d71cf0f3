import type { Edit } from '../definition.ts';
import { isTable, type KeyPath, type Setting } from './setting.ts';

export interface ValueType {
  name: string;
  accepts: (setting: Setting) => boolean;
  /** What a wrong value plainly stands for, if anything. */
  repair?: (value: unknown) => unknown;
}

/** A value that fails its agent's schema. */
export interface Mistyped {
  at: Setting;
  expected: string;
  /** Undefined if the intent is not plain. */
  repaired: unknown;
}

const spelled = (value: unknown): string | null => (typeof value === 'string' ? value.toLowerCase() : null);
const among = <T>(choices: T[], value: unknown): T | undefined =>
  choices.find((choice) => String(choice).toLowerCase() === spelled(value));
export const asList = (value: unknown): unknown => (typeof value === 'string' ? [value] : undefined);

export const TEXT: ValueType = { name: 'a string', accepts: ({ text }) => text !== null };
export const TABLE: ValueType = { name: 'an object', accepts: ({ value }) => isTable(value) };
export const BOOLEAN: ValueType = {
  name: 'true or false, without quotes',
  accepts: ({ value }) => typeof value === 'boolean',
  repair: (value) => among([true, false], value),
};
export const POSITIVE: ValueType = {
  name: 'a number above 0',
  accepts: ({ value }) => typeof value === 'number' && value > 0,
  repair: (value) => (/^[1-9]\d*$/.test(spelled(value) ?? '') ? Number(value) : undefined),
};
export const LIST: ValueType = { name: 'a list', accepts: ({ value }) => Array.isArray(value), repair: asList };
export const listOf = (name: string, accepts: ValueType['accepts']): ValueType => ({
  name: `a list of ${name}`,
  accepts: (at) => LIST.accepts(at) && at.items.every(accepts),
});
export const TEXTS: ValueType = { ...listOf('strings', TEXT.accepts), repair: asList };
export const oneOf = (...choices: string[]): ValueType => ({
  name: `one of ${choices.join(', ')}`,
  accepts: ({ text }) => choices.includes(text ?? ''),
  repair: (value) => among(choices, value),
});
/** A table that people write as the switch inside it. */
export const SWITCH_TABLE: ValueType = {
  ...TABLE,
  repair: (value) => (typeof value === 'boolean' ? { enabled: value } : undefined),
};

export interface TypedKey {
  type: ValueType;
  path: KeyPath;
}

/** Each row gives one type to some keys of one table. Outer keys come first. */
export function typedKeys(rows: [type: ValueType, parent: string, keys: string][]): TypedKey[] {
  return rows.flatMap(([type, parent, keys]) =>
    keys.split(/\s+/).map((key) => ({ type, path: `${parent}.${key}`.split('.').filter(Boolean) })),
  );
}

export function mistypedIn(settings: Setting, keys: readonly TypedKey[]): Mistyped[] {
  return keys.flatMap(({ type, path }) => {
    const at = settings.get(...path);
    return at.isSet && !type.accepts(at) ? [{ at, expected: type.name, repaired: type.repair?.(at.value) }] : [];
  });
}

/** The edits that put right each value whose intent is plain. A null is taken for no value. */
export function repairsOf(mistyped: readonly Mistyped[]): Edit[] {
  return mistyped.flatMap(({ at: { path, value }, repaired }): Edit[] => {
    if (repaired !== undefined) return [{ op: 'set', path, value: repaired }];
    return value === null ? [{ op: 'remove', path }] : [];
  });
}
