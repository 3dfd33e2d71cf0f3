import { InputError } from '../../shared/errors.ts';
import type { Snapshot } from '../../shared/model/snapshot.ts';
import { publishedSnapshotFile } from '../mac/data-folder.ts';
import type { ManagedPreferences } from '../mac/managed-preferences.ts';
import { publishSnapshot, withdrawSnapshot } from '../reports/publish.ts';

/** An unchanged snapshot is still written this often, so that IT can tell a quiet Mac from a stopped app. */
const REPUBLISH_MS = 3_600_000;

/** Keeps the files for IT current while that is turned on, and takes them away when it is not. */
export class Publisher {
  problem: string | null = null;
  /** The snapshot's place, or null while off. */
  file: string | null = null;

  readonly #dataFolder: string;
  #last: { contents: string; at: number } | null = null;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
  }

  /** `snapshot` is null while publishing is off. */
  update(snapshot: Snapshot | null, { policy, problem }: ManagedPreferences): void {
    this.file = snapshot && publishedSnapshotFile(this.#dataFolder);
    const contents = JSON.stringify(snapshot && [{ ...snapshot, takenAt: null }, policy, problem]);
    if (this.#last?.contents === contents && Math.abs(Date.now() - this.#last.at) < REPUBLISH_MS) return;
    try {
      if (snapshot) publishSnapshot(this.#dataFolder, snapshot, policy, problem);
      else withdrawSnapshot(this.#dataFolder);
      this.#last = { contents, at: Date.now() };
      this.problem = null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problem = `The snapshot for IT is not current: ${error.message}.`;
    }
  }
}
