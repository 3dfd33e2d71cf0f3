import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import type { ActivityEvent, ActivityQuery } from '../../../shared/model/activity.ts';
import { act } from '../../bridge/calls.ts';
import { useAppState } from '../../store/window.ts';

const PAGE_SIZE = 200;

interface Loaded extends Pick<ActivityQuery, 'filter' | 'search'> {
  /** The last to be stored first, with no gap. */
  events: ActivityEvent[];
  hasOlder: boolean;
}

/** Keeps the events that were loaded if the new head reaches them. They keep their unread mark while in view, too. */
function withHead(loaded: Loaded | null, head: Loaded): Loaded {
  const newestId = loaded?.events[0]?.id;
  if (loaded?.filter !== head.filter || loaded.search !== head.search || newestId === undefined) return head;
  const newer = head.events.filter(({ id }) => id > newestId);
  return newer.length === head.events.length ? head : { ...loaded, events: [...newer, ...loaded.events] };
}

/** The history that matches, a page at a time. `events` is null until the first page is there. */
export function useEvents(
  filter: ActivityQuery['filter'],
  search: string,
): { events: ActivityEvent[] | null; loadOlder: () => void } {
  const { lastEventId } = useAppState();
  const [loaded, setLoaded] = useState<Loaded | null>(null);
  const extending = useRef<Loaded | null>(null);

  useEffect(() => {
    let isCurrent = true;
    act('activity', { filter, search, before: null, limit: PAGE_SIZE }, (head) => {
      if (isCurrent)
        setLoaded((old) => withHead(old, { filter, search, events: head, hasOlder: head.length === PAGE_SIZE }));
    });
    return () => {
      isCurrent = false;
    };
  }, [filter, search, lastEventId]);

  const loadOlder = useCallback(() => {
    const before = loaded?.events.at(-1)?.id;
    if (!loaded?.hasOlder || before === undefined || extending.current === loaded) return;
    extending.current = loaded;
    act('activity', { filter: loaded.filter, search: loaded.search, before, limit: PAGE_SIZE }, (older) => {
      const extended = { ...loaded, events: [...loaded.events, ...older], hasOlder: older.length === PAGE_SIZE };
      setLoaded((current) => (current === loaded ? extended : current));
    });
  }, [loaded]);

  // What is caught up from the log is stored later than it happened.
  const events = useMemo(
    () => loaded?.events.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at)) ?? null,
    [loaded],
  );
  return { events, loadOlder };
}
