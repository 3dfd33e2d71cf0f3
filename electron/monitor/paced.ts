export interface Paced {
  /** Runs the work now, or, if it is running or just ran, once more after the pause. */
  request: () => void;
  stop: () => void;
}

/** Keeps work that anything can ask for, at any rate, to one run at a time with a pause between runs. */
export function paced(work: () => Promise<void> | void, pauseMs: number): Paced {
  let state: 'idle' | 'busy' | 'wanted-again' | 'stopped' = 'idle';
  let pause: NodeJS.Timeout | undefined;

  const rest = (): void => {
    if (state === 'stopped') return;
    pause = setTimeout(() => {
      if (state === 'wanted-again') run();
      else state = 'idle';
    }, pauseMs);
  };
  const run = (): void => {
    state = 'busy';
    void Promise.resolve()
      .then(() => (state === 'stopped' ? undefined : work()))
      .finally(rest);
  };
  return {
    request: () => {
      if (state === 'idle') run();
      else if (state === 'busy') state = 'wanted-again';
    },
    stop: () => {
      state = 'stopped';
      clearTimeout(pause);
    },
  };
}
