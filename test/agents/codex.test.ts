import { expect, test } from 'vitest';
import { CODEX_CASES, HARDENED, REQUIRED_DENY, USER } from './codex-cases.ts';
import { macWith, messagesWhenLaunched, PROJECT, surveyed } from './judged.ts';

const READ_ONLY = 'sandbox_mode = "read-only"\n';

test.each(CODEX_CASES)('%s', async (_, files, sandbox, messages) => {
  expect(await surveyed('codex', macWith(files))).toMatchObject({ sandbox, reads: { messages } });
});

test.each([
  ['exec fix the tests', 'blocked'],
  ['-s read-only', 'open'],
  ['--sandbox=workspace-write fix it', 'open'],
  ['--yolo', 'open'],
  ['-sdanger-full-access', 'open'],
  ['-csandbox_mode=read-only', 'open'],
  ['-ploose', 'open'],
  ['-c sandbox_mode=read-only fix it', 'open'],
  ['-c default_permissions=":workspace"', 'open'],
  ['-c permissions.own.filesystem.~/Library/Messages=read', 'open'],
  ['-c model=big', 'blocked'],
  ['--profile loose', 'open'],
  ['--profile absent', 'blocked'],
  ['-C ../loose', 'open'],
  ['fix a -- b --yolo', 'open'],
])('a deny profile started with %s is %s', async (args, verdict) => {
  const files = {
    [USER]: HARDENED,
    '~/.codex/loose.config.toml': READ_ONLY,
    '~/code/loose/.codex/config.toml': READ_ONLY,
  };
  expect(await messagesWhenLaunched('codex', files, args)).toBe(verdict);
});

test('requirements hold against flags', async () => {
  const files = { '/etc/codex/requirements.toml': REQUIRED_DENY };
  expect(await messagesWhenLaunched('codex', files, '-s danger-full-access')).toBe('blocked');
  expect(await messagesWhenLaunched('codex', files, '--yolo')).toBe('unknown');
});

test("a repository's mode drops the profile in its subfolders too, unless it is untrusted", async () => {
  const files = { [`${PROJECT}/.git/HEAD`]: '', [`${PROJECT}/.codex/config.toml`]: READ_ONLY };
  const untrusted = `${HARDENED}[projects."${PROJECT}"]\ntrust_level = "untrusted"`;
  expect(await messagesWhenLaunched('codex', { ...files, [USER]: HARDENED }, '', `${PROJECT}/src`)).toBe('open');
  expect(await messagesWhenLaunched('codex', { ...files, [USER]: untrusted }, '', `${PROJECT}/src`)).toBe('blocked');
});

test.each([
  [{ [USER]: HARDENED }, []],
  [{ [USER]: READ_ONLY + HARDENED }, ['conflicting-settings']],
  [{ [USER]: HARDENED.replace(/^.*/, READ_ONLY) }, ['dead-rule']],
  [{ [USER]: READ_ONLY + REQUIRED_DENY }, ['dead-rule']],
  [{ [USER]: '[tui]\ndefault_permissions = "own"' }, ['dead-rule']],
  [{ [USER]: '[sandbox_workspace_write]\nnetwork_access = true' }, ['data-input-and-way-out']],
  [
    { [USER]: 'sandbox_mode = "danger-full-access"\napproval_policy = "never"' },
    ['layer-switched-off', 'bypass-mode', 'data-input-and-way-out'],
  ],
  [{ [USER]: 'notify = ["say"]\n[mcp_servers.a]\ncommand = "a"' }, ['unsandboxed-mcp-server', 'unsandboxed-hook']],
  [{ [USER]: '[mcp_servers.a]\ncommand = "a"\nenabled = false' }, []],
  [{ '~/.codex/rules/default.rules': 'prefix_rule(pattern=["uv", "run"], decision="allow")\n' }, ['runner-allowed']],
  [{ '/etc/codex/requirements.toml': REQUIRED_DENY.replace('~', '$HOME') }, ['dead-rule', 'no-mcp-allowlist']],
])('%j gives %j', async (files, rules) => {
  expect((await surveyed('codex', macWith(files))).rules).toEqual(rules);
});
