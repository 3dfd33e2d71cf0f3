import { PROTECTED_TARGETS } from '../../../shared/knowledge/places.ts';
import type { Agent } from '../../../shared/model/agent.ts';
import type { Exposure } from '../../../shared/model/exposure.ts';
import { worstVerdict, type Status } from '../../looks.ts';

/** An agent with its running sessions. `agent` is null for one that runs as an account whose settings were not read. */
export interface Standing {
  key: string;
  id: string;
  name: string;
  user: string | null;
  agent: Agent | null;
  sessions: Exposure[];
}

const belongsTo = (exposure: Exposure, agent: Agent): boolean =>
  exposure.agent === agent.id && !exposure.otherAccount && (exposure.user ?? agent.user) === agent.user;

export function statusOf({ sessions }: Standing): Status & { sentence: string } {
  const lent = sessions.filter(({ access }) => access === 'yes');
  const worst = worstVerdict(lent.flatMap(({ reads }) => PROTECTED_TARGETS.map((target) => reads[target])));
  if (worst === 'open')
    return { label: 'Exposed', tone: 'bad', sentence: 'It runs with Full Disk Access, and can read your data.' };
  if (worst === 'partial')
    return {
      label: 'Exposed',
      tone: 'bad',
      sentence: 'It runs with Full Disk Access, and its settings block only some ways to your data.',
    };
  if (worst === 'unknown')
    return {
      label: 'Not known',
      tone: 'warn',
      sentence: 'It runs with Full Disk Access, and its settings could not be read.',
    };
  if (sessions.some(({ access }) => access === 'unknown'))
    return { label: 'Not known', tone: 'warn', sentence: 'Whether it runs with Full Disk Access cannot be seen.' };
  if (lent.length > 0)
    return {
      label: 'Blocked',
      tone: 'good',
      sentence: 'It runs with Full Disk Access, but the reads are blocked by its configuration.',
    };
  if (sessions.length > 0)
    return { label: 'No access', tone: 'good', sentence: 'What it runs under does not lend it Full Disk Access.' };
  return {
    label: '',
    tone: 'quiet',
    sentence: 'It was not seen running. It gets the access of whatever you start it in.',
  };
}

/** Running agents first, and of those the exposed. */
export function standingsOf(agents: readonly Agent[], exposures: readonly Exposure[]): Standing[] {
  const judged = agents.map((agent) => {
    const { id, name, user } = agent;
    return {
      key: `${id} ${user}`,
      id,
      name,
      user,
      agent,
      sessions: exposures.filter((each) => belongsTo(each, agent)),
    };
  });
  const strays = exposures
    .filter((exposure) => !agents.some((agent) => belongsTo(exposure, agent)))
    .map((exposure) => {
      const { pid, agent: id, agentName: name, user } = exposure;
      return { key: String(pid), id, name, user, agent: null, sessions: [exposure] };
    });
  const rank = (standing: Standing): number => ['bad', 'warn', 'good', 'quiet'].indexOf(statusOf(standing).tone);
  return [...judged, ...strays].sort((a, b) => rank(a) - rank(b));
}
