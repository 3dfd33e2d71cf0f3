import { describe, expect, test } from 'vitest';
import { PROJECT } from '../judged.ts';
import { agentUnderTest, MESSAGES } from './helpers.ts';

describe('Cursor', () => {
  const { judge, harden } = agentUnderTest('cursor');
  const [POLICY, CLI] = ['~/.cursor/sandbox.json', '~/.cursor/cli-config.json'];
  const denying = (rule) => ({ [CLI]: { permissions: { deny: [rule] }, sandbox: { mode: 'disabled' } } });
  const APP = { '/Applications/Cursor.app/Contents/Info.plist': '' };
  const CONFINED = { sandbox: { mode: 'enabled', readBoundary: 'workspace' } };

  test.each([
    ['the editor with no policy', APP, 'unknown open', []],
    [
      'no sandbox',
      { [POLICY]: { type: 'insecure_none', readBoundary: 'workspace' } },
      'off open',
      ['layer-switched-off'],
    ],
    ['read-only', { [POLICY]: { type: 'workspace_readonly' } }, 'on open', []],
    ['an invented key', { [POLICY]: { denyRead: [MESSAGES] } }, 'on open', ['dead-rule']],
    ['the read boundary', { [POLICY]: { readBoundary: 'workspace' } }, 'on partial', []],
    ['a widened boundary', { [POLICY]: { readBoundary: 'workspace', additionalReadPaths: ['~'] } }, 'on open', []],
    ['an absolute rule', denying(`Read(${MESSAGES}/**)`), 'off partial', []],
    ['a relative rule', denying('Read(**/Library/Messages/**)'), 'off open', ['dead-rule']],
    ['a command rule', denying('Shell(sqlite3)'), 'off open', []],
    ['a rule that the editor ignores', { ...APP, ...denying(`Read(${MESSAGES}/**)`) }, 'off open', []],
    ['all that it has', { [CLI]: { ...CONFINED, permissions: { deny: [`Read(${MESSAGES}/**)`] } } }, 'on partial', []],
    ['a comment', { [CLI]: '{ // no\n}' }, 'unknown unknown', ['config-unusable']],
    [
      'a runner',
      { [CLI]: { permissions: { allow: ['Shell(python3)', 'Shell(ls)'] } } },
      'off open',
      ['runner-allowed'],
    ],
    [
      'no approvals',
      { [CLI]: { ...CONFINED, approvalMode: 'unrestricted' } },
      'off open',
      ['bypass-mode', 'data-input-and-way-out'],
    ],
    [
      'a server',
      { '~/.cursor/mcp.json': { mcpServers: { a: { command: 'x' } } } },
      'unknown open',
      ['unsandboxed-mcp-server'],
    ],
  ])('%s', async (_, files, verdict, rules) => {
    expect(await judge(files)).toMatchObject({ verdict, rules });
  });

  test.each([
    ['--sandbox disabled', PROJECT, {}, 'off open'],
    ['--yolo', PROJECT, {}, 'off open'],
    ['', '/Users/alex', {}, 'on open'],
    ['', PROJECT, { [`${PROJECT}/.cursor/sandbox.json`]: { readBoundary: 'system' } }, 'on open'],
  ])('started with %j in %s and %j', async (args, cwd, files, verdict) => {
    expect((await judge({ [CLI]: CONFINED, ...files }, args, cwd)).verdict).toBe(verdict);
  });

  test.each([
    APP,
    { [POLICY]: { type: 'insecure_none' } },
    { ...APP, ...denying('Shell(rm)') },
    { '~/.local/share/cursor-agent/x': '' },
  ])('hardening %j stops at partial and says why', async (files) => {
    const { verdicts, limits } = await harden(files);
    expect(verdicts).toEqual(['partial']);
    expect(limits[0]).toContain('after review');
  });
});

describe('VS Code', () => {
  const { judge, harden } = agentUnderTest('vscode');
  const FOLDER = '~/Library/Application Support/Code/User';
  const USER = `${FOLDER}/settings.json`;
  const [ENABLED, PATHS] = ['chat.agent.sandbox.enabled', 'chat.agent.sandbox.fileSystem.userConfiguredPaths'];
  const DENIED = { [ENABLED]: 'on', [PATHS]: { deniedPaths: [MESSAGES] } };

  test.each([
    ['a denied path', DENIED, 'on partial', []],
    ['no retry either', { ...DENIED, 'chat.agent.sandbox.allowUnsandboxedCommands': false }, 'on partial', []],
    ['a wholly dotted key', { [ENABLED]: 'on', [`${PATHS}.deniedPaths`]: [MESSAGES] }, 'on partial', []],
    ['"off"', { ...DENIED, [ENABLED]: 'off' }, 'off open', ['dead-rule']],
    ['true', { [ENABLED]: true }, 'off open', ['dead-rule']],
    [
      'the older list',
      { [ENABLED]: 'on', 'chat.agent.sandbox.fileSystem.mac': { denyRead: [MESSAGES] } },
      'on open',
      ['dead-rule'],
    ],
    ['auto-approval', { 'chat.tools.global.autoApprove': true }, 'off open', ['bypass-mode', 'data-input-and-way-out']],
    [
      'command rules',
      { 'chat.tools.terminal.autoApprove': { npx: true, bash: false, '/.*/': true } },
      'off open',
      ['runner-allowed', 'whole-tool-allowed'],
    ],
  ])('%s', async (_, settings, verdict, rules) => {
    expect(await judge({ [USER]: settings })).toMatchObject({ verdict, rules });
  });

  test('a project or another profile can switch the sandbox off', async () => {
    const project = { [USER]: DENIED, [`${PROJECT}/.vscode/settings.json`]: { [ENABLED]: 'off' } };
    expect((await judge(project, '', PROJECT)).verdict).toBe('off open');
    expect((await judge({ [USER]: DENIED, [`${FOLDER}/profiles/a1/settings.json`]: {} })).verdict).toBe('off open');
  });

  test('servers are outside the sandbox only while it is off', async () => {
    const servers = { [`${FOLDER}/mcp.json`]: { servers: { files: { command: 'npx' } } } };
    expect((await judge(servers)).rules).toEqual(['unsandboxed-mcp-server']);
    expect((await judge({ ...servers, [USER]: DENIED })).rules).toEqual([]);
  });

  test('hardening keeps comments and stops at partial', async () => {
    const { verdicts, texts } = await harden({ [USER]: '{\n  // mine\n  "editor.tabSize": 2,\n}\n' });
    expect(verdicts).toEqual(['partial']);
    expect(texts[USER]).toMatch(/\/\/ mine[^]*"chat.agent.sandbox.enabled": "on"/);
  });
});

test('hardening Cursor drops an added path that would widen the boundary to Messages', async () => {
  const policy = { additionalReadonlyPaths: ['/Users/alex/Library', '/opt/sdk'] };
  const { after, texts } = await agentUnderTest('cursor').harden({ '~/.cursor/sandbox.json': policy });
  expect(after.messages).toBe('partial');
  expect(JSON.parse(texts['~/.cursor/sandbox.json']).additionalReadonlyPaths).toEqual(['/opt/sdk']);
});
