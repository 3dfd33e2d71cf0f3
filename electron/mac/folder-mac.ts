import path from 'node:path';
import { InputError } from '../../shared/errors.ts';
import type { Account } from '../../shared/model/account.ts';
import { Disk, localDisk } from './disk.ts';
import { computerName, macosVersion, recordedUid } from './host.ts';
import type { Mac } from './mac.ts';
import { inspectPrograms } from './programs/inspect.ts';

async function accountsOn(disk: Disk, user: string | undefined): Promise<Account[]> {
  const names = disk
    .list('/Users')
    .filter((name) => name !== 'Shared' && !name.startsWith('.') && disk.stat(`/Users/${name}`)?.isDirectory());
  if (user !== undefined && !names.includes(user)) {
    throw new InputError(`There is no home /Users/${user}. Found: ${names.join(', ') || 'none'}.`);
  }
  const chosen = user === undefined ? names : [user];
  return Promise.all(
    chosen.map(async (name) => ({ name, uid: await recordedUid(disk, name), home: `/Users/${name}` })),
  );
}

/** A folder laid out like a Mac's disk: a mounted backup, a forensic copy, the sample or a test. */
export async function folderMac(root: string, user?: string): Promise<Mac> {
  const folder = path.resolve(root);
  if (!localDisk.stat(folder)?.isDirectory()) throw new InputError(`${root} is not a folder.`);
  const disk = new Disk(localDisk.realPath(folder));
  const accounts = await accountsOn(disk, user);
  return {
    isLive: false,
    disk,
    accounts,
    host: async () => ({
      name: (await computerName(disk)) ?? path.basename(folder),
      serial: null,
      macos: await macosVersion(disk),
      users: accounts.map(({ name, uid }) => ({ name, uid })),
    }),
    processes: () =>
      Promise.resolve({
        source: {
          id: 'processes',
          user: null,
          status: 'absent',
          detail: 'a folder has no running processes; give a saved list with --ps',
        },
        processes: [],
      }),
    inspectPrograms: (grants) => inspectPrograms({ disk, accounts, tools: null }, grants),
    followLog: ({ onStatus }) => {
      onStatus({
        id: 'log',
        user: null,
        status: 'absent',
        detail: 'a folder has no live log; give a saved one with --log',
      });
      return { resume: () => {}, stop: () => {} };
    },
    resetFullDiskAccess: () => Promise.reject(new InputError('Grants cannot be reset in a copy of a disk.')),
  };
}
