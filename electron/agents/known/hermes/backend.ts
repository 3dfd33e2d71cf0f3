import { ConfigError } from '../../config/error.ts';
import type { JudgeContext } from '../../definition.ts';
import {
  dockerArguments,
  mountSource,
  openingsIn,
  sshRisks,
  workingFolder,
  type Isolation,
} from '../../judge/confinement.ts';
import type { Profile } from './profile.ts';

/** Backends that see nothing of this Mac's disk. */
const ELSEWHERE = new Set(['modal', 'daytona', 'vercel_sandbox', 'singularity']);

export function dockerIsolation(context: JudgeContext, { terminal, shell, dotenv }: Profile): Isolation {
  const expand = (text: string): string => shell.expand(text, dotenv);
  const [volumes, extraArgs, folder] = [terminal('docker_volumes'), terminal('docker_extra_args'), terminal('cwd')];
  const extra = dockerArguments(
    extraArgs.items.map(({ text }) => expand(text ?? '')),
    extraArgs,
  );
  const project = terminal('docker_mount_cwd_to_workspace').isYes
    ? [...workingFolder(context), ...openingsIn([folder], expand)]
    : [];
  const misshapen = [volumes, extraArgs].filter(({ value, items }) =>
    Array.isArray(value) ? items.some((item) => item.members.length > 0) : Boolean(value),
  );
  return {
    mounts: [...openingsIn(volumes.items, (text) => mountSource(expand(text))), ...extra.mounts, ...project],
    escapes: [
      ...extra.escapes,
      ...misshapen.map((at) => ({ text: 'This is not a list of strings, so what it mounts is not known.', at })),
    ],
  };
}

export function backendName({ terminal, shell, dotenv }: Profile): string {
  const backend = terminal('backend');
  return backend.isSet ? shell.expand(backend.text ?? '', dotenv) : 'local';
}

/** Null if commands and file tools run on this Mac with nothing round them. */
export function isolationOf(context: JudgeContext, profile: Profile): Isolation | null {
  const name = backendName(profile);
  if (name === 'local') return null;
  if (name === 'docker') return dockerIsolation(context, profile);
  if (name === 'ssh') return sshRisks(profile.terminal('ssh_host'));
  if (ELSEWHERE.has(name)) return { mounts: [], escapes: [] };
  throw ConfigError.about(profile.terminal('backend'), 'names no backend that is known');
}
