import type { KeyboardEvent } from 'react';

const PAGE = 10;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};

/** The item that a key moves to from the one at `index`; undefined if the key is not for moving. */
export function itemAfterKey<Item>(event: KeyboardEvent, items: readonly Item[], index: number): Item | undefined {
  const step = STEPS[event.key];
  if (step === undefined) return undefined;
  event.preventDefault();
  return items[Math.max(0, Math.min(items.length - 1, index + step))];
}

/** Moves the focus among the buttons in the element that handles the key, and returns the one that got it. */
export function focusAfterKey(event: KeyboardEvent): HTMLElement | undefined {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const next = itemAfterKey(
    event,
    buttons,
    buttons.findIndex((button) => button === document.activeElement),
  );
  next?.focus();
  return next;
}
