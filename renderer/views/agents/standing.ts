import type { Agent } from '../../../shared/model/agent.ts';
import type { Exposure } from '../../../shared/model/exposure.ts';
import { compareReaches, effectOf, reachOf, type Doubts, type Reach } from '../../reach.ts';

/** An agent with its running sessions. */
export interface Standing {
  key: string;
  id: string;
  name: string;
  user: string | null;
  /** Null for one that runs as an account whose settings were not read. */
  agent: Agent | null;
  sessions: Exposure[];
  reach: Reach;
  summary: string;
}

const belongsTo = (exposure: Exposure, agent: Agent): boolean =>
  exposure.agent === agent.id && !exposure.otherAccount && (exposure.user ?? agent.user) === agent.user;

/** Running agents first, and of those the exposed. */
export function standingsOf(agents: readonly Agent[], exposures: readonly Exposure[], doubts: Doubts): Standing[] {
  const running = (sessions: Exposure[]): Pick<Standing, 'sessions' | 'reach' | 'summary'> => {
    const reached = reachOf(sessions, doubts);
    const idle = 'It was not seen running. It gets the access of whatever you start it in.';
    return { sessions, reach: reached.reach, summary: sessions.length > 0 ? `It ${effectOf(reached)}.` : idle };
  };
  const judged = agents.map((agent) => {
    const { id, name, user } = agent;
    return {
      key: `${id} ${user}`,
      id,
      name,
      user,
      agent,
      ...running(exposures.filter((each) => belongsTo(each, agent))),
    };
  });
  const strays = exposures
    .filter((exposure) => !agents.some((agent) => belongsTo(exposure, agent)))
    .map((exposure) => {
      const { pid, agent: id, agentName: name, user } = exposure;
      return { key: String(pid), id, name, user, agent: null, ...running([exposure]) };
    });
  const isIdle = ({ sessions }: Standing): number => Number(sessions.length === 0);
  return [...judged, ...strays].sort((a, b) => isIdle(a) - isIdle(b) || compareReaches(a.reach, b.reach));
}
