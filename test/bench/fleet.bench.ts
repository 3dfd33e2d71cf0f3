import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { CLI } from '../helpers/cli.ts';
import { ms, peakMemory, seeded, timeCommands, times, type Bench, type Result } from './harness.ts';
import { randomSnapshot } from './report-inputs.ts';

const ROWS = 300;
const DISTINCT = 200;
const SIZES = process.env.QUICK ? [1000] : [1000, 10_000];

/** On how many Macs each product has an allowed row. It streams, and validates nothing. */
const JQ_COUNT = `reduce (inputs | [.grants[] | select(.service == "kTCCServiceSystemPolicyAllFiles" and .state == "allowed")
  | .kind + ":" + .product] | unique[]) as $holder ({}; .[$holder] += 1)`;

const output = ([program, ...args]: string[]) => JSON.parse(execFileSync(program, args, { encoding: 'utf8' }));

const bench: Bench = async ({ seed, folder }) => {
  const random = seeded(seed);
  const snapshots = Array.from({ length: DISTINCT }, () => randomSnapshot(random, ROWS));
  const macs = `${folder}/macs`;
  mkdirSync(macs);
  const results: Result[] = [];
  for (const size of SIZES) {
    for (let index = readdirSync(macs).length; index < size; index++) {
      const host = { name: `Mac ${index}`, serial: `SERIAL${index}` };
      writeFileSync(`${macs}/${index}.json`, JSON.stringify({ ...snapshots[index % DISTINCT], host }, null, 2));
    }
    const args = ['fleet', macs, '--format', 'json'];
    const commands = [
      [process.execPath, CLI, ...args],
      ['/bin/sh', '-c', 'cd "$1" && jq -n "$2" *.json', 'sh', macs, JQ_COUNT],
    ];
    if (size === SIZES[0]) {
      const [{ holders }, counted] = commands.map(output);
      const agree = holders.every((holder) => counted[`${holder.kind}:${holder.product}`] === holder.macs);
      if (!agree || holders.length !== Object.keys(counted).length) throw new Error('fleet and jq count differently');
    }
    const [ours, jq] = timeCommands(commands, size === SIZES[0] ? 3 : 1);
    const memory = peakMemory(CLI, args);
    const work = `\`fleet\`, ${size.toLocaleString('en')} snapshots of ${ROWS} rows`;
    results.push({
      work,
      ours: `${ms(ours)}, ${Math.round(memory)} MB`,
      baseline: `\`jq\`: ${ms(jq)}`,
      ratio: `${times(jq / ours)} as fast`,
      target: '5× as fast, in 200 MB',
      met: jq / ours >= 5 && memory <= 200,
    });
  }
  return results;
};
export default bench;
