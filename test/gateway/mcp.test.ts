import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../helpers/cli.ts';
import { setUp } from './setup.ts';

const TOO_LARGE = 'The request is larger than 16 KB.';

async function start() {
  const { approvedRun, audit } = await setUp();
  const { socket, token } = await approvedRun();
  const refusals = async () => (await audit()).filter(({ event }) => event === 'refused').map(({ cause }) => cause);
  return { env: { GRANTWATCH_SOCKET: socket, GRANTWATCH_TOKEN: token }, refusals };
}

test('a call that the SDK would turn away is refused with its cause and audited, and the next one works', async () => {
  const { env, refusals } = await start();
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env }));
  onTestFinished(() => client.close());
  const search = (input) => client.callTool({ name: 'search_messages', arguments: input });

  await expect(search({ query: 'x'.repeat(11 * 2 ** 20), id: 77 })).rejects.toThrow(`Refused: ${TOO_LARGE}`);
  await expect(search('boiler')).rejects.toThrow(/Refused: .*expected object/);
  expect((await search({ query: 'boiler' })).content[0].text).toContain('The boiler service is due');
  expect(await refusals()).toEqual([TOO_LARGE, expect.stringContaining('expected object')]);
});

test('an oversized request is answered under its own id, wherever a client puts that', async () => {
  const { env, refusals } = await start();
  const server = spawn(process.execPath, [CLI, 'mcp'], { env });
  onTestFinished(() => void server.kill());
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const params = `"params": {"id": 8, "name": "${'x'.repeat(2 ** 21)}", "arguments": {"a": 1, "id": 9}}`;
  for (const [line, id] of [
    [`{"jsonrpc": "2.0", "id": "a-1", "method": "tools/call", ${params}}`, 'a-1'],
    [`{"method":"tools/call",${params},"id":0,"jsonrpc":"2.0"}\r`, 0],
    [`{${params}}`, undefined],
  ]) {
    server.stdin.write(`${line}\n`);
    const reply = JSON.parse((await replies.next()).value);
    expect([reply.id, reply.error.message]).toEqual([id, `Refused: ${TOO_LARGE}`]);
  }
  expect(await refusals()).toHaveLength(3);
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
});
