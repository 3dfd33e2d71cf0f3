import type { Account } from '../../../shared/model/account.ts';
import type { Finding } from '../../../shared/model/finding.ts';
import type { ConfigReader } from '../config/reader.ts';
import { YES } from '../config/setting.ts';
import type { Mistake } from '../definition.ts';
import { readStartups, type Startup } from '../shell/startup.ts';
import { parseShell, type ShellCommand } from '../shell/syntax.ts';
import { invocationOf } from './invocations.ts';

const ANY = /./;
const MOVES = {
  rule: 'config-moved',
  severity: 'low',
  message: 'moves the configuration. An agent that is not started from this shell reads another one.',
} as const;
const SKIPS = {
  rule: 'bypass-variable',
  severity: 'high',
  message: 'skips approvals in every session. Keep that for a container or a virtual machine.',
} as const;
const WEAKENS = {
  rule: 'sandbox-variable',
  severity: 'medium',
  message: "overrides the agent's settings and weakens its sandbox.",
} as const;

const VARIABLES: [name: string, agent: string, harmful: RegExp, effect: Mistake][] = [
  ['CLAUDE_CONFIG_DIR', 'claude-code', ANY, MOVES],
  ['CODEX_HOME', 'codex', ANY, MOVES],
  ['GEMINI_CLI_HOME', 'gemini-cli', ANY, MOVES],
  ['GEMINI_CLI_SYSTEM_SETTINGS_PATH', 'gemini-cli', ANY, MOVES],
  ['GEMINI_SANDBOX', 'gemini-cli', /^(0|false)$/i, WEAKENS],
  ['SEATBELT_PROFILE', 'gemini-cli', /^(permissive|restrictive)-/, WEAKENS],
  ['CURSOR_CONFIG_DIR', 'cursor', ANY, MOVES],
  ['COPILOT_HOME', 'copilot-cli', ANY, MOVES],
  ['COPILOT_ALLOW_ALL', 'copilot-cli', YES, SKIPS],
  ['HERMES_HOME', 'hermes', ANY, MOVES],
  ['HERMES_YOLO_MODE', 'hermes', YES, SKIPS],
  ['OPENCLAW_CONFIG_PATH', 'openclaw', ANY, MOVES],
  ['OPENCLAW_STATE_DIR', 'openclaw', ANY, MOVES],
  ['OPENCLAW_HOME', 'openclaw', ANY, MOVES],
  ['AIDER_YES_ALWAYS', 'aider', YES, SKIPS],
  ['OPENCODE_CONFIG', 'opencode', ANY, MOVES],
  ['GOOSE_MODE', 'goose', /^auto$/, SKIPS],
];

type ShellFinding = Omit<Finding, 'user'>;

/** The scripts that an `alias` or `abbr` command defines. */
function aliasBodies([verb, ...rest]: string[], isFish: boolean): string[] {
  if (verb !== 'alias' && verb !== 'abbr') return [];
  const start = rest.findIndex((word) => !word.startsWith('-'));
  const operands = rest.slice(start);
  if (isFish && !operands[0]?.includes('=')) return [operands.slice(1).join(' ')];
  return operands.map((word) => word.slice(word.indexOf('=') + 1));
}

function shortcutFindings({ commands, shell }: Startup): ShellFinding[] {
  const isFish = shell === 'fish';
  return commands.flatMap((command) => {
    const aliased = aliasBodies(command.words, isFish).flatMap((body) => parseShell(body, isFish));
    const run: ShellCommand[] = command.isInFunction && aliased.length === 0 ? [command] : aliased;
    return run.flatMap(({ words, isInBranch }): ShellFinding[] => {
      const invocation = isInBranch ? null : invocationOf(words);
      if (!invocation?.bypass) return [];
      const message = `${aliased.length > 0 ? 'An alias' : 'A function'} on line ${command.line} of ${command.file} always adds ${invocation.bypass}. Keep that for a container or a virtual machine.`;
      return [{ rule: 'bypass-alias', severity: 'high', subject: invocation.id, message }];
    });
  });
}

function variableFindings({ variables }: Startup): ShellFinding[] {
  return VARIABLES.flatMap(([name, subject, harmful, effect]) => {
    const variable = variables.get(name);
    if (!variable?.isExported || !(harmful === ANY || harmful.test(variable.value ?? ''))) return [];
    return [
      {
        ...effect,
        subject,
        message: `${name}, exported on line ${variable.line} of ${variable.file}, ${effect.message}`,
      },
    ];
  });
}

/** What an account's shell start-up files do to its agents. Nothing in them is run or quoted. */
export function shellFindings(files: ConfigReader, { home, name }: Account): Finding[] {
  const found = readStartups(files, home).flatMap((startup) => [
    ...shortcutFindings(startup),
    ...variableFindings(startup),
    ...startup.unreadable.map(({ at, message }): ShellFinding => {
      return { rule: 'config-unusable', severity: 'low', subject: at.file ?? home, message: `${message}.` };
    }),
  ]);
  // Two shells often source the same file.
  return [...new Map(found.map((finding) => [finding.message, { ...finding, user: name }])).values()];
}
