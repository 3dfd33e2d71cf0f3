import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const goose: AgentDefinition = {
  id: 'goose',
  name: 'goose',
  program: /\/goosed?$/,
  commands: ['goose'],
  signs: ['~/.config/goose', '/Applications/Goose.app'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
