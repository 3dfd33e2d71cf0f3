import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { probePlaces } from '../../electron/mac/probe.ts';
import { CLI, runCli, runCliJson } from '../helpers/cli.ts';
import { addLink } from '../helpers/fake-app.ts';
import { HOME } from '../helpers/fake-mac.ts';
import { tempMac } from '../helpers/temp.ts';

const TCC_FOLDER = '/Library/Application Support/com.apple.TCC';
const macWithData = () =>
  tempMac()
    .write('~/Library/Messages/chat.db', 'see you at eight')
    .write('~/Library/Mail/V10/private-name.emlx', 'hello');

function bareMac() {
  const mac = tempMac();
  fs.rmSync(mac.local(TCC_FOLDER), { recursive: true });
  return mac;
}

test('exits 1 for a readable store, names the holder and prints nothing from inside', () => {
  const mac = macWithData().write(
    '/ps',
    `50 1 501 /Applications/Ghostty.app/Contents/MacOS/ghostty\n${process.pid} 50 501 -zsh\n`,
  );
  const { status, stdout } = runCli(['probe', '--root', mac.root, '--ps', mac.local('/ps')]);
  expect(status).toBe(1);
  expect(stdout).toContain(
    'can read Messages, Mail and Privacy database through Ghostty (com.mitchellh.ghostty), judging by',
  );
  expect(stdout).not.toMatch(/eight|hello|private-name/);
});

test('exits 3 when there is nothing to try, or a place cannot be tried', () => {
  const mac = bareMac();
  expect(runCliJson(['probe', '--root', mac.root])).toMatchObject({
    status: 3,
    json: { access: 'unknown', holder: null },
  });
  addLink(mac, '~/Library/Messages', `${HOME}/Library/Messages`);
  const { status, json } = runCliJson(['probe', '--root', mac.root]);
  expect([status, json.places[0].result]).toEqual([3, 'error']);
});

test('does not wait on a FIFO', () => {
  const mac = bareMac();
  fs.mkdirSync(mac.local('~/Library/Messages'), { recursive: true });
  spawnSync('mkfifo', [mac.local('~/Library/Messages/chat.db')]);
  expect(runCli(['probe', '--root', mac.root]).status).toBe(1);
});

test('in a real sandbox, exits 0 only once every store is hidden', ({ skip }) => {
  skip(spawnSync('bwrap', ['--ro-bind', '/', '/', 'true']).status !== 0, 'bubblewrap cannot run here');
  const mac = macWithData();
  const hiding = (...folders: string[]) => {
    const masks = folders.flatMap((folder) => ['--tmpfs', mac.local(folder)]);
    const command = [process.execPath, CLI, 'probe', '--root', mac.root, '--format', 'json'];
    const { status, stdout } = spawnSync('bwrap', ['--ro-bind', '/', '/', '--dev', '/dev', ...masks, ...command], {
      encoding: 'utf8',
    });
    return { status, messages: JSON.parse(stdout).places[0] };
  };
  expect(hiding('~/Library/Messages')).toMatchObject({
    status: 1,
    messages: { result: 'refused', refusedBy: 'sandbox' },
  });
  expect(hiding('~/Library/Messages', '~/Library/Mail', TCC_FOLDER).status).toBe(0);
  expect(hiding('~/Library', TCC_FOLDER).status).toBe(0);
});

describe('where the system calls answer "operation not permitted", as on macOS', () => {
  afterEach(() => vi.restoreAllMocks());

  async function probeRefusing(
    calls: readonly ('openSync' | 'readdirSync' | 'lstatSync')[],
    where: RegExp,
    sandboxed: boolean | null,
  ) {
    const mac = await macWithData().write('~/Library/Calendars/a', 'x').open();
    for (const call of calls) {
      const real = fs[call] as (...args: unknown[]) => never;
      vi.spyOn(fs, call).mockImplementation((...args: unknown[]) => {
        if (where.test(String(args[0]))) throw Object.assign(new Error('refused'), { code: 'EPERM' });
        return real(...args);
      });
    }
    return Object.fromEntries(
      probePlaces(mac, sandboxed).map(({ place, result, refusedBy }) => [place, refusedBy ?? result]),
    );
  }
  const [READS, ALL] = [
    ['openSync', 'readdirSync'],
    ['openSync', 'readdirSync', 'lstatSync'],
  ] as const;
  const STORES = /Messages|Mail\b|TCC/;

  test.each([
    [
      'outside any sandbox it is macOS, and nothing that would prompt is tried',
      READS,
      STORES,
      false,
      { Messages: 'tcc', Calendars: 'not-tried' },
    ],
    ['while other stores open it is a sandbox', READS, /Messages/, null, { Messages: 'sandbox', Mail: 'readable' }],
    [
      'in a sandbox that hides the files too it is the sandbox',
      ALL,
      STORES,
      true,
      { Messages: 'sandbox', Calendars: 'readable' },
    ],
    ['in a sandbox that does not, it could be either', READS, STORES, true, { Messages: 'unknown' }],
    [
      'a file that opens by name is readable though its folder does not list',
      ['readdirSync'],
      STORES,
      true,
      { Messages: 'readable' },
    ],
  ] as const)('%s', async (_name, calls, where, sandboxed, expected) => {
    expect(await probeRefusing(calls, where, sandboxed)).toMatchObject(expected);
  });
});
