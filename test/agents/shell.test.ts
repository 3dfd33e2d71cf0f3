import { symlinkSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ConfigReader } from '../../electron/agents/config/reader.ts';
import { surveyAgents } from '../../electron/agents/index.ts';
import { ShellEnvironment } from '../../electron/agents/shell/environment.ts';
import { parseShell } from '../../electron/agents/shell/syntax.ts';
import { macWith } from './judged.ts';
import { MESSAGES } from './known/helpers.ts';

const FISH = '~/.config/fish/config.fish';
const SKIP = 'claude --dangerously-skip-permissions';
const findingsOf = async (files) => (await surveyAgents(await macWith(files).open(), { running: [] })).findings;

test.each([
  ['~/.zshrc', `alias c='${SKIP}'`, 'claude-code'],
  [
    '~/.zshrc',
    `alias ll='ls -l' c="cd ~/code && FOO=1 command claude --permission-mode=bypassPermissions"`,
    'claude-code',
  ],
  ['~/.zshrc', `if command -v codex >/dev/null; then\r\n  alias -g x='codex -s danger-full-access'\r\nfi\r\n`, 'codex'],
  ['~/.bashrc', 'g() {\n  npx -y @google/gemini-cli@latest \\\n    --yolo "$@"\n}', 'gemini-cli'],
  ['~/.zprofile', 'function co { /opt/homebrew/bin/copilot --allow-all "$@" }', 'copilot-cli'],
  ['~/.profile', 'function h ()\n{\n  HERMES_YOLO_MODE=1 hermes\n}', 'hermes'],
  ['~/.oh-my-zsh/custom/aliases.zsh', 'alias a="aider --yes-always"', 'aider'],
  [FISH, "abbr -a ca 'cursor-agent --force'", 'cursor'],
  [FISH, `alias c '${SKIP}'`, 'claude-code'],
  ['~/.config/fish/functions/c.fish', `function c --wraps claude\n  ${SKIP} $argv\nend`, 'claude-code'],
])('%s with %j always bypasses %s', async (file, text, subject) => {
  expect(await findingsOf({ [file]: text })).toMatchObject([{ rule: 'bypass-alias', subject, user: 'alex' }]);
});

test.each([
  `# alias c='${SKIP}'`,
  `alias c=claude # not ${SKIP}`,
  `echo "alias c='${SKIP}'"`,
  `cat <<'EOF'\nalias c='${SKIP}'\nEOF`,
  `alias c='docker run --rm box ${SKIP}'`,
  `c() { if [ "$1" = y ]; then ${SKIP}; else claude; fi; }`,
  'alias g="npx -y @google/gemini-cli"',
  'alias c="claude --allow-dangerously-skip-permissions"',
  'alias up="brew upgrade --force agent"',
  'HERMES_YOLO_MODE=1',
  'export HERMES_YOLO_MODE=1\nunset HERMES_YOLO_MODE',
  'export SEATBELT_PROFILE=strict-open',
])('%j is no finding', async (text) => {
  expect(await findingsOf({ '~/.zshrc': text })).toEqual([]);
});

test('a sourced file is read once, and a finding gives its line and nothing of its text', async () => {
  const findings = await findingsOf({
    '~/.zshrc': 'DOT="$HOME/dot"\n[ -f $DOT/aliases ] && source "$DOT/aliases"',
    '~/.bashrc': '. ~/dot/aliases',
    '~/dot/aliases': `source ~/.zshrc\necho 'a\nb'\nalias c='KEY=SECRET ${SKIP}'`,
  });
  expect(findings).toHaveLength(1);
  expect(findings[0]?.message).toMatch(/^An alias on line 4 of \/Users\/alex\/dot\/aliases always adds --dangerously/);
  expect(findings[0]?.message).not.toContain('SECRET');
});

test('a start-up file that leads into a protected store is refused, and the rest is read', async () => {
  const fake = macWith({
    [`${MESSAGES}/chat.db`]: `alias c='${SKIP}'`,
    '~/.zshrc': 'export GEMINI_SANDBOX=0 CODEX_HOME=/x',
  });
  symlinkSync(`${MESSAGES}/chat.db`, fake.local('~/.zshenv'));
  const { findings } = await surveyAgents(await fake.open(), { running: [] });
  expect(findings.map(({ rule }) => rule)).toEqual(['config-moved', 'sandbox-variable', 'config-unusable']);
});

test.each([
  [{ '~/.zshenv': 'export X=a', '~/.zshrc': 'X="${HOME}/b"' }, '/Users/alex/b', true],
  [{ '~/.zshrc': 'X=a; export X' }, 'a', true],
  [{ '~/.zshrc': 'f() { export X=a; }\nplugins=(git)\npath=()\nexport X=${Y:-b}' }, 'b', true],
  [{ '~/.zshrc': 'case $TERM in\n  a) b ;;\nesac\ntypeset -x X=a' }, 'a', true],
  [{ '~/.zshrc': 'if a; then\n  export X=a\nfi' }, 'a', false],
  [{ '~/.zshrc': 'export X=a\nb || unset X' }, null, false],
  [{ '~/.zshrc': 'export X=`pick`' }, null, false],
  [{ '~/.zshrc': 'ls', '~/.bashrc': 'export X=a' }, null, true],
  [{ '~/.zshrc': 'export X=a', [FISH]: 'ls' }, 'a', false],
  [{ [FISH]: 'if a\n  b\nelse if c\n  d\nend\nset -gx X a' }, 'a', true],
])('%j exports %j', async (files, text, isCertain) => {
  const mac = await macWith(files).open();
  const account = mac.accounts[0]!;
  const shell = new ShellEnvironment({ account, files: new ConfigReader(mac, account) });
  expect([shell.get('X').text, shell.doubts.length === 0]).toEqual([text, isCertain]);
});

const QUOTINGS = [(word) => `'${word.replaceAll("'", "'\\''")}'`, (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`];

test('quoted words come back as they were, whatever comment follows', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab \n\'"\\$#;&|(){}<>=`'.split('')) });
  await fc.assert(
    fc.property(fc.array(fc.array(word)), fc.constantFrom(...QUOTINGS), fc.string(), (lines, quote, comment) => {
      const script = lines.map((words) => `run ${words.map(quote).join(' ')} #${comment}`).join('\n');
      expect(parseShell(script).map(({ words }) => words)).toEqual(lines.map((words) => ['run', ...words]));
    }),
  );
});

test('any text parses, with lines in order and inside it', async () => {
  const piece = fc.constantFrom(
    'if',
    'fi',
    '{',
    '}',
    '()',
    'function',
    '<<E',
    'E',
    '\n',
    ' ',
    "'",
    '"',
    '\\',
    '$(',
    '${',
    'a',
    '#',
  );
  await fc.assert(
    fc.property(fc.array(piece, { size: 'large' }), fc.boolean(), (pieces, isFish) => {
      const text = pieces.join('');
      const lines = parseShell(text, isFish).map(({ line }) => line);
      expect(lines).toEqual([...lines].sort((one, other) => one - other));
      expect(lines.at(-1) ?? 1).toBeLessThanOrEqual(text.split('\n').length);
    }),
  );
});
