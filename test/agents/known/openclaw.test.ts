import { expect, test } from 'vitest';
import { agentUnderTest, MESSAGES } from './helpers.ts';

const { judge, harden } = agentUnderTest('openclaw');
const CONFIG = '~/.openclaw/openclaw.json';
const config = (sandbox = {}, rest = {}, agents = {}) => ({
  [CONFIG]: { agents: { defaults: { sandbox: { mode: 'all', ...sandbox } }, ...agents }, ...rest },
});
const elevated = (keys) => ({ tools: { elevated: keys } });
const SENDERS = { allowFrom: { discord: ['1'] } };
const INCLUDED = {
  [CONFIG]: '{ agents: { $include: ["./a.json5", "./b.json5"] } }',
  '~/.openclaw/a.json5': '{ defaults: { sandbox: { mode: "off" } } }',
  '~/.openclaw/b.json5': '{ defaults: { sandbox: { mode: "all" } } }',
};

const FIXABLE: [string, object, string][] = [
  ['the default', { [CONFIG]: '{}' }, 'off open'],
  ['non-main', config({ mode: 'non-main' }), 'off open'],
  ['all', config(), 'on blocked'],
  ['one agent opts out', config({}, {}, { entries: { main: {}, ops: { sandbox: { mode: 'off' } } } }), 'off open'],
  ['the older list', config({}, {}, { list: [{ id: 'ops', sandbox: { mode: 'off' } }] }), 'off open'],
  [
    'the main agent opts in',
    config({ mode: 'off' }, {}, { entries: { main: { sandbox: { mode: 'all' } } } }),
    'on blocked',
  ],
  ['elevated with senders', config({}, elevated({ enabled: true, ...SENDERS })), 'on partial'],
  ['elevated with no sender', config({}, elevated({ enabled: true })), 'on blocked'],
  ['elevated off', config({}, elevated({ enabled: false, ...SENDERS })), 'on blocked'],
  ['commands on the gateway', config({}, { tools: { exec: { host: 'gateway' } } }), 'on partial'],
  [
    "one agent's commands on a node",
    config({}, {}, { entries: { ops: { tools: { exec: { host: 'node' } } } } }),
    'on partial',
  ],
  ['a bind', config({ docker: { binds: [`${MESSAGES}:/m:ro`, '/opt:/o:ro'] } }), 'on open'],
  ['workspaceOnly', { [CONFIG]: { tools: { fs: { workspaceOnly: true } } } }, 'off partial'],
  ['includes', INCLUDED, 'on blocked'],
  ['an included opt-out', { ...INCLUDED, '~/.openclaw/b.json5': '{}' }, 'off open'],
];

test.each([
  ...FIXABLE,
  [
    'the home as its workspace',
    config({ workspaceAccess: 'ro' }, {}, { entries: { main: { workspace: '~' } } }),
    'on open',
  ],
  ['an unknown backend', config({ backend: 'other' }), 'on partial'],
  ['an unknown key', config({ denyRead: [MESSAGES] }), 'unknown unknown'],
  ['a misplaced key', { [CONFIG]: { sandbox: { mode: 'all' } } }, 'unknown unknown'],
  ['an unknown mode', config({ mode: 'on' }), 'unknown unknown'],
  ['a missing include', { [CONFIG]: { $include: './none.json5' } }, 'unknown unknown'],
  ['an include of itself', { [CONFIG]: { $include: './openclaw.json' } }, 'unknown unknown'],
  ['an include outside', { [CONFIG]: { $include: '../a.json5' }, '~/a.json5': {} }, 'unknown unknown'],
  ['a moved config', { ...config(), '~/.zshrc': 'export OPENCLAW_STATE_DIR=~/claw' }, 'off open'],
])('%s', async (_, files, verdict) => {
  expect((await judge(files)).verdict).toBe(verdict);
});

test.each(FIXABLE)('hardening blocks everything after %s', async (_, files) => {
  expect((await harden(files)).verdicts).toEqual(['blocked']);
});

test('a reason names the included file', async () => {
  expect((await judge(INCLUDED)).reasons).toMatchObject([
    { file: '/Users/alex/.openclaw/b.json5', key: 'agents.defaults.sandbox.mode' },
  ]);
});

test('the iMessage channel is outside the sandbox', async () => {
  const channel = (enabled) => config({}, { channels: { imessage: { enabled } } });
  expect(await judge(channel(true))).toMatchObject({
    reads: { messages: 'partial', mail: 'blocked' },
    rules: ['needs-messages'],
  });
  expect(await judge(channel(false))).toMatchObject({ verdict: 'on blocked', rules: [] });
});

test('commands on the host with no approval are a bypass', async () => {
  expect((await judge({ [CONFIG]: {} })).rules).toContain('bypass-mode');
  expect((await judge({ [CONFIG]: { tools: { exec: { mode: 'ask' } } } })).rules).toEqual([]);
});

test('hardening keeps JSON5 as it was written', async () => {
  const text = "// mine\n{\n  agents: { defaults: { sandbox: { mode: 'non-main' } } }, // why\n}\n";
  expect((await harden({ [CONFIG]: text })).texts[CONFIG]?.replace('"all"', "'all'")).toBe(
    text.replace('non-main', 'all'),
  );
});
