import * as z from 'zod';
import { diffGrants, type Reading } from '../../shared/diff.ts';
import { makeGrant } from '../../shared/grants.ts';
import type { Change } from '../../shared/model/change.ts';
import { grantSchema, type Grant } from '../../shared/model/grant.ts';
import type { Source } from '../../shared/model/source.ts';
import { readSources, sourceKey } from '../../shared/sources.ts';
import type { SourceRead } from '../mac/tcc/sources.ts';
import type { History } from '../store/history.ts';

export interface GrantNews {
  changes: (Change & { noticedLate: boolean })[];
  /** The system database was read for the first time ever. */
  isFirstRead: boolean;
}

/**
 * The grants of each source as of its last good read, kept across blind spells and restarts. Only two good
 * reads are compared, so an unreadable file is never "all removed" and a first read is never "all new".
 */
export class KnownGrants {
  readonly #history: History;
  readonly #latest = new Map<string, SourceRead>();
  readonly #known = new Map<string, readonly Grant[]>();
  #inSight = new Set<string>();
  #all: Grant[] = [];

  constructor(history: History) {
    this.#history = history;
  }

  /** Every grant that is known, from sources that cannot be read at the moment too. */
  get all(): Grant[] {
    return this.#all;
  }

  get sources(): Source[] {
    return Array.from(this.#latest.values(), (read) => read.source);
  }

  /** Only what can be read now. */
  get reading(): Reading {
    return { sources: this.sources, grants: [...this.#latest.values()].flatMap((read) => read.grants) };
  }

  /** Takes in new reads, stages what is now known, and says what changed; null if all is as before. */
  update(reads: readonly SourceRead[]): GrantNews | null {
    const statuses = JSON.stringify(this.sources);
    for (const read of reads) this.#receive(read);
    const wasInSight = this.#inSight;
    this.#inSight = readSources(this.sources);
    const updates = [...this.#latest].filter(
      ([key, { grants }]) => this.#inSight.has(key) && !isSame(this.#known.get(key), grants),
    );
    if (updates.length === 0 && statuses === JSON.stringify(this.sources)) return null;

    const isFirstRead = this.#inSight.has('system-db') && !this.#known.has('system-db');
    // A first read stands on both sides of the diff: it is no news, but its MDM denies count.
    for (const [key, { grants }] of updates) if (!this.#known.has(key)) this.#known.set(key, grants);
    const before = [...this.#known.values()].flat();
    for (const [key, { grants }] of updates) {
      this.#known.set(key, grants);
      this.#history.setFact(`grants:${key}`, grants);
    }
    this.#all = [...this.#known.values()].flat();

    const wasWatched = ({ origin, user }: Change): boolean => wasInSight.has(sourceKey({ id: origin, user }));
    return {
      changes: diffTouched(before, this.#all).map((change) => ({ ...change, noticedLate: !wasWatched(change) })),
      isFirstRead,
    };
  }

  #receive(read: SourceRead): void {
    const key = sourceKey(read.source);
    if (!this.#latest.has(key)) {
      // Who a client is comes from today's tables, not from the day it was stored.
      const stored = this.#history.fact(`grants:${key}`, z.array(grantSchema))?.map(makeGrant);
      if (stored) this.#known.set(key, stored);
    }
    this.#latest.set(key, read);
  }
}

/** A row that did not change is the same object, and all that decides a change is about one client. */
function diffTouched(before: readonly Grant[], after: readonly Grant[]): Change[] {
  const [old, current] = [new Set(before), new Set(after)];
  const touched = [...before.filter((grant) => !current.has(grant)), ...after.filter((grant) => !old.has(grant))];
  const clients = new Set(touched.map((grant) => grant.client));
  const isAffected = (grant: Grant): boolean => clients.has(grant.client);
  return diffGrants(before.filter(isAffected), after.filter(isAffected));
}

function isSame(known: readonly Grant[] | undefined, read: readonly Grant[]): boolean {
  return known === read || (known?.length === 0 && read.length === 0);
}
