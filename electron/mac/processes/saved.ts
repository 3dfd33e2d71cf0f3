import type { ProcessList } from '../mac.ts';

export function readSavedProcesses(_file: string): Promise<ProcessList> {
  return Promise.resolve({
    source: { id: 'processes', user: null, status: 'error', detail: 'not built yet' },
    processes: [],
  });
}
