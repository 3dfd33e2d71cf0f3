import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI, runCli } from '../helpers/cli.ts';
import { start } from '../helpers/running.ts';
import { tempMac } from '../helpers/temp.ts';

async function startUi() {
  const ui = start([CLI, 'ui', '--no-open', '--root', tempMac().root]);
  await expect.poll(() => ui.lines).toHaveLength(1);
  const url = new URL(ui.lines[0]);
  const send = (path, headers = {}, body?: unknown) =>
    new Promise<{ status?: number; body: string }>((resolve, reject) => {
      request(url, { path, headers, method: body === undefined ? 'GET' : 'POST' }, (response) => {
        text(response).then((answer) => resolve({ status: response.statusCode, body: answer }), reject);
      })
        .on('error', reject)
        .end(JSON.stringify(body));
    });
  return { url, send, token: { authorization: `Bearer ${url.hash.slice(1)}` } };
}

test('only a request with the token, our Host and our Origin is answered', async () => {
  const { url, send, token } = await startUi();
  const statusWith = async (headers) => (await send('/call', headers, { name: 'refresh', input: null })).status;
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusWith({ ...token, origin: url.origin })).toBe(200);
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${'x'.repeat(32)}` })).toBe(401);
  expect(await statusWith({ ...token, host: `example.com:${url.port}` })).toBe(403);
  expect(await statusWith({ ...token, origin: 'https://example.com' })).toBe(403);
  expect((await send('/pushes')).status).toBe(401);
  expect((await send('/../../package.json', token)).status).toBe(404);
  expect(runCli(['ui', '--sample', '--no-open', '--port', url.port])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('EADDRINUSE'),
  });
});

test('a call that is unknown, misshapen or not for a browser is refused with its cause', async () => {
  const { send, token } = await startUi();
  const messageFor = async (name, input) => JSON.parse((await send('/call', token, { name, input })).body).message;
  expect(await messageFor('constructor', null)).toContain('no such call');
  expect(await messageFor('openPane', { pane: 'https://example.com' })).toContain('pane');
  expect(await messageFor('setPreferences', { acceptances: [] })).toContain('unknown key');
  expect(await messageFor('sample', { type: 'look' })).toContain('not the sample');
  expect(await messageFor('removeApp', { undoHardening: false })).toContain('installed app');
  await messageFor('setPreferences', { gateway: true });
  expect(await messageFor('decideRun', { runId: 'a', approve: true })).toContain('gateway is off');
});
