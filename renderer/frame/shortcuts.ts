import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { navigate, useWindow } from '../store/window.ts';
import { viewsOf } from './views.ts';

const searchField = (): HTMLInputElement | null => document.querySelector('main input[type=search]');

function find(): void {
  if (searchField() === null) flushSync(() => navigate({ view: 'grants' }));
  searchField()?.focus();
  searchField()?.select();
}

function onKeyDown(event: KeyboardEvent): void {
  const { state, sheet } = useWindow.getState();
  if (state === null || sheet !== null || !(event.metaKey || event.ctrlKey) || event.altKey || event.shiftKey) return;
  // By position, since some layouts need Shift for a digit.
  const numbered = viewsOf(state).find((_, index) => event.code === `Digit${index + 1}`);
  if (numbered) navigate({ view: numbered.view });
  else if (event.key === ',') navigate({ view: 'settings' });
  else if (event.key === 'f') find();
  else return;
  event.preventDefault();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
