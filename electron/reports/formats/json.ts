import { toJson } from '../../../shared/text.ts';

export function renderJson(value: unknown, indent = 2): string {
  return `${toJson(value, indent)}\n`;
}
