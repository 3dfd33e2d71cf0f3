import { InputError } from '../../../shared/errors.ts';
import type { Grant } from '../../../shared/model/grant.ts';
import type { Source } from '../../../shared/model/source.ts';
import { DiskError, type Disk } from '../disk.ts';
import type { Mac } from '../mac.ts';
import { SqliteError } from '../sqlite.ts';
import { MDM_OVERRIDES, SYSTEM_DB, TCC_STORE, userDb } from './paths.ts';
import { readGrantRows, SchemaError } from './rows.ts';
import { stableQuery } from './stable-copy.ts';

export interface SourceRead {
  source: Source;
  grants: Grant[];
}

/** One file that holds grants. */
export interface GrantFile {
  path: string;
  /** Whatever is wrong with the file comes back as the status of the source. */
  read: () => Promise<SourceRead>;
}

function databaseFile(disk: Disk, path: string, user: string | null): GrantFile {
  const name = { id: user === null ? 'system-db' : 'user-db', user } as const;
  const failed = (status: Source['status'], detail: string): SourceRead => ({
    source: { ...name, status, detail },
    grants: [],
  });
  const query = stableQuery(disk, path, (database) => readGrantRows(database, user));
  const read = async (): Promise<SourceRead> => {
    try {
      const grants = await query();
      return { source: { ...name, status: 'ok', detail: null }, grants };
    } catch (error) {
      if (error instanceof SchemaError) return failed('error', `${path} ${error.message}`);
      if (error instanceof SqliteError) return failed('error', `${path} is damaged (${error.code})`);
      if (!(error instanceof DiskError)) throw error;
      const isExpected = user !== null && error.status === 'absent';
      return failed(error.status, isExpected ? `${error.message}, which is normal from macOS 27 on` : error.message);
    }
  };
  return { path, read };
}

function overridesFile(disk: Disk): GrantFile {
  const name = { id: 'mdm', user: null } as const;
  const read = async (): Promise<SourceRead> => {
    try {
      const bytes = disk.read(MDM_OVERRIDES, { store: TCC_STORE, maxBytes: 16 * 2 ** 20 });
      // Most Macs have no such file, so the XML parser is loaded only now.
      const [{ parsePlist }, { grantsOfOverrides }] = await Promise.all([
        import('../plist.ts'),
        import('./mdm-entries.ts'),
      ]);
      const grants = grantsOfOverrides(parsePlist(bytes, MDM_OVERRIDES), MDM_OVERRIDES);
      return { source: { ...name, status: 'ok', detail: null }, grants };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        source: { ...name, status: error instanceof DiskError ? error.status : 'error', detail: error.message },
        grants: [],
      };
    }
  };
  return { path: MDM_OVERRIDES, read };
}

export function grantFiles({ disk, accounts }: Pick<Mac, 'disk' | 'accounts'>): GrantFile[] {
  return [
    databaseFile(disk, SYSTEM_DB, null),
    ...accounts.map((account) => databaseFile(disk, userDb(account), account.name)),
    overridesFile(disk),
  ];
}

/** Reads every file of grants once. */
export async function readGrants(mac: Pick<Mac, 'disk' | 'accounts'>): Promise<{ sources: Source[]; grants: Grant[] }> {
  const reads = await Promise.all(grantFiles(mac).map((file) => file.read()));
  return { sources: reads.map((read) => read.source), grants: reads.flatMap((read) => read.grants) };
}
