import type { Reading } from '../../shared/diff.ts';
import type { Snapshot } from '../../shared/model/snapshot.ts';
import type { Source } from '../../shared/model/source.ts';
import type { Mac } from '../mac/mac.ts';

/** What a snapshot holds beyond its grants. */
export interface Survey extends Pick<Snapshot, 'programs' | 'agents' | 'exposures' | 'findings'> {
  processSource: Source;
}

/** What the log said of who answers for a process: the responsible client, by the pid that was checked. */
export type LogAttributions = ReadonlyMap<number, { holder: string; actorPath: string | null; at: string }>;

export async function survey(mac: Mac, reading: Reading, _attributions: LogAttributions = new Map()): Promise<Survey> {
  const [{ source }, programs] = await Promise.all([mac.processes(), mac.inspectPrograms(reading.grants)]);
  return { processSource: source, programs, agents: [], exposures: [], findings: [] };
}
