import { fdaGrants } from '../../../shared/grants.ts';
import { productKey } from '../../../shared/holders.ts';
import { compareKinds, isAgentReachable } from '../../../shared/knowledge/kinds.ts';
import { PROTECTED_TARGETS } from '../../../shared/knowledge/places.ts';
import type { Exposure } from '../../../shared/model/exposure.ts';
import type { Kind } from '../../../shared/model/grant.ts';
import type { Snapshot } from '../../../shared/model/snapshot.ts';
import { whyBlind } from '../../../shared/policy/blindness.ts';

const DAY_MS = 86_400_000;
/** A holder is rare on one Mac in a hundred or on a single one, in a fleet big enough for that to stand out. */
const RARE_SHARE = 0.01;
const SMALLEST_FLEET = 5;

interface Holder {
  product: string;
  kind: Kind;
}

interface AgentName {
  agent: string;
  name: string;
}

export interface MacName {
  name: string | null;
  serial: string | null;
  takenAt: string;
  file: string;
}

/** The little that is kept of each Mac, so that memory does not grow with the size of its snapshot. */
interface MacSummary {
  mac: MacName;
  time: number;
  blindBecause: string | null;
  holders: Holder[];
  exposed: AgentName[];
}

export interface Fleet {
  macs: number;
  /** Macs on which a kind that an agent can run under holds Full Disk Access. */
  reachable: number;
  blind: number;
  stale: number;
  staleAfterDays: number;
  holders: (Holder & { macs: number })[];
  rareHolders: (Holder & { on: string[] })[];
  exposedAgents: (AgentName & { macs: number })[];
  blindMacs: (MacName & { reason: string })[];
  staleMacs: MacName[];
  skipped: string[];
  /** Why, in the order of `skipped`. */
  skipReasons: string[];
}

export const macLabel = ({ name, serial, file }: MacName): string => name ?? serial ?? file;

const isExposed = ({ access, reads }: Exposure): boolean =>
  access === 'yes' && PROTECTED_TARGETS.some((target) => reads[target] !== 'blocked');

/** All Macs share one object for each holder or agent. */
function intern<T>(pool: Map<string, T>, key: string, value: T): T {
  if (!pool.has(key)) pool.set(key, value);
  return pool.get(key) ?? value;
}

function countMacs<T>(summaries: readonly MacSummary[], itemsOf: (summary: MacSummary) => T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const summary of summaries) for (const item of itemsOf(summary)) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

function rareHolders(summaries: readonly MacSummary[], counts: Map<Holder, number>): Fleet['rareHolders'] {
  if (summaries.length < SMALLEST_FLEET) return [];
  const most = Math.max(1, summaries.length * RARE_SHARE);
  const rare = new Map<Holder, string[]>([...counts].flatMap(([holder, macs]) => (macs <= most ? [[holder, []]] : [])));
  for (const { holders, mac } of summaries) for (const holder of holders) rare.get(holder)?.push(macLabel(mac));
  return Array.from(rare, ([holder, on]) => ({ ...holder, on })).sort(
    (a, b) => compareKinds(a.kind, b.kind) || a.on.length - b.on.length,
  );
}

/** Takes snapshots one at a time, in any order, and keeps the newest of each Mac. */
export class FleetTally {
  readonly #newest = new Map<string, MacSummary>();
  readonly #holders = new Map<string, Holder>();
  readonly #agents = new Map<string, AgentName>();
  readonly #skipped = new Map<string, string>();

  add(file: string, { host, takenAt, sources, grants, exposures }: Snapshot): void {
    // A snapshot that names no Mac is not merged with another, which would hide one of them.
    const key = (host.serial && `serial ${host.serial}`) || (host.name && `name ${host.name}`) || `file ${file}`;
    const time = Date.parse(takenAt);
    if ((this.#newest.get(key)?.time ?? -Infinity) >= time) return;
    const holders = fdaGrants(grants).map((grant) =>
      intern(this.#holders, productKey(grant), { product: grant.product, kind: grant.kind }),
    );
    const exposed = exposures
      .filter(isExposed)
      .map(({ agent, agentName }) => intern(this.#agents, agent, { agent, name: agentName || agent }));
    this.#newest.set(key, {
      mac: { name: host.name, serial: host.serial, takenAt, file },
      time,
      blindBecause: whyBlind(sources),
      holders: [...new Set(holders)],
      exposed: [...new Set(exposed)],
    });
  }

  skip(file: string, reason: string): void {
    this.#skipped.set(file, reason);
  }

  /** A stale Mac still counts, as it was last seen. One whose clock is far ahead is stale too: its age is not known. */
  result(now: number, staleAfterDays: number): Fleet {
    const summaries = [...this.#newest.values()];
    const holderCounts = countMacs(summaries, ({ holders }) => holders);
    const agentCounts = countMacs(summaries, ({ exposed }) => exposed);
    const blindMacs = summaries.flatMap(({ mac, blindBecause: reason }) => (reason === null ? [] : { ...mac, reason }));
    const staleMacs = summaries
      .filter(({ time }) => now - time > staleAfterDays * DAY_MS || time - now > DAY_MS)
      .sort((a, b) => a.time - b.time)
      .map(({ mac }) => mac);
    return {
      macs: summaries.length,
      reachable: summaries.filter(({ holders }) => holders.some(({ kind }) => isAgentReachable(kind))).length,
      blind: blindMacs.length,
      stale: staleMacs.length,
      staleAfterDays,
      holders: Array.from(holderCounts, ([holder, macs]) => ({ ...holder, macs })).sort(
        (a, b) => b.macs - a.macs || compareKinds(a.kind, b.kind) || (a.product < b.product ? -1 : 1),
      ),
      rareHolders: rareHolders(summaries, holderCounts),
      exposedAgents: Array.from(agentCounts, ([agent, macs]) => ({ ...agent, macs })).sort((a, b) => b.macs - a.macs),
      blindMacs,
      staleMacs,
      skipped: [...this.#skipped.keys()],
      skipReasons: [...this.#skipped.values()],
    };
  }
}
