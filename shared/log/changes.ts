import type { LogChange } from '../model/log.ts';
import type { Message } from './messages.ts';
import { isoTime, msBetween, type LogRecord } from './record.ts';

/** tccd logs a refusal, the write and its event within milliseconds. */
const SAME_WRITE_MS = 5000;
/** How long a followed log may keep an update waiting for its event. */
const UPDATE_PATIENCE_MS = 1000;
const MAX_REMEMBERED = 64;

type Write = Extract<Message, { kind: 'event' | 'update' }>;

interface Refusal {
  service: string;
  client: string | null;
  record: LogRecord;
}

interface Update {
  write: Write;
  record: LogRecord;
  reported: boolean;
}

/** Removes and returns the first item that fits. */
function pull<T>(items: T[], fits: (item: T) => boolean): T | undefined {
  const index = items.findIndex(fits);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

/** Makes one change of the lines that tccd logs for one write. */
export class ChangeJoiner {
  readonly #onChange: (change: LogChange, record: LogRecord) => void;
  readonly #refusals: Refusal[] = [];
  readonly #updates: Update[] = [];

  constructor(onChange: (change: LogChange, record: LogRecord) => void) {
    this.#onChange = onChange;
  }

  takeRefusal(refusal: Refusal): void {
    if (this.#refusals.push(refusal) > MAX_REMEMBERED) this.#refusals.shift();
  }

  takeWrite(write: Write, record: LogRecord): void {
    if (write.kind === 'update') {
      if (this.#updates.push({ write, record, reported: false }) > MAX_REMEMBERED) {
        this.#reportUpdates(this.#updates.splice(0, 1));
      }
      return;
    }
    const isOwn = (update: Update): boolean =>
      write.type !== 'delete' &&
      update.write.service === write.service &&
      update.write.client === write.client &&
      msBetween(update.record, record) <= SAME_WRITE_MS;
    const position = this.#updates.findIndex(isOwn);
    // Earlier writes whose events never came go first, which keeps the order.
    this.#reportUpdates(position < 0 ? this.#updates : this.#updates.slice(0, position));
    const update = pull(this.#updates, isOwn);
    if (!update?.reported) this.#report({ ...write, state: update?.write.state }, record);
  }

  /** Reports the updates whose event has not come by `now`. */
  expire(now: number): void {
    this.#reportUpdates(this.#updates.filter(({ record }) => now - record.readAt >= UPDATE_PATIENCE_MS));
  }

  #reportUpdates(updates: readonly Update[]): void {
    for (const update of updates) {
      if (!update.reported) this.#report(update.write, update.record);
      update.reported = true;
    }
  }

  #report({ type, service, client, state }: Write, record: LogRecord): void {
    const explains = (refusal: Refusal): boolean =>
      refusal.service === service &&
      (refusal.client ?? client) === client &&
      msBetween(refusal.record, record) <= SAME_WRITE_MS;
    const afterRefusal = type !== 'delete' && state !== 'allowed' && pull(this.#refusals, explains) !== undefined;
    this.#onChange({ at: isoTime(record), type, service, client, afterRefusal, ...(state && { state }) }, record);
  }
}
