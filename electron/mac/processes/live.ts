import type { ProcessList } from '../mac.ts';
import type { Tools } from '../tools.ts';

export function listLiveProcesses(_tools: Tools): Promise<ProcessList> {
  return Promise.resolve({
    source: { id: 'processes', user: null, status: 'error', detail: 'not built yet' },
    processes: [],
  });
}
