import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const copilotCli: AgentDefinition = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  program: /\/copilot$|\/@github\/copilot\/(index|npm-loader)\.js$/,
  commands: ['copilot'],
  signs: ['~/.copilot', '/Library/Application Support/GitHubCopilot'],
  projectSigns: ['.github/copilot'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
