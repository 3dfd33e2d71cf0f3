import { printable } from '../../../shared/text.ts';

/** JSON.stringify leaves the C1 controls and DEL as they are, and an export may be printed to a terminal. */
export function renderJson(value: unknown, indent = 2): string {
  return `${JSON.stringify(value, null, indent).replace(/[\u007f-\u009f]/g, printable)}\n`;
}
