import type { Origin } from '../config/setting.ts';
import type { Mistake } from '../definition.ts';
import { mistake } from './mistakes.ts';

/** `at` is a managed file, and `key` the list that it lacks. */
export function noMcpAllowlist(at: Origin, key: string): Mistake {
  return mistake('no-mcp-allowlist', 'low', at, `manages this agent, but sets no ${key} to limit its MCP servers.`);
}

export function needsMessages(at: Origin): Mistake {
  const problem = 'has the gateway read Messages, outside any sandbox. Run it as a separate standard user.';
  return mistake('needs-messages', 'high', at, problem);
}
