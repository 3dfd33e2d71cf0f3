import type { AgentDefinition } from '../../definition.ts';
import { sameForAll } from '../../judge/verdicts.ts';

export const codex: AgentDefinition = {
  id: 'codex',
  name: 'Codex',
  program: /\/codex(-(aarch64|x86_64)-apple-darwin)?$|\/@openai\/codex\/bin\/codex\.js$/,
  commands: ['codex'],
  signs: [
    '~/.codex',
    '/etc/codex',
    '/private/etc/codex',
    '/Applications/Codex.app',
    '/Library/Managed Preferences/com.openai.codex.plist',
  ],
  projectSigns: ['.codex'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
