import type { Account } from '../../../shared/model/account.ts';
import type { Grant } from '../../../shared/model/grant.ts';
import type { Program } from '../../../shared/model/program.ts';
import type { Disk } from '../disk.ts';
import type { Tools } from '../tools.ts';

export interface ProgramContext {
  disk: Disk;
  accounts: readonly Account[];
  /** Null for a folder, where nothing is run. */
  tools: Tools | null;
}

export function inspectPrograms(_context: ProgramContext, _grants: readonly Grant[]): Promise<Program[]> {
  return Promise.resolve([]);
}
