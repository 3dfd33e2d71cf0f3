import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Result } from './harness.ts';

const { values, positionals } = parseArgs({ options: { seed: { type: 'string' } }, allowPositionals: true });
// A new seed on each run, so that no figure comes from inputs that the code was tuned on.
const seed = Number(values.seed ?? Date.now() % 1_000_000);
// Extra certificates can slow each start of Node, which would flatter every ratio to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;
const known = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) throw new Error(`No benchmark ${unknown.join(', ')}. There are: ${known.join(', ')}.`);

console.log(
  `Seed ${seed}; ${cpus().length} × ${cpus()[0].model}; ${process.platform}; Node ${process.versions.node}\n`,
);
console.log('| Work | Grantwatch | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : known) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'gw-bench-')));
  try {
    const { default: bench } = await import(`./${name}.bench.ts`);
    for (const { work, ours, baseline, ratio, target, met } of (await bench({ seed, folder })) as Result[]) {
      const verdict = met ? 'met' : '**missed**';
      console.log(`| ${[work, ours, baseline, ratio, target, met === null ? '' : verdict].join(' | ')} |`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
