import type { Reading } from '../../shared/diff.ts';
import type { Host, Snapshot } from '../../shared/model/snapshot.ts';
import { SCHEMA_VERSION } from '../../shared/version.ts';
import type { Mac } from '../mac/mac.ts';
import { readGrants } from '../mac/tcc/sources.ts';
import { survey, type Survey } from './survey.ts';

export function assembleSnapshot(host: Host, { sources, grants }: Reading, surveyed: Survey): Snapshot {
  const { processSource, programs, agents, exposures, findings } = surveyed;
  return {
    schemaVersion: SCHEMA_VERSION,
    takenAt: new Date().toISOString(),
    host,
    sources: [...sources, processSource],
    grants: [...grants],
    programs,
    agents,
    exposures,
    findings,
  };
}

/** Reads a Mac once, and stores nothing. */
export async function scan(mac: Mac): Promise<Snapshot> {
  const [host, reading] = await Promise.all([mac.host(), readGrants(mac)]);
  return assembleSnapshot(host, reading, await survey(mac, reading));
}
