import { compareKinds, isAgentReachable } from '../../../shared/knowledge/kinds.ts';
import type { AgentName, Holder, MacName, MacSummary } from './newest.ts';

const DAY_MS = 86_400_000;
/** A holder is rare on one Mac in a hundred or on a single one, in a fleet big enough for that to stand out. */
const RARE_SHARE = 0.01;
const SMALLEST_FLEET = 5;

export interface Skipped {
  file: string;
  reason: string;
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

/** A stale Mac still counts, as it was last seen. One whose clock is far ahead is stale too: its age is not known. */
export function tally(summaries: readonly MacSummary[], skipped: readonly Skipped[], staleAfterDays: number): Fleet {
  const now = Date.now();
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
    skipped: skipped.map(({ file }) => file),
    skipReasons: skipped.map(({ reason }) => reason),
  };
}
