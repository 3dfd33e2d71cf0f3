import { MAX_TEXT_LENGTH } from '../../../shared/gateway/limits.ts';
import { clipped, finder } from '../../../shared/gateway/search.ts';
import type { Sqlite } from '../../mac/sqlite.ts';
import { APPLE_EPOCH_MS, firstPicked, type Scope } from './database.ts';

interface Visit {
  at: string;
  title: string;
  url: string;
}

const UNIX_MS = `(CAST(visit_time * 1000 AS INTEGER) + ${APPLE_EPOCH_MS})`;
const NEWEST_FIRST = `
  SELECT ${UNIX_MS}, ifnull(title, ''), url FROM history_visits
  JOIN history_items ON history_items.id = history_item
  WHERE ${UNIX_MS} BETWEEN @from AND @to
  ORDER BY visit_time DESC`;

/** A URL's password, query and fragment can sign someone in, which would make the history secret and not personal. */
function withoutSecrets(url: string): string {
  return url.replace(/[?#].*/s, '').replace(/^([^/]*\/\/)[^/]*@/, '$1');
}

export function findVisits(database: Sqlite, { from, to, query = '', limit }: Scope): Promise<Visit[]> {
  const find = finder(query);
  const rows = database.prepare<object, [number, string, string]>(NEWEST_FIRST).raw().iterate({ from, to });
  return firstPicked(rows, limit, ([time, title, fullUrl]) => {
    const url = withoutSecrets(fullUrl);
    if (find(title) === -1 && find(url) === -1) return null;
    return {
      at: new Date(time).toISOString(),
      title: clipped(title, MAX_TEXT_LENGTH),
      url: clipped(url, MAX_TEXT_LENGTH),
    };
  });
}
