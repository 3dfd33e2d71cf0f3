import type { Tally } from '../../../shared/log/records.ts';
import type { LogEvent } from '../../../shared/model/log.ts';

/** One output format of `grantwatch log`. */
export interface Report {
  add: (event: LogEvent, ordinal?: number) => void;
  /** Writes what is ready. Called between chunks of input, so that a slow reader slows us down. */
  drain?: () => Promise<void>;
  finish: (tally: Tally) => Promise<void>;
}
