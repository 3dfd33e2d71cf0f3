import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const openclaw: AgentDefinition = {
  id: 'openclaw',
  name: 'OpenClaw',
  program:
    /\/openclaw(-gateway|\.mjs)?$|\/openclaw\/dist\/(index|entry)\.js$|\/OpenClaw\.app\/Contents\/MacOS\/OpenClaw$/,
  commands: ['openclaw'],
  signs: ['~/.openclaw', '/Applications/OpenClaw.app'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
