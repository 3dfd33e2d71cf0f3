import { unique } from '../../shared/collections.ts';
import type { Reading } from '../../shared/diff.ts';
import { accessOf, type Holders } from '../../shared/exposure/clients.ts';
import { holdingOf } from '../../shared/exposure/holding.ts';
import { runningServers } from '../../shared/exposure/mcp-servers.ts';
import { ownerOf } from '../../shared/exposure/owners.ts';
import { ProcessTree, productOf } from '../../shared/exposure/process-tree.ts';
import { findResponsible, multiplexerServers, type LogAttributions } from '../../shared/exposure/responsible.ts';
import { findRunningAgents } from '../../shared/exposure/running-agents.ts';
import { collectFindings } from '../../shared/findings/findings.ts';
import { fdaClients } from '../../shared/grants.ts';
import type { Reads } from '../../shared/model/agent.ts';
import type { Exposure } from '../../shared/model/exposure.ts';
import type { Multiplexer } from '../../shared/model/process.ts';
import type { Snapshot } from '../../shared/model/snapshot.ts';
import type { Source } from '../../shared/model/source.ts';
import { isBlind } from '../../shared/sources.ts';
import { recogniseAgent } from '../agents/index.ts';
import type { Mac } from '../mac/mac.ts';
import { locateProgram } from '../mac/programs/locate.ts';
import { judgeAgents, type Session } from './judge-running.ts';

export type { LogAttributions };

/** What a snapshot holds beyond its grants. */
export interface Survey extends Pick<Snapshot, 'programs' | 'agents' | 'exposures' | 'findings'> {
  processSource: Source;
  multiplexers: Multiplexer[];
}

const NOT_JUDGED: Reads = {
  messages: 'unknown',
  mail: 'unknown',
  safari: 'unknown',
  backups: 'unknown',
  secrets: 'unknown',
};

function sessionsOf({ accounts }: Mac, tree: ProcessTree): Session[] {
  const agents = findRunningAgents(tree, recogniseAgent);
  return unique(agents.map(({ process }) => process.uid)).flatMap((uid) => {
    const owner = ownerOf(uid, accounts, tree.processes);
    return agents.filter(({ process }) => process.uid === uid).map((agent) => ({ ...agent, owner }));
  });
}

async function multiplexersOf({ accounts, disk }: Mac, tree: ProcessTree): Promise<Multiplexer[]> {
  const servers = multiplexerServers(tree).filter(({ uid }) => !ownerOf(uid, accounts, tree.processes).isOther);
  return Promise.all(
    servers.map(async (server) => {
      const responsible = findResponsible(tree, server);
      const isTold = responsible.evidence === 'responsible-pid' && responsible.process !== server;
      const { holder } = accessOf(isTold ? await locateProgram(disk, responsible, null) : null, null);
      return { pid: server.pid, product: productOf(server) ?? '', startedAt: server.startedAt, holder };
    }),
  );
}

/** Looks at what runs and what is installed, in the light of one reading of the grants. */
export async function survey(mac: Mac, reading: Reading, attributions: LogAttributions = new Map()): Promise<Survey> {
  const { sources, grants } = reading;
  const [{ source, processes }, programs] = await Promise.all([mac.processes(), mac.inspectPrograms(grants)]);
  const tree = new ProcessTree(processes);
  const sessions = sessionsOf(mac, tree);
  const { agents, findings, verdicts } = await judgeAgents(mac, sessions);
  const holders: Holders = isBlind(sources) ? null : fdaClients(grants);

  const exposureOf = async (session: Session): Promise<Exposure> => {
    const { id, name, process, members, below, owner } = session;
    const responsible = findResponsible(tree, process, [...members, ...below], attributions);
    const program = await locateProgram(mac.disk, responsible, owner.account?.home ?? null);
    const { reads = NOT_JUDGED, servers = [] } = verdicts.get(process.pid) ?? {};
    return {
      pid: process.pid,
      agent: id,
      agentName: name,
      user: owner.account?.name ?? null,
      otherAccount: owner.isOther,
      startedAt: process.startedAt,
      ...holdingOf(session, responsible, program, holders),
      reads,
      mcpServers: runningServers(session, servers),
    };
  };
  const exposures = await Promise.all(sessions.map(exposureOf));
  return {
    processSource: source,
    programs,
    agents,
    exposures,
    findings: collectFindings({ grants, programs, exposures }, findings),
    multiplexers: await multiplexersOf(mac, tree),
  };
}
