import { expect, test } from 'vitest';
import { PROJECT } from '../judged.ts';
import { agentUnderTest, MESSAGES } from './helpers.ts';

const { judge, harden } = agentUnderTest('gemini-cli');
const [USER, ENV] = ['~/.gemini/settings.json', '~/.gemini/.env'];
const SYSTEM = '/Library/Application Support/GeminiCli';
const sandbox = (value, more = {}) => ({ [USER]: { tools: { sandbox: value }, ...more } });
const STRICT = {
  ...sandbox(true),
  [ENV]: 'SEATBELT_PROFILE=strict-open\n',
  '~/.gemini/trustedFolders.json': { '/Users/alex/code': 'TRUST_FOLDER', '/Users/alex/code/x': 'DO_NOT_TRUST' },
};

test.each([
  ['no sandbox', { [USER]: {} }, 'off open'],
  ['comments', { [USER]: '{ // on\n"tools": { "sandbox": true } }' }, 'on open'],
  ['a trailing comma', { [USER]: '{ "tools": { "sandbox": true, } }' }, 'unknown unknown'],
  ['the key at the top', { ...STRICT, [USER]: { sandbox: true } }, 'off open'],
  ['a strict profile', STRICT, 'on blocked'],
  ['a restrictive profile', { ...STRICT, [ENV]: 'SEATBELT_PROFILE=restrictive-open' }, 'on open'],
  ['a missing profile', { ...STRICT, [ENV]: 'SEATBELT_PROFILE=mine' }, 'unknown unknown'],
  ['a custom profile', { ...STRICT, [ENV]: 'SEATBELT_PROFILE=a', '~/.gemini/sandbox-macos-a.sb': '' }, 'on unknown'],
  ['~/.env alone', { ...sandbox(true), '~/.env': 'SEATBELT_PROFILE=strict-proxied' }, 'on blocked'],
  ['~/.env hidden', { ...sandbox(true), [ENV]: 'A=b', '~/.env': 'SEATBELT_PROFILE=strict-open' }, 'on open'],
  ['system settings', { ...STRICT, [`${SYSTEM}/settings.json`]: { tools: { sandbox: false } } }, 'off open'],
  ['system defaults', { ...STRICT, [`${SYSTEM}/system-defaults.json`]: { tools: { sandbox: false } } }, 'on blocked'],
  ['GEMINI_SANDBOX off', { ...STRICT, '~/.zshrc': 'export GEMINI_SANDBOX=false' }, 'off open'],
  ['GEMINI_SANDBOX on', { ...sandbox(false), [ENV]: 'GEMINI_SANDBOX=Docker' }, 'on blocked'],
  ['an exported profile', { ...sandbox(true), '~/.zshrc': 'export SEATBELT_PROFILE=strict-open' }, 'on blocked'],
  ['a conditional export', { ...sandbox(true), '~/.zshrc': 'a && export SEATBELT_PROFILE=strict-open' }, 'on partial'],
  ['a computed export', { ...STRICT, '~/.zshrc': 'export SEATBELT_PROFILE=$(pick)' }, 'on partial'],
  ['a moved home', { ...STRICT, '~/.zshrc': 'export GEMINI_CLI_HOME=~/other' }, 'off open'],
  [
    'an included folder',
    { ...STRICT, ...sandbox(true, { context: { includeDirectories: ['$HOME/Library'] } }) },
    'on open',
  ],
  [
    'an allowed path',
    { ...STRICT, ...sandbox({ enabled: true, allowedPaths: [`${MESSAGES}/Attachments`] }) },
    'on partial',
  ],
  ['docker', sandbox('docker'), 'on blocked'],
  ['a table that is not enabled', sandbox({ command: 'docker' }), 'off open'],
  ['a table with a command', sandbox({ enabled: true, command: 'podman' }), 'on blocked'],
  ['SANDBOX_MOUNTS', { ...sandbox('docker'), [ENV]: `SANDBOX_MOUNTS=/opt:/opt,${MESSAGES}:/m:ro` }, 'on open'],
  ['SANDBOX_FLAGS', { ...sandbox('docker'), [ENV]: 'SANDBOX_FLAGS="-v /Users:/u"' }, 'on open'],
  ['an unknown command', sandbox('seatbelt'), 'unknown unknown'],
  ['the per-tool sandbox', { [USER]: { security: { toolSandboxing: true } } }, 'on partial'],
])('%s', async (_, files, verdict) => {
  expect((await judge(files)).verdict).toBe(verdict);
});

test.each([
  ['', PROJECT, {}, 'on blocked'],
  ['--no-sandbox', PROJECT, {}, 'off open'],
  ['-s', PROJECT, sandbox(false), 'on blocked'],
  ['--include-directories ../lib,../../Library', PROJECT, {}, 'on open'],
  ['', PROJECT, { [`${PROJECT}/.env`]: 'PORT=1' }, 'on open'],
  ['', PROJECT, { [`${PROJECT}/.gemini/settings.json`]: { tools: { sandbox: false } } }, 'off open'],
  ['', '/Users/alex/code/x', {}, 'on open'],
  ['', '/Users/alex', sandbox('docker'), 'on open'],
])('started with %j in %s and %j', async (args, cwd, files, verdict) => {
  expect((await judge({ ...STRICT, ...files }, args, cwd)).verdict).toBe(verdict);
});

test('a strict profile is reported as fragile in .env, and as dead where it is hidden', async () => {
  expect((await judge(STRICT)).rules).toEqual(['silent-fallback']);
  expect((await judge({ ...STRICT, [`${PROJECT}/.env`]: '' }, '', PROJECT)).rules).toEqual(['dead-rule']);
});

test('broad approvals are findings, and servers only outside the sandbox', async () => {
  const mcpServers = { files: { command: 'npx', trust: true } };
  const { rules } = await judge({
    [USER]: { tools: { allowed: ['run_shell_command(npx)', 'run_shell_command(git status)'] }, mcpServers },
    '~/.gemini/policies/a.toml': '[[rule]]\ntoolName = "*"\ndecision = "allow"',
  });
  expect(rules).toEqual(['runner-allowed', 'whole-tool-allowed', 'bypass-mode', 'unsandboxed-mcp-server']);
  expect((await judge(sandbox('docker', { mcpServers }))).rules).toEqual(['whole-tool-allowed']);
});

test('hardening keeps comments and removes an included home', async () => {
  const { verdicts, texts } = await harden({
    [USER]: '{\n  // mine\n  "context": { "includeDirectories": ["~", "/opt"] }\n}\n',
  });
  expect(verdicts).toEqual(['blocked']);
  expect(texts[USER]).toMatch(/\/\/ mine[^]*"\/opt"/);
  expect(texts[ENV]).toBe('SEATBELT_PROFILE=strict-open\n');
});

test('hardening does not hide the API key in ~/.env behind a new file', async () => {
  const { verdicts, texts } = await harden({ ...sandbox(true), '~/.env': 'GEMINI_API_KEY=k\n' });
  expect([verdicts, Object.keys(texts)]).toEqual([['blocked'], ['~/.env']]);
});
