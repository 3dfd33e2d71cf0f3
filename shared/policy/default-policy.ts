import { isAgentReachable, KINDS } from '../knowledge/kinds.ts';
import type { Kind } from '../model/grant.ts';
import type { Policy } from './policy.ts';

const isKind = (name: string): name is Kind => name in KINDS;

/** No Full Disk Access for anything that an agent can run under. A policy file overrides it key by key. */
export const DEFAULT_POLICY: Policy = {
  version: 1,
  forbiddenKinds: Object.keys(KINDS).filter(isKind).filter(isAgentReachable),
  allowed: [],
  onlyAllowed: false,
  required: [],
  agents: { sandbox: false, blocked: [] },
};
