import { writeFileSync } from 'node:fs';
import { buildFdaProfile } from '../../electron/mac/profiles/write.ts';
import { CLI } from '../helpers/cli.ts';
import { FakeMac } from '../helpers/fake-mac.ts';
import { ms, seeded, timeCommands, times, type Bench } from './harness.ts';
import { randomSnapshot } from './report-inputs.ts';

function commandsFor(folder: string, random: () => number, rows: number) {
  const [before, after] = [randomSnapshot(random, rows), randomSnapshot(random, rows)];
  const entries = before.grants.map(({ client, requirement }) => ({ client, requirement: requirement! }));
  const { root } = new FakeMac(folder).set(entries.map(({ client }, index) => client + index));
  const [old, current, profile] = ['old.json', 'new.json', 'a.mobileconfig'].map((name) => `${folder}/${name}`);
  writeFileSync(old, JSON.stringify(before, null, 2));
  writeFileSync(current, JSON.stringify(after, null, 2));
  writeFileSync(profile, buildFdaProfile('Bench', true, entries));
  const scans = ['', ' --format csv', ' --format html', ' --format ocsf', ' --format json --redact'];
  return {
    ...Object.fromEntries(scans.map((flags) => [`scan${flags}`, [...`scan${flags}`.split(' '), '--root', root]])),
    check: ['check', old],
    diff: ['diff', old, current],
    profile: ['profile', profile],
  };
}

const bench: Bench = async ({ seed, folder }) => {
  const random = seeded(seed);
  const [usual, large] = [400, 4000].map((rows) => commandsFor(`${folder}/${rows}`, random, rows));
  return Object.keys(usual).map((name) => {
    const commands = [['-e', '0'], ...[usual, large].map((size) => [CLI, ...size[name]])];
    const [bare, usualTime, largeTime] = timeCommands(
      commands.map((args) => [process.execPath, ...args]),
      3,
    );
    return {
      work: `\`${name}\`, 400 and 4,000 rows`,
      ours: `${ms(usualTime)} and ${ms(largeTime)}`,
      baseline: `\`node -e 0\`: ${ms(bare)}`,
      ratio: `${times(usualTime / bare)} and ${times(largeTime / bare)}`,
      target: '',
      met: null,
    };
  });
};
export default bench;
