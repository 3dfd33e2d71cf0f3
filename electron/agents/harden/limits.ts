import type { Setting } from '../config/setting.ts';
import type { HardenPlan } from '../definition.ts';

/** The plan for an agent that has no deny rules to add. */
export const NO_DENY_RULES: HardenPlan = {
  edits: {},
  costs: [],
  limit: 'This agent has no rule that denies a path. Only its sandbox can refuse a read.',
};

/** The plan when a variable has moved the files that hardening may change. */
export function movedAway({ name, file }: Setting): HardenPlan {
  const limit = `${name} in ${file} moves its configuration, and only the usual files are ever changed. Edit it by hand.`;
  return { edits: {}, costs: [], limit };
}
