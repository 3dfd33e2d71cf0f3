import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const claudeDesktop: AgentDefinition = {
  id: 'claude-desktop',
  name: 'Claude Desktop',
  program: /\/Claude\.app\/Contents\/MacOS\/Claude$/,
  signs: ['~/Library/Application Support/Claude/claude_desktop_config.json', '/Applications/Claude.app'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
