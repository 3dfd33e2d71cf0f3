import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const vscode: AgentDefinition = {
  id: 'vscode',
  name: 'VS Code',
  program: /\/Visual Studio Code( - Insiders)?\.app\/Contents\/MacOS\/(Electron|Code)$/,
  signs: ['~/Library/Application Support/Code/User', '/Applications/Visual Studio Code.app'],
  projectSigns: ['.vscode/mcp.json'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
