import { Setting } from './setting.ts';

/** A layer that holds nothing but `value`, at `path`. */
export function layerWith(path: readonly string[], value: unknown, file: string | null): Setting {
  return new Setting(
    path.reduceRight((inner, step) => ({ [step]: inner }), value),
    file,
  );
}
