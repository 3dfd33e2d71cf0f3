import type { AgentDefinition } from '../definition.ts';
import { sameForAll } from '../judge/verdicts.ts';

export const cursor: AgentDefinition = {
  id: 'cursor',
  name: 'Cursor',
  program:
    /\/Cursor\.app\/Contents\/MacOS\/Cursor$|\/cursor-agent$|\/\.local\/bin\/agent$|\/cursor-agent\/versions\/[^/]+\/(node|index\.js)$/,
  commands: ['cursor-agent'],
  signs: ['~/.cursor', '/Applications/Cursor.app', '~/.local/share/cursor-agent'],
  projectSigns: ['.cursor'],
  judge: () =>
    Promise.resolve({ sandbox: 'unknown', ...sameForAll('unknown', { text: 'Its configuration is not read yet.' }) }),
};
