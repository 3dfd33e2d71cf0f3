import { Ellipsis, EyeOff, HardDrive } from 'lucide-react';
import { groupBy, unique } from '../../../shared/collections.ts';
import { indirectRoutes, type IndirectRoute } from '../../../shared/exposure/indirect-routes.ts';
import { fdaHolders, type ProductGroup } from '../../../shared/holders.ts';
import { KINDS, runsOtherCode } from '../../../shared/knowledge/kinds.ts';
import { PROTECTED_TARGETS, TARGET_LABELS } from '../../../shared/knowledge/places.ts';
import type { ReadTarget, Verdict } from '../../../shared/model/agent.ts';
import type { Exposure } from '../../../shared/model/exposure.ts';
import type { Route } from '../../../shared/model/route.ts';
import type { Snapshot } from '../../../shared/model/snapshot.ts';
import { isBlind } from '../../../shared/sources.ts';
import { count, listOf } from '../../../shared/text.ts';
import { BLUE, GREY, KIND_LOOKS, TARGET_LOOKS, VERDICTS, worstVerdict, type Look, type Tone } from '../../looks.ts';

const MAX_HOLDERS = 5;
const MAX_INDIRECT = 3;
const GRANT = 'grant';
const REST = 'rest';

export interface MapNode {
  id: string;
  label: string;
  note: string;
  look: Look;
  tone: Tone;
  route?: Route;
}

export interface MapEdge {
  from: string;
  to: string;
  tone: Tone;
  /** An indirect route, or one that is not certain. */
  isDashed: boolean;
}

export interface AccessMap {
  columns: [grant: MapNode[], holders: MapNode[], agents: MapNode[], places: MapNode[]];
  edges: MapEdge[];
  /** The same in words. */
  sentences: string[];
}

export interface MapInput extends Pick<Snapshot, 'sources' | 'grants' | 'exposures'> {
  isAccepted: (client: string) => boolean;
  /** Whether the client lost its grant while something that started under it still runs. */
  awaitsRestart: (client: string) => boolean;
}

/** A node with the edges that start or end at it, and its sentence. */
interface Part {
  node: MapNode;
  edges: MapEdge[];
  sentence: string;
}

/** A part of the second column, through which `clients` lend. */
type Lender = Part & { clients: string[]; isIndirect?: boolean };

function lender(node: MapNode, clients: string[], sentence: string, isDashed: boolean): Lender {
  return { node, clients, sentence, edges: [{ from: GRANT, to: node.id, tone: node.tone, isDashed }] };
}

const clientsOf = ({ inForce }: ProductGroup): string[] => inForce.map(({ client }) => client);

function holderParts(input: MapInput): Lender[] {
  const blind = isBlind(input.sources);
  const holds = blind ? 'last held' : 'holds';
  const inUse = new Set(input.exposures.flatMap(({ holder, access }) => (access === 'no' ? [] : [holder])));
  const isInUse = (group: ProductGroup): boolean => clientsOf(group).some((client) => inUse.has(client));
  const holders = fdaHolders(input.grants);
  const risky = unique([...holders.filter(isInUse), ...holders.filter(({ kind }) => runsOtherCode(kind))]);
  const drawn = risky.slice(0, MAX_HOLDERS);

  const parts = drawn.map((group) => {
    const { key: id, product: label, kind } = group;
    const clients = clientsOf(group);
    const isAccepted = clients.every(input.isAccepted);
    const idleNote = isAccepted ? 'Accepted' : KINDS[kind].label;
    const note = clients.length > 1 && !isAccepted ? `${clients.length} entries on` : idleNote;
    const openTone = isInUse(group) && !blind ? 'bad' : 'warn';
    const route = { view: 'grants', client: clients[0] } as const;
    const node = { id, label, note, look: KIND_LOOKS[kind], tone: isAccepted ? 'quiet' : openTone, route } as const;
    return lender(
      node,
      clients,
      `${label} ${holds} Full Disk Access${isAccepted ? ', which you accepted' : ''}.`,
      blind,
    );
  });

  const rest = holders.filter((group) => !drawn.includes(group));
  const hidden = risky.length - drawn.length;
  const route = { view: 'grants' } as const;
  if (rest.length > 0) {
    const label = count(rest.length, drawn.length > 0 ? 'other program' : 'program');
    const note = hidden > 0 ? `${hidden} can run agents` : 'Not agent hosts';
    const node: MapNode = {
      id: REST,
      label,
      note,
      look: { icon: Ellipsis, colour: GREY },
      tone: hidden > 0 ? 'warn' : 'quiet',
      route,
    };
    const verb = blind || rest.length === 1 ? holds : 'hold';
    parts.push(lender(node, rest.flatMap(clientsOf), `${label} ${verb} Full Disk Access.`, blind));
  } else if (blind && parts.length === 0) {
    const node: MapNode = {
      id: REST,
      label: 'Cannot be seen',
      note: '',
      look: { icon: EyeOff, colour: GREY },
      tone: 'warn',
      route,
    };
    parts.push(lender(node, [], 'Who holds Full Disk Access cannot be seen.', true));
  }
  return parts;
}

function indirectParts({ grants, isAccepted }: MapInput): Lender[] {
  const routes = indirectRoutes(grants).filter((route) => route.agentReachable);
  const step = ({ targetProduct }: IndirectRoute): string => targetProduct ?? 'Accessibility';
  return [...groupBy(routes, (route) => route.client)].slice(0, MAX_INDIRECT).map(([client, group]) => {
    const node: MapNode = {
      id: `indirect:${client}`,
      label: group[0].product,
      note: `Through ${listOf(unique(group.map(step)), 1)}`,
      look: KIND_LOOKS[group[0].kind],
      tone: isAccepted(client) ? 'quiet' : 'warn',
      route: { view: 'grants', client },
    };
    return { ...lender(node, [client], unique(group.map(({ text }) => text)).join(' '), true), isIndirect: true };
  });
}

function agentPart(sessions: [Exposure, ...Exposure[]], lenders: Lender[], input: MapInput): Part {
  const [{ agent, agentName }] = sessions;
  const [id, label] = [`agent:${agent}`, agentName || agent];
  const lendersOf = ({ holder, route }: Exposure): Lender[] =>
    lenders.filter(({ clients }) => holder !== null && route !== 'not-lent' && clients.includes(holder));
  const isStale = ({ holder }: Exposure): boolean => holder !== null && input.awaitsRestart(holder);
  const reaching = sessions.filter(
    (session) => session.access !== 'no' || isStale(session) || lendersOf(session).some((each) => each.isIndirect),
  );
  const certain = reaching.filter(({ access }) => access === 'yes');
  const verdictOn = (target: ReadTarget): Verdict =>
    worstVerdict(
      reaching.map(({ access, reads }) =>
        access === 'yes' || reads[target] === 'blocked' ? reads[target] : 'unknown',
      ),
    );
  const open = PROTECTED_TARGETS.filter((target) => verdictOn(target) !== 'blocked');
  const worst = worstVerdict(open.map(verdictOn));
  const { tone } = VERDICTS[worst];
  const places = listOf(open.map((target) => TARGET_LABELS[target]));
  const hosts = listOf(
    unique([...(certain.length > 0 ? certain : sessions)].map((each) => each.holderProduct ?? 'an unknown program')),
    2,
  );

  const wording = (): [note: string, effect: string] => {
    if (reaching.length === 0) return ['No Full Disk Access', 'has no Full Disk Access'];
    if (open.length === 0) return ['Reads are blocked', 'is blocked by its configuration'];
    if (certain.length === 0 && reaching.some(isStale))
      return ['Restart to finish', `may read ${places} until it is restarted`];
    if (worst === 'unknown') return ['May have access', `may be able to read ${places}`];
    return [worst === 'open' ? 'Can read your data' : 'Only partly blocked', `can read ${places}`];
  };
  const [note, effect] = wording();
  return {
    node: { id, label, note, tone, look: KIND_LOOKS.agent, route: { view: 'agents', agent } },
    sentence: `${label} runs ${hosts === label ? 'on its own' : `under ${hosts}`} and ${effect}.`,
    edges: [
      ...unique(reaching.flatMap(lendersOf)).map(({ node, isIndirect }) => ({
        from: node.id,
        to: id,
        tone: node.tone,
        isDashed: isIndirect === true || certain.length === 0,
      })),
      ...open.map((target) => ({
        from: id,
        to: target,
        tone: VERDICTS[verdictOn(target)].tone,
        isDashed: verdictOn(target) === 'unknown',
      })),
    ],
  };
}

function placeNode(target: ReadTarget, edges: MapEdge[], blind: boolean): MapNode {
  const readers = edges.filter(({ to }) => to === target);
  const base = { id: target, label: TARGET_LABELS[target], look: TARGET_LOOKS[target] };
  if (readers.some(({ isDashed }) => !isDashed)) return { ...base, note: 'Exposed', tone: 'bad' };
  if (readers.length > 0 || blind) return { ...base, note: 'Not known', tone: 'warn' };
  return { ...base, note: 'No agent', tone: 'quiet' };
}

/** Grant > holder > agent > place, for one Mac at one moment. */
export function accessMapOf(input: MapInput): AccessMap {
  const lenders = [...holderParts(input), ...indirectParts(input)];
  // Each agent stands in the order of what it runs under, so that few lines cross.
  const rank = ({ edges }: Part): number => {
    const index = lenders.findIndex(({ node }) => node.id === edges[0]?.from);
    return index < 0 ? lenders.length : index;
  };
  const agents = [...groupBy(input.exposures, ({ agent }) => agent).values()]
    .map((sessions) => agentPart(sessions, lenders, input))
    .sort((a, b) => rank(a) - rank(b));
  const edges = [...lenders, ...agents].flatMap((part) => part.edges);
  const grant: MapNode = {
    id: GRANT,
    label: 'Full Disk Access',
    note: '',
    look: { icon: HardDrive, colour: BLUE },
    tone: 'quiet',
  };
  return {
    columns: [
      [grant],
      lenders.map(({ node }) => node),
      agents.map(({ node }) => node),
      PROTECTED_TARGETS.map((target) => placeNode(target, edges, isBlind(input.sources))),
    ],
    edges,
    sentences: [
      ...(agents.length > 0 ? agents.map(({ sentence }) => sentence) : ['No agent was seen running.']),
      ...(lenders.length > 0 ? lenders.map(({ sentence }) => sentence) : ['Nothing holds Full Disk Access.']),
    ],
  };
}
