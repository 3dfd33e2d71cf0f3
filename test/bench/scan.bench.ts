import { CLI, runCliJson } from '../helpers/cli.ts';
import { developerMac } from './developer-mac.ts';
import { ms, seeded, timeCommands, times, type Bench } from './harness.ts';

function scanCommand(root: string, random: () => number, rows: number) {
  developerMac(root, random, rows);
  const { grants, agents } = runCliJson(['scan', '--root', root]).json;
  return { command: [process.execPath, CLI, 'scan', '--root', root, '--format', 'json'], grants, agents };
}

const bench: Bench = async ({ seed, folder }) => {
  const random = seeded(seed);
  const [usual, large] = [400, 4000].map((rows) => scanCommand(`${folder}/${rows}`, random, rows));
  const [bare, usualTime, largeTime] = timeCommands([[process.execPath, '-e', '0'], usual.command, large.command], 15);
  const workOf = ({ grants, agents }) => `\`scan --format json\`, ${grants.length} rows and ${agents.length} agents`;
  return [
    {
      work: workOf(usual),
      ours: ms(usualTime),
      baseline: `\`node -e 0\`: ${ms(bare)}`,
      ratio: times(usualTime / bare),
      target: 'at most 5×',
      met: usualTime / bare <= 5,
    },
    {
      work: workOf(large),
      ours: ms(largeTime),
      baseline: `400 rows: ${ms(usualTime)}`,
      ratio: times(largeTime / usualTime),
      target: 'at most 2×',
      met: largeTime / usualTime <= 2,
    },
  ];
};
export default bench;
