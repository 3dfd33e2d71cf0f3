import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { surveyAgents } from '../../../electron/agents/index.ts';
import { macWith, PROJECT } from '../judged.ts';
import { agentUnderTest, MESSAGES } from './helpers.ts';

const { judge, harden } = agentUnderTest('copilot-cli');
const USER = '~/.copilot/settings.json';
const MANAGED = '/Library/Application Support/GitHubCopilot/managed-settings.json';
const policy = (switches = {}, filesystem = {}) => ({
  sandbox: {
    enabled: true,
    allowBypass: false,
    ...switches,
    userPolicy: { filesystem: { deniedPaths: [MESSAGES], ...filesystem } },
  },
});
const MDM = `<plist><dict><key>sandbox</key><dict><key>enabled</key><true/></dict></dict></plist>`;

const CASES: [string, object, string, string?][] = [
  ['no settings', { '~/.copilot/config.json': {} }, 'off open'],
  ['the sandbox alone', { [USER]: '{ "sandbox": { "enabled": true, }, } // on' }, 'on open'],
  ['a full policy', { [USER]: policy() }, 'on blocked'],
  ['bypass left on', { [USER]: policy({ allowBypass: undefined }) }, 'on partial'],
  ['paths with no sandbox', { [USER]: policy({ enabled: false }) }, 'off open', 'dead-rule'],
  ['settings in config.json', { '~/.copilot/config.json': policy() }, 'off open', 'dead-rule'],
  ['a switch in quotes', { [USER]: policy({ allowBypass: 'false' }) }, 'off open', 'config-discarded'],
  ['another mistyped key', { [USER]: { ...policy(), beep: 'true' } }, 'off open', 'config-discarded'],
  [
    'a mistyped key in a group',
    { [USER]: { ...policy(), footer: { showQuota: 'false' } } },
    'off open',
    'config-discarded',
  ],
  ['a choice in capitals', { [USER]: { ...policy(), banner: 'Never' } }, 'off open', 'config-discarded'],
  ['a null for the model', { [USER]: { ...policy(), model: null } }, 'off open', 'config-discarded'],
  ['a key that is not checked', { [USER]: { ...policy(), theme: 3 } }, 'on blocked'],
  ['true for the table', { [USER]: { sandbox: true } }, 'off open', 'config-discarded'],
  ['a string for the list', { [USER]: policy({}, { deniedPaths: MESSAGES }) }, 'off open', 'config-discarded'],
  ['a tilde', { [USER]: policy({}, { deniedPaths: ['~/Library/Messages'] }) }, 'on open', 'unreliable-rule'],
  ['one file denied', { [USER]: policy({}, { deniedPaths: [`${MESSAGES}/chat.db`] }) }, 'on partial'],
  ['a parent denied', { [USER]: policy({}, { deniedPaths: ['/Users/alex/Library/'] }) }, 'on blocked'],
  ['a parent allowed', { [USER]: policy({}, { readonlyPaths: ['/Users/alex'] }) }, 'on blocked'],
  ['a child allowed', { [USER]: policy({}, { readonlyPaths: [`${MESSAGES}/Attachments`] }) }, 'on partial'],
  ['allow-all', { [USER]: { ...policy(), defaultPermissionMode: 'allow-all' } }, 'on partial', 'bypass-mode'],
  [
    'a managed floor',
    { [MANAGED]: policy(), [USER]: { sandbox: { enabled: false, allowBypass: true } } },
    'on blocked',
    'no-mcp-allowlist',
  ],
  [
    'a managed ceiling',
    { [MANAGED]: { sandbox: { enabled: false, allowBypass: true } }, [USER]: policy() },
    'on blocked',
    'no-mcp-allowlist',
  ],
  [
    'MDM',
    { '/Library/Managed Preferences/com.github.copilot.plist': MDM, [USER]: policy({ enabled: false }) },
    'on blocked',
    'no-mcp-allowlist',
  ],
  [
    'a managed Read rule',
    { [MANAGED]: { permissions: { deny: ['Read(~/Library/**)'] } } },
    'off partial',
    'no-mcp-allowlist',
  ],
];

test.each(CASES)('%s', async (_, files, verdict, rule?) => {
  const judged = await judge(files);
  expect([judged.verdict, judged.rules[0]]).toEqual([verdict, rule]);
});

test.each(CASES)('hardening blocks everything after %s', async (_, files) => {
  expect((await harden(files)).verdicts).toEqual(['blocked']);
});

test.each([
  ['--no-sandbox', { [USER]: policy() }, 'off open'],
  ['--no-sandbox', { [MANAGED]: policy() }, 'on blocked'],
  ['--sandbox', { [USER]: policy({ enabled: false }) }, 'on blocked'],
  ['--allow-all-paths', { [USER]: policy() }, 'on partial'],
  [
    '',
    { [USER]: policy(), [`${PROJECT}/.github/copilot/settings.json`]: { sandbox: { enabled: false } } },
    'on blocked',
  ],
  ['', { [USER]: policy(), '~/.zshenv': 'export COPILOT_HOME="$HOME/.config/copilot"' }, 'off open'],
  ['', { [USER]: '{ "sandbox": ' }, 'unknown unknown'],
])('started with %j and %j', async (args, files, verdict) => {
  expect((await judge(files, args, PROJECT)).verdict).toBe(verdict);
});

test('a managed file that is a link is not used', async () => {
  const fake = macWith({ '/opt/policy.json': policy(), [`${MANAGED}.bak`]: '' });
  symlinkSync('/opt/policy.json', fake.local(MANAGED));
  expect((await surveyAgents(await fake.open(), { running: [] })).agents).toMatchObject([{ sandbox: 'off' }]);
});

test('servers, hooks and saved approvals are findings', async () => {
  const tool_approvals = [
    { kind: 'commands', commandIdentifiers: ['npx:*', 'git:*'] },
    { kind: 'mcp', toolName: null },
  ];
  const files = {
    '~/.copilot/mcp-config.json': { mcpServers: { files: { command: 'npx' } } },
    '~/.copilot/hooks/a.json': { hooks: { preToolUse: [{ bash: 'x' }] } },
    '~/.copilot/permissions-config.json': { locations: { [PROJECT]: { tool_approvals } } },
  };
  const always = ['runner-allowed', 'whole-tool-allowed'];
  expect((await judge({ ...files, [USER]: policy() })).rules).toEqual([...always, 'unsandboxed-hook']);
  expect((await judge({ ...files, [USER]: policy({ sandboxMcpServers: false }) })).rules).toContain(
    'unsandboxed-mcp-server',
  );
});

test('deny rules alone are added where the sandbox is on already', async () => {
  expect((await harden({ [USER]: { sandbox: { enabled: true } } }, { denyOnly: true })).verdicts).toEqual(['partial']);
});

test('a value whose intent is not plain is refused by its key', async () => {
  await expect(harden({ [USER]: { banner: 'sometimes' } })).rejects.toThrow(/^banner in .* must be one of always/);
});
