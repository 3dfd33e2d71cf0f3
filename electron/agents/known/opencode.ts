import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const opencode: AgentDefinition = {
  id: 'opencode',
  name: 'opencode',
  program: /\/\.?opencode$/,
  commands: ['opencode'],
  signs: ['~/.config/opencode', '~/.opencode'],
  projectSigns: ['opencode.json', 'opencode.jsonc'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
