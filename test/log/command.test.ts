import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { runCli, runCliJson } from '../helpers/cli.ts';
import { tempFolder } from '../helpers/temp.ts';
import { CAT, check, prompting, published, record } from './lines.ts';

const FIXTURES = path.join(import.meta.dirname, '../fixtures/log');

it.each(readdirSync(FIXTURES).filter((name) => name.endsWith('.log')))('reads %s', (name) => {
  const file = path.join(FIXTURES, name);
  const { requests, changes } = JSON.parse(readFileSync(file.replace(/log$/, 'expected.json'), 'utf8'));
  expect(runCliJson(['log', file])).toMatchObject({ status: 0, json: { requests, changes, linesNotUnderstood: 0 } });
});

it('calls out borrowed access, keeps names printable and counts what it did not understand', () => {
  const actor = { ...CAT, path: '/tmp/\u001b[2Jx' };
  const lines = [...check('1.1', { actor }), ...check('1.2', { actor }), ...check('1.3', { authValue: 0 })];
  const { status, stdout, stderr } = runCli(['log', '-'], {
    input: `${lines.map((text) => record(text)).join('\n')}\nwhat?`,
  });
  expect([status, stderr]).toEqual([0, '1 line not understood.\n']);
  expect(stdout).toMatch(/Borrowed Full Disk Access.*\n.*\n\S+ +2 +com.apple.Terminal +\/tmp\/\\u001b\[2Jx\n/);
  expect(stdout).toMatch(/1 +denied +com.apple.Terminal +\/bin\/cat/);
});

it('keeps the order of first lines when dialogs stay open across many checks', () => {
  const many = (from) =>
    Array.from({ length: 6000 }, (_, n) => [
      ...check(`1.${from + n}`, { actor: { ...CAT, path: '/bin/日本', pid: from + n } }),
      published(`app.${from + n}`),
    ]).flat();
  const lines = [prompting('2.1'), ...many(0), prompting('2.2'), ...many(6000), check('2.1')[3]];
  const temporary = tempFolder();
  const { stdout } = runCli(['log', '-', '--format', 'json'], { input: lines.join('\n'), env: { TMPDIR: temporary } });
  const { requests, changes } = JSON.parse(stdout);
  const numbers = Array.from({ length: 12_000 }, (_, n) => n);
  expect(requests.map((request) => request.accessing?.pid ?? request.result)).toEqual([
    'allowed',
    ...numbers.toSpliced(6000, 0, null),
  ]);
  expect(changes.map((change) => change.client)).toEqual(numbers.map((n) => `app.${n}`));
  expect(readdirSync(temporary)).toEqual([]);
});

it.each([
  ['missing.log', () => {}, 'does not exist'],
  ['folder', mkdirSync, 'is a folder'],
  ['system_logs.logarchive', mkdirSync, 'log show --archive'],
  ['packed.gz', (file) => writeFileSync(file, gzipSync('a log')), 'is not UTF-8 text'],
  ['letter.txt', (file) => writeFileSync(file, 'Dear secret\n'), 'has no line of a macOS log'],
  ['other.json', (file) => writeFileSync(file, '{"secret":1}\n'), 'has no line of a macOS log'],
  ['refused.log', (file) => writeFileSync(file, "log: Must be admin to run 'stream' command\n"), 'administrator'],
  ['zsh.log', (file) => writeFileSync(file, 'zsh:log:1: too many arguments\n'), 'type /usr/bin/log'],
])('refuses %s', (name, make, cause) => {
  const file = path.join(tempFolder(), name);
  make(file);
  const { status, stdout, stderr } = runCli(['log', file, '--format', 'json']);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('secret');
});
