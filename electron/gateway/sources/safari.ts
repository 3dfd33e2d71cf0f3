import { MAX_TEXT_LENGTH } from '../../../shared/gateway/limits.ts';
import { clipped, finder } from '../../../shared/gateway/search.ts';
import type { Sqlite } from '../../mac/sqlite.ts';
import { APPLE_EPOCH_MS, RowReader, type Scope } from './database.ts';

interface Visit {
  at: string;
  title: string;
  url: string;
}

/** Safari has no index by time, and synced visits arrive out of order, so all of them are looked at. */
const VISITS = `
  SELECT CAST(visit_time * 1000 AS INTEGER) + ${APPLE_EPOCH_MS}, id FROM history_visits ORDER BY id DESC`;
const PAGE = `
  SELECT ifnull(title, ''), url FROM history_visits JOIN history_items ON history_items.id = history_item
  WHERE history_visits.id = ?`;

/** A URL's password, query and fragment can sign someone in, which would make the history secret and not personal. */
function withoutSecrets(url: string): string {
  return url.replace(/[?#].*/s, '').replace(/^([^/]*\/\/)[^/]*@/, '$1');
}

export async function findVisits(database: Sqlite, { from, to, query = '', limit }: Scope): Promise<Visit[]> {
  const find = finder(query);
  const reader = new RowReader();
  const visits = database.prepare<[], [time: number, id: number]>(VISITS).raw().iterate();
  const inRange = await reader.first(visits, Infinity, (visit) => (visit[0] >= from && visit[0] <= to ? visit : null));
  inRange.sort(([a], [b]) => b - a);
  const pages = database.prepare<[number], [string, string]>(PAGE).raw();
  return reader.first(inRange, limit, ([time, id]) => {
    const page = pages.get(id);
    if (page === undefined) return null;
    const [title, url] = [page[0], withoutSecrets(page[1])];
    if (find(title) === -1 && find(url) === -1) return null;
    return {
      at: new Date(time).toISOString(),
      title: clipped(title, MAX_TEXT_LENGTH),
      url: clipped(url, MAX_TEXT_LENGTH),
    };
  });
}
