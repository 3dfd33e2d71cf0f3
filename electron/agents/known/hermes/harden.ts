import { ownFolder } from '../../config/own-folder.ts';
import type { Edit, Hardening, HardenPlan, JudgeContext } from '../../definition.ts';
import { DENY_COST, KEYS_COST } from '../../harden/costs.ts';
import { NO_DENY_RULES, refuseIfMoved } from '../../harden/limits.ts';
import { dropsOf } from '../../judge/confinement.ts';
import { ShellEnvironment } from '../../shell/environment.ts';
import { backendName, dockerIsolation } from './backend.ts';
import { loadProfile } from './profile.ts';

const [CONFIG, DOTENV] = ['~/.hermes/config.yaml', '~/.hermes/.env'];

async function plan(context: JudgeContext, { denyOnly }: { denyOnly: boolean }): Promise<HardenPlan> {
  if (denyOnly) return NO_DENY_RULES;
  refuseIfMoved(ownFolder(context, 'HERMES_HOME', '~/.hermes').movedBy);

  const profile = await loadProfile(context, new ShellEnvironment(context), '~/.hermes');
  const name = backendName(profile);
  const costs = [DENY_COST, KEYS_COST];
  const config =
    name === 'local' || name === 'docker'
      ? dropsOf(context, dockerIsolation(context, profile).mounts, profile.user.file)
      : [];
  if (config.length > 0)
    costs.push('Volumes that hold private data are removed. Remove the old container, which keeps them.');
  if (name === 'local') {
    config.push({ op: 'set', path: ['terminal', 'backend'], value: 'docker' });
    costs.push('Docker must be running. Commands and file tools see only the folders in terminal.docker_volumes.');
  }
  const variables: Edit[] =
    profile.dotenv.get('TERMINAL_ENV').text === 'local' ? [{ op: 'remove', path: ['TERMINAL_ENV'] }] : [];
  return { edits: { [CONFIG]: config, [DOTENV]: variables }, costs };
}

export const hardening: Hardening = {
  files: [
    {
      file: CONFIG,
      format: 'yaml',
      keys: [
        ['terminal', 'backend'],
        ['terminal', 'docker_volumes'],
      ],
    },
    { file: DOTENV, format: 'env', keys: [['TERMINAL_ENV']] },
  ],
  plan,
};
