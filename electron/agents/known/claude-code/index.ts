import type { AgentDefinition } from '../../definition.ts';
import { sameForAll } from '../../judge/verdicts.ts';

export const claudeCode: AgentDefinition = {
  id: 'claude-code',
  name: 'Claude Code',
  program: /\/claude(\.exe)?$|\/claude\/versions\/[^/]+$|\/@anthropic-ai\/claude-(code|agent-sdk)\/cli\.js$/,
  commands: ['claude'],
  signs: [
    '~/.claude',
    '~/.claude.json',
    '~/.local/share/claude',
    '~/Library/Application Support/Claude/claude-code',
    '/Library/Application Support/ClaudeCode',
    '/Library/Managed Preferences/com.anthropic.claudecode.plist',
  ],
  projectSigns: ['.claude', '.mcp.json'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
