import type { LogEvent } from '../model/log.ts';
import { Recent } from './recent.ts';
import { fingerprint, timeOf, type LogRecord } from './record.ts';

const REMEMBERED = 5000;

type Group = 'checks' | 'changes';

/** Checks and changes are kept apart, so that a flood of checks cannot push a change out of memory. */
export const groupOf = (event: LogEvent): Group => (event.type === 'change' ? 'changes' : 'checks');

/** The events that one reader has passed on, so that a second reading of the same lines adds nothing. */
export class Delivered {
  /** Up to these times, an event may have been passed on and forgotten. */
  readonly forgottenUpTo: Record<Group, number> = { checks: -Infinity, changes: -Infinity };
  readonly #times = { checks: this.#memory('checks'), changes: this.#memory('changes') };

  has(event: LogEvent, record: LogRecord): boolean {
    return this.#times[groupOf(event)].get(fingerprint(record)) !== undefined;
  }

  add(event: LogEvent, record: LogRecord): void {
    this.#times[groupOf(event)].set(fingerprint(record), timeOf(record) ?? -Infinity);
  }

  #memory(group: Group): Recent<number> {
    return new Recent(REMEMBERED, (times) => {
      this.forgottenUpTo[group] = Math.max(this.forgottenUpTo[group], ...times);
    });
  }
}
