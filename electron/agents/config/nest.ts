import { Setting, type KeyPath } from './setting.ts';

/** A value wrapped in a table for each step of a path. */
export function nest(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, step) => ({ [step]: inner }), value);
}

/** A layer that holds nothing but `value`, at `path`. */
export function layerWith(path: KeyPath, value: unknown, file: string | null): Setting {
  return new Setting(nest(path, value), file);
}
