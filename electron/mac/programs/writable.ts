import type { Stats } from 'node:fs';
import path from 'node:path';
import type { Disk } from '../disk.ts';

const STAFF_GID = 20;
const STICKY = 0o1000;

/**
 * Whether a user could put other code at a real path without a password: by writing the file, or by renaming
 * it or any folder above it. Judged from modes, so that a scan run by root still answers for that user.
 */
export function canOverwrite(disk: Disk, file: string, uid: number): boolean {
  const groups = (uid === process.getuid?.() && process.getgroups?.()) || [STAFF_GID];
  const allows = ({ uid: owner, gid, mode }: Stats): boolean =>
    owner === uid || ((mode & STICKY) === 0 && (mode & (groups.includes(gid) ? 0o022 : 0o002)) !== 0);
  for (let place = file; place !== '/'; place = path.dirname(place)) {
    const stat = disk.stat(place);
    if (stat && allows(stat)) return true;
  }
  return false;
}
