import fs from 'node:fs';
import { AUDIT_VERSION, type AuditEntry } from '../../../shared/gateway/audit.ts';
import { DiskError } from '../../mac/disk.ts';
import { hashOf, MAX_ENTRY_BYTES, openAudit, parseEntry } from './chain.ts';

type Details = Omit<AuditEntry, 'version' | 'sequence' | 'at' | 'event' | 'previous' | 'hash'>;
export type AuditRecord = Pick<AuditEntry, 'event'> & Partial<Details>;
type Head = Pick<AuditEntry, 'sequence' | 'hash'>;

const NO_DETAILS: Details = {
  runId: null,
  agent: null,
  purpose: null,
  tool: null,
  source: null,
  tier: null,
  count: null,
  cause: null,
};
const RECOVERED: AuditRecord = { event: 'recovered', cause: 'The line before was cut short while it was written.' };

function lastLines(descriptor: number, size: number): string[] {
  const tail = Buffer.alloc(Math.min(size, MAX_ENTRY_BYTES));
  fs.readSync(descriptor, tail, 0, tail.length, size - tail.length);
  return tail.toString().split('\n');
}

/** The only writer of one audit. */
export class AuditWriter {
  readonly #dataFolder: string;
  /** Kept between writes, so that entries removed while the app runs break the chain. */
  #head: Head | null = null;
  /** The file's size after our last write. Any other size means that its end must be looked at. */
  #size = -1;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
  }

  /**
   * Returns once the entry is in the file, and throws `DiskError` if it is not. It does not sync: on macOS Node's
   * `fsync` flushes the drive's whole cache, and each call and the app's thread would wait for that.
   */
  append(record: AuditRecord): void {
    let descriptor: number | undefined;
    try {
      const opened = openAudit(this.#dataFolder, fs.constants.O_RDWR | fs.constants.O_APPEND | fs.constants.O_CREAT);
      descriptor = opened.descriptor;
      if (opened.size !== this.#size) this.#resume(descriptor, opened.size);
      this.#write(descriptor, record);
    } catch (error) {
      throw DiskError.from(error, 'The audit');
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  #resume(descriptor: number, size: number): void {
    const lines = lastLines(descriptor, size);
    const newest = parseEntry(lines.findLast((line) => parseEntry(line) !== null) ?? null);
    if (newest && newest.sequence > (this.#head?.sequence ?? 0)) this.#head = newest;
    this.#size = size;
    const unfinished = lines.at(-1) ?? '';
    if (unfinished === '') return;
    if (parseEntry(unfinished) === null) this.#write(descriptor, RECOVERED, '\n');
    else this.#put(descriptor, '\n');
  }

  #write(descriptor: number, { event, ...details }: AuditRecord, prefix = ''): void {
    const sequence = (this.#head?.sequence ?? 0) + 1;
    const entry: Omit<AuditEntry, 'hash'> = {
      version: AUDIT_VERSION,
      sequence,
      at: new Date().toISOString(),
      event,
      ...NO_DETAILS,
      ...details,
      previous: this.#head?.hash ?? null,
    };
    const hash = hashOf(JSON.stringify(entry));
    this.#put(descriptor, `${prefix}${JSON.stringify({ ...entry, hash })}\n`);
    this.#head = { sequence, hash };
  }

  #put(descriptor: number, text: string): void {
    fs.writeFileSync(descriptor, text);
    this.#size += Buffer.byteLength(text);
  }
}
