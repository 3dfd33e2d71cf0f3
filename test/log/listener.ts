import { onTestFinished } from 'vitest';
import { changesIn, requestsIn } from './lines.ts';

/** Starts a follower, collects what it reports, and stops it when the test ends. */
export function listenTo(follow, since = null) {
  const events = [];
  const statuses = [];
  const follower = follow({ since, onEvent: (event) => events.push(event), onStatus: (one) => statuses.push(one) });
  onTestFinished(follower.stop);
  return {
    follower,
    statuses,
    status: () => statuses.at(-1),
    requests: () => requestsIn(events),
    clients: () => changesIn(events).map((change) => change.client),
  };
}
