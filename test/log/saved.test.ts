import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { followSavedLog } from '../../electron/mac/log/saved.ts';
import { tempFolder } from '../helpers/temp.ts';
import { published, record, START } from './lines.ts';
import { listenTo } from './listener.ts';

const MODULE = new URL('../../electron/mac/log/saved.ts', import.meta.url).href;
const newFile = () => path.join(tempFolder(), 'tcc.log');
const line = (client, time = START) => `${record(published(client), time)}\n`;
const follow = (file, since?, pollMs = 20) => listenTo((listener) => followSavedLog(file, listener, pollMs), since);

it('reads from the start and then hears of appends without a poll', async () => {
  const file = newFile();
  writeFileSync(file, line('a'));
  const { clients, statuses } = follow(file, null, 3_600_000);
  await expect.poll(clients).toEqual(['a']);
  appendFileSync(file, line('b'));
  await expect.poll(clients).toEqual(['a', 'b']);
  expect(statuses).toEqual([{ id: 'log', user: null, status: 'ok', detail: null }]);
});

it('waits for the rest of a line, but not for a last line break', async () => {
  const file = newFile();
  const text = published('com.example.app');
  writeFileSync(file, text.slice(0, text.indexOf('.app')));
  const { clients } = follow(file);
  await sleep(100);
  appendFileSync(file, text.slice(text.indexOf('.app')));
  await expect.poll(clients).toEqual(['com.example.app']);
});

it('follows a file that appears, is rewritten, is replaced and goes, repeating nothing', async () => {
  const file = newFile();
  const { clients, status } = follow(file);
  expect(status().status).toBe('absent');
  writeFileSync(file, line('a'));
  await expect.poll(clients).toEqual(['a']);
  writeFileSync(file, line('b') + line('c'));
  await expect.poll(clients).toEqual(['a', 'b', 'c']);
  appendFileSync(file, line('d'));
  writeFileSync(`${file}.new`, line('c') + line('e'));
  renameSync(`${file}.new`, file);
  await expect.poll(clients).toEqual(['a', 'b', 'c', 'd', 'e']);
  await expect.poll(() => status().status).toBe('ok');
  rmSync(file);
  await expect.poll(() => status().status).toBe('absent');
});

it('skips what an earlier run has seen, but nothing that is appended now', async () => {
  const file = newFile();
  writeFileSync(file, `${line('before', START - 1) + line('at') + line('after', START + 1) + published('undated')}\n`);
  const { clients, status } = follow(file, new Date(START).toISOString());
  await expect.poll(status).toBeDefined();
  appendFileSync(file, line('appended', START - 1));
  await expect.poll(clients).toEqual(['at', 'after', 'undated', 'appended']);
});

it("names an error of log's, until records follow it", async () => {
  const file = newFile();
  writeFileSync(file, "log: Must be admin to run 'stream' command\n");
  const { statuses } = follow(file);
  const seen = () => statuses.map(({ status }) => status);
  await expect.poll(seen).toEqual(['denied']);
  appendFileSync(file, line('a'));
  await expect.poll(seen).toEqual(['denied', 'ok']);
});

it('does not call a file of other text a log that is being read', async () => {
  const file = newFile();
  writeFileSync(file, 'Dear diary\n');
  await expect.poll(follow(file).status).toMatchObject({ status: 'error', detail: expect.stringContaining('no line') });
});

it('refuses a link into a protected store', () => {
  const file = newFile();
  const store = path.join(path.dirname(file), 'Library/Messages');
  mkdirSync(store, { recursive: true });
  writeFileSync(path.join(store, 'chat.db'), line('a'));
  symlinkSync(path.join(store, 'chat.db'), file);
  expect(follow(file).status()).toMatchObject({ status: 'error', detail: expect.stringContaining('protected store') });
});

it('follows a named pipe through one writer after another', async () => {
  const file = newFile();
  execFileSync('mkfifo', [file]);
  const { clients, status } = follow(file);
  await expect.poll(status).toMatchObject({ status: 'ok' });
  writeFileSync(file, line('a'));
  await expect.poll(clients).toEqual(['a']);
  writeFileSync(file, line('b'));
  await expect.poll(clients).toEqual(['a', 'b']);
});

function runFollower(file, onStatus, input?) {
  const script = `import { followSavedLog } from '${MODULE}';
    const log = followSavedLog('${file}', { since: null, onEvent: (e) => console.log(e.type), onStatus: ${onStatus} });`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    input,
    encoding: 'utf8',
    timeout: 30_000,
  });
}

it('lets the process exit after stop, though the pipe never had a writer', () => {
  const file = newFile();
  execFileSync('mkfifo', [file]);
  expect(runFollower(file, '() => log.stop()').status).toBe(0);
});

it('follows standard input, and says when it closes', () => {
  const { status, stdout } = runFollower('/dev/stdin', '({ status }) => console.log(status)', line('a'));
  expect(status).toBe(0);
  expect(stdout).toMatch(/change\n(ok\n)?absent\n$/);
});
