import { ConfigError } from '../config/error.ts';
import type { Setting } from '../config/setting.ts';
import type { Mistyped } from '../config/value-types.ts';
import type { HardenPlan } from '../definition.ts';

/** The plan for an agent that has no deny rules to add. */
export const NO_DENY_RULES: HardenPlan = {
  edits: {},
  costs: [],
  limit: 'This agent has no rule that denies a path. Only its sandbox can refuse a read.',
};

/** Where the app writes must not be up to a shell file, and a change to the usual files would be ignored. */
export function refuseIfMoved(movedBy: Setting | null): void {
  if (movedBy) {
    throw ConfigError.about(
      movedBy,
      'moves the configuration, and only the usual files are ever changed. Edit it by hand',
    );
  }
}

/** Nothing that hardening adds would count in a file that is still discarded. */
export function refuseIfMistyped([wrong]: readonly Mistyped[]): void {
  if (wrong) throw ConfigError.about(wrong.at, `must be ${wrong.expected}; until it is, the whole file is discarded`);
}
