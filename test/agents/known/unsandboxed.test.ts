import { expect, test } from 'vitest';
import { agentUnderTest } from './helpers.ts';

const GOOSE = '~/.config/goose/config.yaml';
const DESKTOP = '~/Library/Application Support/Claude/claude_desktop_config.json';
const OPENCODE = '~/.config/opencode/opencode.jsonc';
const permission = (rules) => ({ [OPENCODE]: { permission: rules } });

test.each([
  ['aider', { '~/.aider.conf.yml': 'read: [a.md]' }, 'off open', []],
  ['aider', { '~/.aider.conf.yml': 'yes-always: true' }, 'off open', ['bypass-mode']],
  ['aider', { '~/.aider.conf.yml': 'yes-always: true', '~/.env': 'AIDER_YES_ALWAYS=false' }, 'off open', []],
  ['aider', { '~/.aider.conf.yml': 'a: [' }, 'unknown unknown', ['config-unusable']],
  [
    'goose',
    { [GOOSE]: 'GOOSE_MODE: approve\nextensions: { a: { cmd: x }, b: { type: builtin } }' },
    'off open',
    ['unsandboxed-mcp-server'],
  ],
  ['goose', { [GOOSE]: 'GOOSE_MODE: auto' }, 'off open', ['bypass-mode', 'data-input-and-way-out']],
  ['opencode', permission({ external_directory: 'ask' }), 'off open', []],
  ['opencode', permission({ external_directory: 'deny' }), 'off partial', []],
  ['opencode', permission({ read: { '*': 'allow', '$HOME/Library/*': 'deny' } }), 'off partial', []],
  ['opencode', permission({ read: { '*chat.db': 'deny' } }), 'off partial', []],
  ['opencode', permission({ read: { '*.env': 'deny' } }), 'off open', []],
  ['opencode', permission({ read: { '~/Library/*': 'deny', '*': 'allow' } }), 'off open', ['dead-rule']],
  ['opencode', permission({ read: { '~/Library/Messages': 'deny' } }), 'off open', ['dead-rule']],
  ['opencode', permission({ bash: { '*': 'ask', 'ls*': 'allow' } }), 'off open', ['wildcard-without-boundary']],
  ['opencode', permission('allow'), 'off open', ['bypass-mode']],
])('%s with %j', async (id, files, verdict, rules) => {
  expect(await agentUnderTest(id).judge(files)).toMatchObject({ verdict, rules });
});

test("Claude Desktop's servers are named, and their secrets are not", async () => {
  const mcpServers = { imessage: { command: 'npx', args: ['--key=SECRET'], env: { TOKEN: 'SECRET' } } };
  const { verdict, mistakes, reasons } = await agentUnderTest('claude-desktop').judge({ [DESKTOP]: { mcpServers } });
  expect(verdict).toBe('off open');
  expect(mistakes?.[0]?.message).toContain('imessage');
  expect(JSON.stringify([mistakes, reasons])).not.toContain('SECRET');
});

test.each([undefined, 'allow', { external_directory: 'ask' }])(
  'hardening opencode from %j stops at partial',
  async (rules) => {
    expect((await agentUnderTest('opencode').harden(permission(rules))).verdicts).toEqual(['partial']);
  },
);
