import type { Source } from '../../../shared/model/source.ts';
import type { LogListener } from '../mac.ts';

export type LogStatus = Pick<Source, 'status' | 'detail'>;

export const READING: LogStatus = { status: 'ok', detail: null };

/** Tells the listener of the first status, and then of each change. */
export function statusReporter(listener: LogListener): (next: LogStatus) => void {
  let last: LogStatus | undefined;
  return ({ status, detail }) => {
    if (status === last?.status && detail === last.detail) return;
    last = { status, detail };
    listener.onStatus({ id: 'log', user: null, status, detail });
  };
}
