import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { PREDICATE, showArguments, streamArguments } from '../../electron/mac/log/command.ts';
import { followLiveLog } from '../../electron/mac/log/live.ts';
import { standIn } from '../helpers/stand-in.ts';
import { tempFolder } from '../helpers/temp.ts';
import { check, prompting, published, record } from './lines.ts';
import { listenTo } from './listener.ts';

const QUICK = { firstRetryMs: 10, lastRetryMs: 50, pollMs: 50, lagMs: 0 };

/**
 * A `log` whose `show` prints the file `stored` and whose `stream` prints what is added to the file `streamed`.
 * Each run first evaluates the file named after its verb, so a test can make it hang or fail.
 */
function fakeLog() {
  const folder = tempFolder();
  const at = (name) => path.join(folder, name);
  for (const name of ['runs', 'stored', 'streamed', 'show', 'stream']) writeFileSync(at(name), '');
  const tool = standIn(`
    const fs = require('fs');
    const read = (name) => fs.readFileSync(${JSON.stringify(folder)} + '/' + name, 'utf8');
    const args = process.argv.slice(2);
    let sent = read('streamed').length;
    const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);
    const fault = read(args[0]);
    fs.appendFileSync(${JSON.stringify(at('runs'))}, JSON.stringify({ pid: process.pid, args, env: process.env }) + '\\n');
    eval(fault);
    console.log('Filtering the log data using "' + args.at(-1) + '"');
    if (args[0] === 'show') process.stdout.write(read('stored') + '{"count":1,"finished":1}\\n');
    else setInterval(() => { const text = read('streamed'); process.stdout.write(text.slice(sent)); sent = text.length; }, 10);
    process.on('SIGUSR2', () => process.exit(0));
  `);
  const add = (name) => (lines) => appendFileSync(at(name), `${lines.join('\n')}\n`);
  const runs = (verb) =>
    readFileSync(at('runs'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ args }) => args[0] === verb);
  return {
    tool,
    runs,
    store: add('stored'),
    stream: add('streamed'),
    fault: (verb, script) => writeFileSync(at(verb), script),
    follow: (timing = {}, since = null) =>
      listenTo((listener) => followLiveLog(tool, listener, { ...QUICK, ...timing }), since),
  };
}

const event = (client, time = Date.now(), fields = {}) => record(published(client), time, fields);
const isOk = ({ status }) => expect.poll(status).toMatchObject({ status: 'ok', detail: null });

function isRunning({ pid }) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}

it("streams with a clean environment, and believes only tccd's own records", async () => {
  const log = fakeLog();
  const seen = log.follow();
  await isOk(seen);
  log.stream([
    event('forged', Date.now(), { processImagePath: '/tmp/tccd' }),
    event('unproven', Date.now(), { processImagePath: undefined }),
    published('text'),
    ...check('1.1').map((text) => record(text, Date.now())),
    event('real'),
  ]);
  await expect.poll(seen.clients).toEqual(['real']);
  expect(seen.requests()).toMatchObject([{ result: 'allowed' }]);
  expect(log.runs('stream')).toMatchObject([{ args: streamArguments() }]);
  expect(log.runs('stream')[0].env).not.toHaveProperty('HOME');
  seen.follower.stop();
  await expect.poll(() => log.runs('stream').some(isRunning)).toBe(false);
});

it('asks for the stored log in the form that log reads', () => {
  const args = showArguments(new Date('2026-03-01T10:00:05.678Z')).join(' ');
  expect(args).toContain('--start 2026-03-01 10:00:05+0000');
  expect(args).toContain(`--predicate ${PREDICATE}`);
});

it('backfills from the last run, without its last event, whose time differs a little', async () => {
  const log = fakeLog();
  const since = Date.now() - 3_600_000;
  log.store([event('old', since - 5000), event('last', since + 3), event('new', since + 5000)]);
  await expect.poll(log.follow({}, new Date(since).toISOString()).clients).toEqual(['new']);
  const { args } = log.runs('show')[0];
  expect(Date.parse(args[args.indexOf('--start') + 1])).toBeLessThan(since);
});

it('says that the stream died, restarts it, and fills the gap once', async () => {
  const log = fakeLog();
  const seen = log.follow();
  await isOk(seen);
  await sleep(5);
  const now = Date.now();
  log.stream([event('before', now)]);
  await expect.poll(seen.clients).toEqual(['before']);
  log.store([event('before', now + 3, { machTimestamp: now }), event('gap', now)]);
  process.kill(log.runs('stream')[0].pid, 'SIGKILL');
  await expect.poll(() => seen.statuses.map(({ detail }) => detail)).toEqual([null, '`log` stopped (SIGKILL)', null]);
  await expect.poll(seen.clients).toEqual(['before', 'gap']);
});

it('takes a check that the stream saw only the end of from the backfill', async () => {
  const log = fakeLog();
  const seen = log.follow();
  await isOk(seen);
  const lines = check('1.1').map((text) => record(text, Date.now() + 1));
  log.stream([lines[3], event('a')]);
  await expect.poll(seen.clients).toEqual(['a']);
  log.store(lines);
  seen.follower.resume();
  await expect.poll(seen.requests).toMatchObject([{ subject: 'com.apple.Terminal', result: 'allowed' }]);
});

it('carries on unnoticed, open dialog and all, when the stream reaches its timeout', async () => {
  const log = fakeLog();
  const seen = log.follow({ steadyMs: 0 });
  await isOk(seen);
  log.stream([record(prompting('1.1')), event('a')]);
  await expect.poll(seen.clients).toEqual(['a']);
  process.kill(log.runs('stream')[0].pid, 'SIGUSR2');
  await expect.poll(() => log.runs('stream').length).toBe(2);
  log.stream([record(check('1.1')[3])]);
  await expect.poll(seen.requests).toMatchObject([{ service: 'kTCCServiceCamera', result: 'allowed' }]);
  expect(seen.statuses).toHaveLength(1);
});

it('names a stream that never speaks, polls meanwhile, and recovers', async () => {
  const log = fakeLog();
  log.fault('stream', 'hang()');
  const seen = log.follow({ bannerMs: 1500 });
  await expect.poll(seen.status).toMatchObject({ status: 'error', detail: expect.stringContaining('stalled') });
  log.store([event('polled')]);
  await expect.poll(seen.clients).toEqual(['polled']);
  log.fault('stream', '');
  await isOk(seen);
  expect(isRunning(log.runs('stream')[0])).toBe(false);
});

it('names a stream that stops delivering, replaces it, and recovers', async () => {
  const log = fakeLog();
  const seen = log.follow({ checkMs: 300 });
  await isOk(seen);
  await sleep(5);
  log.store([event('missed')]);
  await expect.poll(() => seen.statuses[1]?.detail).toContain('stalled');
  await expect.poll(() => log.runs('stream').length).toBe(2);
  log.stream([event('heard')]);
  await isOk(seen);
  await expect.poll(seen.clients).toEqual(['missed', 'heard']);
});

it.each([
  ['a standard account', 'process.exit(77)', 'denied', 'administrator'],
  ['a fall back to text', 'console.log("Timestamp  Thread  Type"); hang()', 'absent', '10.15'],
  ['macOS 10.14', 'console.error("log: Invalid style: ndjson"); process.exit(64)', 'absent', '10.15'],
])('stops trying on %s, until it is resumed', async (_name, script, status, cause) => {
  const log = fakeLog();
  log.fault('stream', script);
  const seen = log.follow();
  await expect.poll(seen.status).toMatchObject({ status, detail: expect.stringContaining(cause) });
  await sleep(300);
  expect([log.runs('stream').length, log.runs('show').length]).toEqual([1, 0]);
  log.fault('stream', '');
  seen.follower.resume();
  await isOk(seen);
});

it('names a log that cannot start', async () => {
  const { status } = listenTo((listener) => followLiveLog(path.join(tempFolder(), 'log'), listener));
  await expect.poll(status).toMatchObject({ status: 'error', detail: '`log` could not start (ENOENT)' });
});

it('runs one backfill at a time, and shows the gap that a hung one leaves', async () => {
  const log = fakeLog();
  log.fault('show', 'hang()');
  const seen = log.follow({ showMs: 2000 });
  await expect.poll(() => log.runs('show').length).toBe(1);
  seen.follower.resume();
  await expect.poll(() => log.runs('show').length).toBe(2);
  await expect.poll(() => isRunning(log.runs('show')[0])).toBe(false);
  expect(seen.status()).toMatchObject({ status: 'ok', detail: expect.stringContaining('may be missing') });
});

it('loses and repeats no change in a flood of checks', async () => {
  const log = fakeLog();
  const seen = log.follow();
  await isOk(seen);
  const now = Date.now() + 1;
  const flood = Array.from({ length: 11_000 }, (_, n) => {
    const [context, , , result] = check(`1.${n}`);
    return [record(context, now + n), record(result, now + n)];
  }).flat();
  log.stream([event('first', now), 'x'.repeat(2 ** 21), ...flood, event('last', now)]);
  await expect.poll(seen.clients).toEqual(['first', 'last']);
  log.store([event('first', now), ...flood, event('dropped', now)]);
  seen.follower.resume();
  await expect.poll(seen.clients).toEqual(['first', 'last', 'dropped']);
  expect(seen.requests()).toHaveLength(11_000);
});

it('takes its child with it when the process exits', async () => {
  const log = fakeLog();
  const script = `import { followLiveLog } from '${new URL('../../electron/mac/log/live.ts', import.meta.url).href}';
    followLiveLog('${log.tool}', { since: null, onEvent() {}, onStatus: () => process.exit() });`;
  log.fault('stream', 'console.log("Filtering"); hang()');
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', script]).status).toBe(0);
  await expect.poll(() => log.runs('stream').map(isRunning)).toEqual([false]);
});
