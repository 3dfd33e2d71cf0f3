import { statSync, type Stats } from 'node:fs';
import type { Disk } from '../mac/disk.ts';
import type { GrantFile, SourceRead } from '../mac/tcc/sources.ts';
import type { watchFile } from './file-watcher.ts';

/** File times are coarse, so a file this young may change again without its times showing it. */
const YOUNG_MS = 50;
/** Nothing about a file changes when we are granted access to it, so a failed read is tried again after this many polls. */
const POLLS_BETWEEN_RETRIES = 2;

function statOrNull(file: string): Stats | null {
  try {
    return statSync(file, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Keeps one file of grants under watch, and reads it whenever it may have changed. */
export class GrantFeed {
  readonly #file: GrantFile;
  readonly #disk: Disk;
  readonly #watch: typeof watchFile;
  readonly #onRead: (read: SourceRead) => void;

  #statted: string[] = [];
  #fingerprint: string | null = null;
  #watched: { identity: string; stop: () => void } | null = null;
  #pollsUntilRetry = Infinity;
  #reading: Promise<void> | null = null;
  #readAgain = false;
  #isStopped = false;

  constructor(file: GrantFile, disk: Disk, watch: typeof watchFile, onRead: (read: SourceRead) => void) {
    this.#file = file;
    this.#disk = disk;
    this.#watch = watch;
    this.#onRead = onRead;
  }

  /** Costs a few `stat` calls while nothing changes. */
  poll(): void {
    if (--this.#pollsUntilRetry <= 0 || fingerprintOf(this.#statted.map(statOrNull)) !== this.#fingerprint)
      void this.refresh();
  }

  /** Resolves once a read that began after this call has been delivered. */
  refresh(): Promise<void> {
    this.#readAgain = true;
    this.#reading ??= this.#readUntilCurrent();
    return this.#reading;
  }

  stop(): void {
    this.#isStopped = true;
    this.#watched?.stop();
  }

  async #readUntilCurrent(): Promise<void> {
    // One write raises several hints at once; let them all arrive before reading.
    await new Promise(setImmediate);
    try {
      while (this.#readAgain && !this.#isStopped) {
        this.#readAgain = false;
        this.#observe();
        const read = await this.#file.read();
        const hasFailed = read.source.status === 'denied' || read.source.status === 'error';
        this.#pollsUntilRetry = hasFailed ? POLLS_BETWEEN_RETRIES : Infinity;
        if (!this.#isStopped) this.#onRead(read);
      }
    } finally {
      this.#reading = null;
    }
  }

  /** Notes how the file looks before it is read, and moves the watcher if the file was replaced. */
  #observe(): void {
    const local = this.#disk.watchPath(this.#file.path);
    this.#statted = local.endsWith('.db') ? [local, `${local}-journal`, `${local}-wal`] : [local];
    const stats = this.#statted.map(statOrNull);
    const isYoung = stats.some((each) => each !== null && Math.abs(Date.now() - each.ctimeMs) < YOUNG_MS);
    this.#fingerprint = isYoung ? null : fingerprintOf(stats);

    const identity = `${local} ${stats[0]?.ino} ${stats[0]?.birthtimeMs}`;
    if (this.#watched?.identity === identity) return;
    this.#watched?.stop();
    this.#watched = { identity, stop: this.#watch(local, () => void this.refresh()) };
  }
}

function fingerprintOf(stats: readonly (Stats | null)[]): string {
  return stats.map((each) => each && `${each.ino} ${each.size} ${each.mtimeMs} ${each.ctimeMs}`).join();
}
