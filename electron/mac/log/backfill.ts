import { Delivered, groupOf } from '../../../shared/log/delivered.ts';
import type { LogFailure } from '../../../shared/log/failures.ts';
import { LogParser } from '../../../shared/log/parser.ts';
import { timeOf, type LogRecord } from '../../../shared/log/record.ts';
import type { LogEvent } from '../../../shared/model/log.ts';
import type { LogListener } from '../mac.ts';
import { runLog } from './child.ts';
import { showArguments } from './command.ts';

/** A check that was under way when one reading began must be whole in the next. */
const OVERLAP_MS = 10_000;
/** `log show` and `log stream` put one event a few milliseconds apart. */
const SKEW_MS = 50;

export interface BackfillResult {
  failure: LogFailure | null;
  /** The time of the last event that the stream had not brought, and has had the time to bring. */
  missedAt: number;
}

/** Merges what `log show` finds with what the stream delivers, so that the listener gets each event once. */
export class Backfill {
  readonly #tool: string;
  readonly #listener: LogListener;
  readonly #limits: { showMs: number; lagMs: number };
  readonly #onDone: (result: BackfillResult) => void;
  // Apart, so that days of backfill do not push out what the stream delivers meanwhile.
  readonly #streamed = new Delivered();
  readonly #shown = new Delivered();
  /** What lies at or before this belongs to an earlier run. */
  #since: number;
  #readUpTo: number;
  /** The time of the last event that a reading found before the stream did. */
  #foundAt = -Infinity;
  #cancel: (() => void) | null = null;
  #isWantedAgain = false;

  constructor(
    tool: string,
    listener: LogListener,
    limits: { showMs: number; lagMs: number },
    onDone: (result: BackfillResult) => void,
  ) {
    this.#tool = tool;
    this.#listener = listener;
    this.#limits = limits;
    this.#onDone = onDone;
    const since = Date.parse(listener.since ?? '');
    this.#since = this.#readUpTo = since < Date.now() ? since + SKEW_MS : Date.now();
  }

  takeStreamed(event: LogEvent, record: LogRecord): void {
    this.#deliver(event, record, this.#streamed);
  }

  /** Reads from where the last good reading began. If one is running, another follows it. */
  run(): void {
    this.#isWantedAgain = this.#cancel !== null;
    if (this.#isWantedAgain) return;
    const startedAt = Date.now();
    // The clock may have been set back.
    this.#since = Math.min(this.#since, startedAt);
    const start = new Date(Math.min(this.#readUpTo, startedAt) - OVERLAP_MS);
    const floors = { checks: this.#floor('checks'), changes: this.#floor('changes') };
    const isOverdue = (time: number): boolean => time <= startedAt - this.#limits.lagMs;
    let missedAt = isOverdue(this.#foundAt) ? this.#foundAt : -Infinity;

    // The parser is never ended: a check that is cut off here is finished by the stream or the next reading.
    const parser = new LogParser(
      (event, record) => {
        const time = timeOf(record) ?? -Infinity;
        const isNew = time > floors[groupOf(event)] && this.#deliver(event, record, this.#shown);
        if (!isNew) return;
        this.#foundAt = time;
        if (isOverdue(time)) missedAt = time;
      },
      { provenOnly: true },
    );
    const finish = (failure: LogFailure | null): void => {
      const again = this.#isWantedAgain;
      this.stop();
      if (!failure) this.#readUpTo = startedAt;
      if (again) this.run();
      this.#onDone({ failure, missedAt });
    };
    const kill = runLog(this.#tool, showArguments(start), parser, { onEnd: finish });
    const timer = setTimeout(finish, this.#limits.showMs, { status: 'error', detail: '`log` did not finish' });
    this.#cancel = () => {
      clearTimeout(timer);
      kill();
    };
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = null;
    this.#isWantedAgain = false;
  }

  #floor(group: ReturnType<typeof groupOf>): number {
    const forgotten = Math.max(this.#streamed.forgottenUpTo[group], this.#shown.forgottenUpTo[group]);
    return Math.max(this.#since, forgotten + SKEW_MS);
  }

  #deliver(event: LogEvent, record: LogRecord, memory: Delivered): boolean {
    // A reader that began in the middle of a check has only its end. The other reader has all of it.
    if (event.type === 'request' && event.request.service === null) return false;
    if (this.#streamed.has(event, record) || this.#shown.has(event, record)) return false;
    memory.add(event, record);
    this.#listener.onEvent(event);
    return true;
  }
}
