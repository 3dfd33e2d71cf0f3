import { groupBy } from '../../shared/collections.ts';
import { CLI, runCliJson } from '../helpers/cli.ts';
import { FakeMac } from '../helpers/fake-mac.ts';
import { ms, seeded, timeCommands, times, type Bench } from './harness.ts';
import { randomRows } from './report-inputs.ts';

/** A small configuration for each of the nine agents, in its own format. */
const CONFIGS = {
  '~/.claude/settings.json': { sandbox: { enabled: true }, permissions: { deny: ['Read(~/Library/Messages/**)'] } },
  '~/.codex/config.toml': 'sandbox_mode = "workspace-write"\n',
  '~/.gemini/settings.json': { tools: { sandbox: true } },
  '~/.cursor/sandbox.json': { type: 'workspace_readwrite' },
  '~/Library/Application Support/Code/User/settings.json': { 'chat.agent.sandbox.enabled': 'on' },
  '~/.copilot/settings.json': { sandbox: { enabled: true } },
  '~/.hermes/config.yaml': 'terminal:\n  backend: local\n',
  '~/.openclaw/openclaw.json': '{ agents: { defaults: { sandbox: { mode: "all" } } } }\n',
  '~/.aider.conf.yml': 'auto-commits: false\n',
};

function scanCommand(root: string, random: () => number, rows: number) {
  const mac = new FakeMac(root);
  for (const [file, contents] of Object.entries(CONFIGS)) mac.write(file, contents);
  for (const group of groupBy(randomRows(random, rows), (row) => row.service + row.isOn).values()) {
    const [{ service, isOn }] = group;
    const clients = group.map((row) => row.client);
    mac.set(clients, { service, authValue: isOn ? 2 : 0, signer: 'Q6L2SF6YDW' });
  }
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
