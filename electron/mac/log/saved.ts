import type { LogFollower, LogListener } from '../mac.ts';

export function followSavedLog(_file: string, { onStatus }: LogListener): LogFollower {
  onStatus({ id: 'log', user: null, status: 'error', detail: 'reading the log is not built yet' });
  return { resume: () => {}, stop: () => {} };
}
