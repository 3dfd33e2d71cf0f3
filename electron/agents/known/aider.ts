import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const aider: AgentDefinition = {
  id: 'aider',
  name: 'Aider',
  program: /\/aider(\.main)?$/,
  commands: ['aider'],
  signs: ['~/.aider.conf.yml', '~/.aider'],
  projectSigns: ['.aider.conf.yml'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
