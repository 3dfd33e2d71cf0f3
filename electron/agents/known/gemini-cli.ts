import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const geminiCli: AgentDefinition = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  program: /\/gemini$|\/@google\/gemini-cli\/(bundle\/gemini|dist\/index)\.js$/,
  commands: ['gemini'],
  signs: ['~/.gemini', '/Library/Application Support/GeminiCli'],
  projectSigns: ['.gemini'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
