import type { RunningProcess } from '../../../shared/model/process.ts';

/** `args` comes last, since ps cuts any other column short. The user `nobody` has the uid -2. */
const LINE = /^\s*(\d{1,10})\s+(\d{1,10})\s+(-?\d{1,10})\s+(\S.*)$/s;

/** The lines of ps that begin with a pid, a parent's pid and a uid. The rest of each line is its `args`. */
export function parsePsOutput(text: string): RunningProcess[] {
  return text.split('\n').flatMap((line) => {
    const [, pid, ppid, uid, args] = LINE.exec(line.trimEnd()) ?? [];
    if (args === undefined) return [];
    const unknown = { executable: null, responsiblePid: null, cwd: null, startedAt: null };
    return [{ pid: Number(pid), ppid: Number(ppid), uid: Number(uid), args, ...unknown }];
  });
}
