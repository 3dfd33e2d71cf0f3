import type { LogFailure } from '../../../shared/log/failures.ts';
import { LogParser } from '../../../shared/log/parser.ts';
import { PATIENCE } from '../../../shared/log/requests.ts';
import type { LogFollower, LogListener } from '../mac.ts';
import { Backfill, type BackfillResult } from './backfill.ts';
import { runLog } from './child.ts';
import { streamArguments } from './command.ts';
import { READING, statusReporter, type LogStatus } from './status.ts';

const TIMING = {
  /** For the first line of a new stream. */
  bannerMs: 10_000,
  /** The wait before a restart doubles from the first to the last. */
  firstRetryMs: 1000,
  lastRetryMs: 60_000,
  /** A stream that lasted this long was sound. */
  steadyMs: 60_000,
  /** Between backfills, which find what a stream dropped without notice. */
  checkMs: 600_000,
  /** Between backfills while they are all that we have. */
  pollMs: 30_000,
  /** How far a sound stream may be behind the stored log. */
  lagMs: 5000,
  /** For one backfill. */
  showMs: 300_000,
};
type Timing = typeof TIMING;

const SILENT: LogFailure = { status: 'error', detail: 'the log stream stalled: it printed nothing after it started' };
const BEHIND: LogFailure = { status: 'error', detail: 'the log stream stalled: events are arriving late' };
const ENDED: LogFailure = { status: 'error', detail: '`log` stopped (exit 0)' };

/** Keeps one `log stream` running, and says how well it does. */
class LiveLog {
  readonly #tool: string;
  readonly #timing: Timing;
  readonly #report: (status: LogStatus) => void;
  readonly #backfill: Backfill;
  /** It outlasts each stream, so that a dialog's answer still finds its question. */
  readonly #parser: LogParser;
  readonly #timers = new Map<'stream' | 'backfill' | 'settle', NodeJS.Timeout>();
  #kill: (() => void) | undefined;
  #streamFailure: LogFailure | null = null;
  #backfillFailure: LogFailure | null = null;
  /** When the present stream last printed anything; null until it has. */
  #heardAt: number | null = null;
  #stalledAt: number | null = null;
  #retries = 0;
  #isStopped = false;

  constructor(tool: string, listener: LogListener, timing: Timing) {
    this.#tool = tool;
    this.#timing = timing;
    this.#report = statusReporter(listener);
    this.#backfill = new Backfill(tool, listener, timing, (result) => this.#afterBackfill(result));
    this.#parser = new LogParser(
      (event, record) => {
        if (!this.#isStopped) this.#backfill.takeStreamed(event, record);
        if (this.#stalledAt === null || record.readAt < this.#stalledAt) return;
        this.#stalledAt = null;
        this.#publish();
      },
      { provenOnly: true },
    );
  }

  resume(): void {
    if (this.#isStopped) return;
    this.#retries = 0;
    this.#startStream();
  }

  stop(): void {
    this.#isStopped = true;
    this.#halt();
  }

  #halt(): void {
    this.#kill?.();
    this.#backfill.stop();
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#timers.clear();
  }

  #after(name: 'stream' | 'backfill' | 'settle', ms: number, action: () => void): void {
    clearTimeout(this.#timers.get(name));
    const fire = (): void => {
      this.#timers.delete(name);
      action();
    };
    if (!this.#isStopped) this.#timers.set(name, setTimeout(fire, ms));
  }

  #startStream(): void {
    this.#kill?.();
    this.#heardAt = null;
    const startedAt = performance.now();
    this.#after('stream', this.#timing.bannerMs, () => this.#fail(SILENT));
    this.#kill = runLog(this.#tool, streamArguments(), this.#parser, {
      onOutput: () => this.#hear(),
      onEnd: (failure) => {
        const wasSteady = performance.now() - startedAt >= this.#timing.steadyMs;
        if (wasSteady) this.#retries = 0;
        // It reached its timeout. The backfill after the new stream's first line covers the gap.
        if (wasSteady && !failure) this.#startStream();
        else this.#fail(failure ?? ENDED);
      },
    });
  }

  #hear(): void {
    const isFirst = this.#heardAt === null;
    this.#heardAt = Date.now();
    if (!this.#timers.has('settle')) this.#settleLater();
    if (!isFirst) return;
    clearTimeout(this.#timers.get('stream'));
    this.#streamFailure = null;
    // Only now, so that nothing falls between the end of the backfill and the start of the stream.
    this.#backfill.run();
    this.#publish();
  }

  #settleLater(): void {
    this.#after('settle', PATIENCE.ms, () => {
      this.#parser.settle();
      if (this.#parser.isWaiting) this.#settleLater();
    });
  }

  #fail(failure: LogFailure): void {
    const wasSound = this.#streamFailure === null;
    this.#kill?.();
    this.#heardAt = null;
    this.#streamFailure = failure;
    if (failure.status === 'error') {
      const { firstRetryMs, lastRetryMs, pollMs } = this.#timing;
      this.#after('stream', Math.min(lastRetryMs, firstRetryMs * 2 ** this.#retries++), () => this.#startStream());
      if (wasSound || !this.#timers.has('backfill')) this.#after('backfill', pollMs, () => this.#backfill.run());
    } else {
      // Trying again will not make this account an administrator, or this macOS newer.
      this.#halt();
    }
    this.#publish();
  }

  #afterBackfill({ failure, missedAt }: BackfillResult): void {
    if (this.#isStopped) return;
    const { checkMs, pollMs } = this.#timing;
    this.#backfillFailure = failure;
    // A stream that has spoken since the missed event only dropped it under load.
    if (this.#heardAt !== null && missedAt > this.#heardAt) {
      this.#stalledAt = Date.now();
      this.#startStream();
    } else if (!failure && this.#stalledAt !== null && Date.now() - this.#stalledAt >= checkMs) {
      this.#stalledAt = null;
    }
    const isSound = !this.#streamFailure && this.#stalledAt === null;
    this.#after('backfill', isSound ? checkMs : pollMs, () => this.#backfill.run());
    this.#publish();
  }

  #publish(): void {
    if (this.#isStopped) return;
    const failure = this.#streamFailure ?? (this.#stalledAt === null ? null : BEHIND);
    const gap = this.#backfillFailure;
    if (failure || !gap) this.#report(failure ?? READING);
    else this.#report({ status: 'ok', detail: `earlier events may be missing: ${gap.detail}` });
  }
}

/** Follows this Mac's log through `log stream`, with `log show` for what the stream was not there to see. */
export function followLiveLog(logTool: string, listener: LogListener, timing: Partial<Timing> = {}): LogFollower {
  const log = new LiveLog(logTool, listener, { ...TIMING, ...timing });
  log.resume();
  return { resume: () => log.resume(), stop: () => log.stop() };
}
