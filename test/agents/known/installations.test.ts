import { expect, test } from 'vitest';
import { recogniseAgent, surveyAgents } from '../../../electron/agents/index.ts';
import { macWith } from '../judged.ts';

const [HOME, BREW] = ['/Users/alex', '/opt/homebrew'];
const idOf = (args) => recogniseAgent({ args, executable: null })?.id;

test.each([
  [`${BREW}/opt/node/bin/node --max-old-space-size=8192 ${BREW}/Cellar/gemini-cli/0.72.0/bin/gemini`, 'gemini-cli'],
  [`node ${HOME}/.npm/_npx/1f/node_modules/.bin/gemini -s`, 'gemini-cli'],
  [`node ${BREW}/lib/node_modules/@google/gemini-cli/bundle/gemini.js`, 'gemini-cli'],
  [
    `${HOME}/.local/bin/cursor-agent --use-system-ca ${HOME}/.local/share/cursor-agent/versions/2026.1/index.js`,
    'cursor',
  ],
  [`${HOME}/.local/share/cursor-agent/versions/2026.1/node index.js`, 'cursor'],
  [`${BREW}/Caskroom/cursor-cli/2026.1/dist-package/node index.js`, 'cursor'],
  [`${HOME}/Applications/Visual Studio Code.app/Contents/MacOS/Code`, 'vscode'],
  ['/Applications/Visual Studio Code - Insiders.app/Contents/MacOS/Code - Insiders', 'vscode'],
  [`node ${BREW}/lib/node_modules/@github/copilot/npm-loader.js`, 'copilot-cli'],
  [`${BREW}/lib/node_modules/@github/copilot/node_modules/@github/copilot-darwin-arm64/copilot`, 'copilot-cli'],
  [`${HOME}/.hermes/hermes-agent/venv/bin/python3 ${HOME}/.local/bin/hermes chat`, 'hermes'],
  [`${HOME}/.hermes/hermes-agent/venv/bin/python -m hermes_cli.main gateway run --replace`, 'hermes'],
  [`${BREW}/bin/node ${BREW}/lib/node_modules/openclaw/dist/index.js gateway --port 18789`, 'openclaw'],
  ['/Applications/OpenClaw.app/Contents/MacOS/OpenClaw', 'openclaw'],
  [`${HOME}/.local/share/uv/tools/aider-chat/bin/python ${HOME}/.local/bin/aider`, 'aider'],
  [`${HOME}/.local/pipx/venvs/aider-chat/bin/python3.12 -m aider`, 'aider'],
  [`${BREW}/lib/node_modules/opencode-ai/node_modules/opencode-darwin-arm64/bin/opencode`, 'opencode'],
  ['/Applications/Goose.app/Contents/Resources/bin/goosed agent', 'goose'],
])('%s is %s', (args, id) => {
  expect(idOf(args)).toBe(id);
});

test.each([
  'vim gemini.md',
  'grep aider',
  'man copilot',
  'python3 -m pip install aider',
  'node copilot-language-server.js --stdio',
  '/usr/bin/ssh-agent -l',
  '/opt/datadog-agent/bin/agent/agent run',
  `${HOME}/go/bin/goose up`,
  `${HOME}/app/node_modules/react-native/sdks/hermesc/osx-bin/hermes`,
  '/System/Library/PrivateFrameworks/TextInputUIMacHelper.framework/XPCServices/CursorUIViewService',
  '/Applications/Cursor.app/Contents/Frameworks/Cursor Helper (GPU).app/Contents/MacOS/Cursor Helper (GPU)',
])('%s is no agent', (args) => {
  expect(idOf(args)).toBeUndefined();
});

test('a LaunchAgent shows that a gateway is installed', async () => {
  const mac = macWith({
    '~/Library/LaunchAgents/ai.hermes.gateway.plist': '',
    '~/Library/LaunchAgents/ai.openclaw.gateway.plist': '',
  });
  expect((await surveyAgents(await mac.open(), { running: [] })).agents.map(({ id }) => id)).toEqual([
    'hermes',
    'openclaw',
  ]);
});
