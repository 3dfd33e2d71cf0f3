import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { writeMessages } from '../../electron/sample/personal-data.ts';
import { startGateway } from '../../electron/gateway/service.ts';
import { findMessages } from '../../electron/gateway/sources/messages.ts';
import { folderMac } from '../../electron/mac/folder-mac.ts';
import { openSqlite } from '../../electron/mac/sqlite.ts';
import { CLI } from '../helpers/cli.ts';
import { ms, percentile, seeded, times, type Bench, type Result } from './harness.ts';

const CONTACTS = Array.from(
  { length: 200 },
  (_, index) => `+1${202 + Math.floor(index / 100)}55501${String(index % 100).padStart(2, '0')}`,
);
const WORDS = 'the boiler train parcel is on Tuesday at ten thanks see you later café running late'.split(' ');
const WARM_UP = 100;
const CALLS = 500;
const TARGET_MS = 5;

function* messages(count: number, random: () => number) {
  const pick = (items: string[], skew = 1) => items[Math.floor(random() ** skew * items.length)];
  for (let index = 0; index < count; index++) {
    const text = Array.from({ length: 3 + random() * 15 }, () => pick(WORDS)).join(' ');
    // As in life, a few contacts have most of the messages.
    yield { contact: pick(CONTACTS, 2), at: Date.UTC(2020, 0) + index * 400_000, text, fromMe: random() < 0.5 };
  }
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The whole way: the official client, `grantwatch mcp` in the real sandbox, `run`, the app and its audit. */
async function measure(root: string, count: number, seed: number): Promise<Result[]> {
  const random = seeded(seed);
  const home = path.join(root, 'Users/alex');
  writeMessages(home, messages(count, random));
  const manifest = path.join(root, 'manifest.json');
  writeFileSync(manifest, JSON.stringify({ agent: 'bench', purpose: 'Measure', tiers: ['personal'], expires: '1h' }));
  const dataFolder = path.join(root, 'data');
  const gateway = await startGateway({
    mac: await folderMac(root),
    dataFolder,
    confirmPresence: async () => true,
    onChange: () => {
      for (const { id } of gateway.state().pending) void gateway.decide(id, true);
    },
    limits: { callsPerMinute: Infinity, itemsPerRun: Infinity },
  });
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const database = openSqlite(path.join(home, 'Library/Messages/chat.db'), { readonly: true });
  try {
    const args = [
      CLI,
      'run',
      '--root',
      root,
      '--data',
      dataFolder,
      '--manifest',
      manifest,
      '--',
      process.execPath,
      CLI,
      'mcp',
    ];
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, cwd: root, env: { HOME: home }, stderr: 'ignore' }),
    );
    const guarded = async (name: string, input: object) => {
      const { isError, content } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
    };
    const scope = { from: 0, to: Date.UTC(2100, 0), query: undefined, limit: 20 };

    const pairs = [];
    for (let call = 0; call < WARM_UP + CALLS; call++) {
      const contact = CONTACTS[Math.floor(random() * CONTACTS.length)];
      const bare = await timed(() => findMessages(database, scope, [contact]));
      const ours = await timed(() => guarded('recent_messages', { contact }));
      if (call >= WARM_UP) pairs.push({ bare, ours, added: ours - bare });
    }
    const [bare, ours, added] = ['bare', 'ours', 'added'].map((key) =>
      percentile(
        pairs.map((pair) => pair[key]),
        0.95,
      ),
    );
    const usuallyAdded = percentile(
      pairs.map((pair) => pair.added),
      0.5,
    );
    const bareSearch = await timed(() => findMessages(database, { ...scope, query: 'absent' }, null));
    const search = await timed(() => guarded('search_messages', { query: 'absent' }));
    const size = count.toLocaleString('en');
    return [
      {
        work: `Guarded call, ${size} messages, p95`,
        ours: `${ms(ours)}; a call adds ${ms(added)} (median ${ms(usuallyAdded)})`,
        baseline: `${ms(bare)} (the query, on an open database)`,
        ratio: times(ours / bare),
        target: `adds ≤ ${TARGET_MS} ms`,
        met: added <= TARGET_MS,
      },
      {
        work: `Guarded search that finds nothing, ${size} messages`,
        ours: ms(search),
        baseline: `${ms(bareSearch)} (the query)`,
        ratio: times(search / bareSearch),
        target: '',
        met: null,
      },
    ];
  } finally {
    database.close();
    await client.close();
    await gateway.close();
  }
}

const bench: Bench = async ({ seed, folder }) => [
  ...(await measure(path.join(folder, 'usual'), 50_000, seed)),
  ...(await measure(path.join(folder, 'large'), 500_000, seed)),
];
export default bench;
