import { expect, test } from 'vitest';
import { surveyAgents } from '../../electron/agents/index.ts';
import { macWith, PROJECT } from './judged.ts';

const FILE = `${PROJECT}/.github/workflows/agent.yml`;
const WRITE = { contents: 'write' };
const YOLO = { run: 'npm ci\nnpx @openai/codex exec \\\n  --yolo "${{ inputs.task }}"' };
const claude = (claude_args) => ({ uses: 'anthropics/claude-code-action@v1', with: { claude_args } });

async function findingsOf(workflow) {
  const { findings } = await surveyAgents(await macWith({ [FILE]: workflow }).open(), {
    running: [],
    project: PROJECT,
  });
  return findings;
}

test.each([
  [YOLO, WRITE, undefined, ['high']],
  [YOLO, undefined, 'write-all', ['high']],
  [YOLO, undefined, undefined, ['medium']],
  [YOLO, { contents: 'read', 'id-token': 'write' }, WRITE, []],
  [{ run: '# codex --yolo\ncodex exec' }, WRITE, undefined, []],
  [claude('--max-turns 5\n--dangerously-skip-permissions'), WRITE, undefined, ['high']],
  [claude('--allowedTools "Edit,Bash"'), WRITE, undefined, ['high']],
  [claude('--allowedTools "Bash(npm test)" --disallowedTools Bash'), WRITE, undefined, []],
  [{ uses: 'openai/codex-action@v1', with: { sandbox: 'danger-full-access' } }, WRITE, undefined, ['high']],
  [{ uses: 'openai/codex-action@v1' }, WRITE, undefined, []],
  [{ uses: 'google-github-actions/run-gemini-cli@v0' }, WRITE, undefined, ['high']],
])('%j with job permissions %j under %j', async (step, permissions, inherited, severities) => {
  const findings = await findingsOf({ permissions: inherited, jobs: { fix: { permissions, steps: [step] } } });
  expect(findings).toMatchObject(severities.map((severity) => ({ rule: 'ci-full-autonomy', severity, subject: FILE })));
});

test('a key for a workflow or a job is a finding, and one for a step is not', async () => {
  const findings = await findingsOf(
    'on: push\nenv: { OPENAI_API_KEY: SECRET }\njobs:\n  a:\n    env: { ANTHROPIC_API_KEY: SECRET, CI: 1 }\n    steps:\n      - env: { GEMINI_API_KEY: x }\n',
  );
  expect(findings.map(({ message }) => message.split(' ')[0])).toEqual([
    'env.OPENAI_API_KEY',
    'jobs.a.env.ANTHROPIC_API_KEY',
  ]);
  expect(JSON.stringify(findings)).not.toContain('SECRET');
});

test('a workflow that cannot be parsed is named', async () => {
  expect(await findingsOf('jobs: [')).toMatchObject([{ rule: 'config-unusable', subject: FILE }]);
});
