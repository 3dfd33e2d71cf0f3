import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const hermes: AgentDefinition = {
  id: 'hermes',
  name: 'Hermes',
  program: /\/hermes$|\/hermes_cli(\.main|\/main\.py)$/,
  commands: ['hermes'],
  signs: ['~/.hermes', '/etc/hermes'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
