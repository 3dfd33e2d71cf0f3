import { READ_TARGETS } from '../../../shared/knowledge/places.ts';
import type { Judgement } from '../definition.ts';

const VERDICTS_WEAKEST_FIRST = ['open', 'unknown', 'partial', 'blocked'];
const SANDBOXES_WEAKEST_FIRST = ['off', 'unknown', 'on'];

function weaker<T extends string>(order: string[], one: T, other: T): T {
  return order.indexOf(other) < order.indexOf(one) ? other : one;
}

/** Sessions share most of their settings, and so repeat each other. */
function distinct<T>(items: T[], identify: (item: T) => unknown = (item) => item): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(identify(item)), item])).values()];
}

/** An agent with several kinds of session, profiles or editions reads whatever any one of them reads. */
export function leastRestricted(sessions: readonly Judgement[]): Judgement {
  const { sandbox, reads } = sessions.reduce((one, other) => {
    const weakest = { ...one.reads };
    for (const target of READ_TARGETS) {
      weakest[target] = weaker(VERDICTS_WEAKEST_FIRST, one.reads[target], other.reads[target]);
    }
    return { ...one, reads: weakest, sandbox: weaker(SANDBOXES_WEAKEST_FIRST, one.sandbox, other.sandbox) };
  });
  const reasons = sessions.flatMap((session) =>
    session.reasons.map((reason) => ({
      ...reason,
      targets: reason.targets.filter((target) => session.reads[target] === reads[target]),
    })),
  );
  return {
    sandbox,
    reads,
    reasons: distinct(reasons.filter(({ targets }) => targets.length > 0)),
    mistakes: distinct(sessions.flatMap(({ mistakes = [] }) => mistakes)),
    extensions: distinct(
      sessions.flatMap(({ extensions = [] }) => extensions),
      ({ at }) => [at.file, at.key],
    ),
    wayOut: sessions.find(({ wayOut }) => wayOut)?.wayOut,
  };
}
