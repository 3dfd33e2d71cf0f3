import type { Setting } from '../../config/setting.ts';
import type { Mistake } from '../../definition.ts';
import { deadRule } from '../../judge/mistakes.ts';
import type { Layer } from './layers.ts';
import type { Policy } from './policy.ts';
import { parseRule, sandboxDenyEntries } from './rules.ts';

const VARIABLE = /\$\{?[A-Z_]+/;
const UNEXPANDED = 'variables such as $HOME are not expanded; start the path with ~/';
const LOOKS_ABSOLUTE = /^\/(Users|Library|Volumes|System|Applications|private|etc|var|tmp|opt|usr)(\/|$)/i;
const LOOKS_LIKE_HOME = /^(\.\/|\*\*\/)?(Library|Messages|\.ssh|\.aws|\.gnupg)(\/|$)/;

/** Keys that load in silence anywhere, and where each has an effect. */
const HOMES: Record<string, string[]> = {
  permissions: ['deny', 'blockReadsOutsideWorkingDirectories'],
  sandbox: ['enabled', 'allowUnsandboxedCommands', 'failIfUnavailable', 'filesystem'],
  'sandbox.filesystem': ['denyRead', 'deny'],
  'the top level': ['sandbox', 'permissions'],
};
const PARENTS = [[], ['permissions'], ['permissions', 'sandbox'], ['sandbox'], ['sandbox', 'filesystem']];

function misplacedKeys(settings: Setting): Mistake[] {
  return PARENTS.flatMap((parent) =>
    settings.get(...parent).members.flatMap((member) => {
      const homes = Object.keys(HOMES).filter((home) => HOMES[home]?.includes(member.name));
      const isMisplaced = homes.length > 0 && !homes.includes(parent.join('.') || 'the top level');
      return isMisplaced ? [deadRule(member, `this key is read only under ${homes.join(' or ')}`)] : [];
    }),
  );
}

function whyRuleIsDead(at: Setting): string | null {
  const rule = parseRule(at);
  if (!rule) return 'it is not written as Tool or Tool(pattern)';
  const { tool, specifier } = rule;
  if (/^(?!mcp__)[a-z]/.test(tool)) return 'tool names start with a capital, as in Read(…)';
  if (tool !== 'Read' || specifier === null) return null;
  if (VARIABLE.test(specifier)) return UNEXPANDED;
  if (specifier.endsWith(':*')) return 'the :* suffix is for commands; end a path with /**';
  if (LOOKS_ABSOLUTE.test(specifier))
    return "one leading slash means the settings file's folder; start the path with // or ~/";
  return LOOKS_LIKE_HOME.test(specifier) ? 'a relative path covers only the working directory; start it with ~/' : null;
}

function whyPathIsDead({ text }: Setting): string | null {
  if (VARIABLE.test(text ?? '')) return UNEXPANDED;
  return LOOKS_LIKE_HOME.test(text ?? '')
    ? "a relative path lies under the settings file's folder; start it with ~/"
    : null;
}

/** Rules in one file that look like protection and give none. */
export function deadRulesIn({ scope, settings }: Layer, policy: Policy): Mistake[] {
  const denies = settings.get('permissions', 'deny');
  const paths = sandboxDenyEntries(settings);
  const candidates: [Setting | undefined, string | null][] = [
    ...denies.items.map((at): [Setting, string | null] => [at, whyRuleIsDead(at)]),
    ...paths.map((at): [Setting, string | null] => [at, whyPathIsDead(at)]),
  ];
  if (policy.managedRulesOnly && scope !== 'managed' && denies.items.length > 0) {
    candidates.push([denies, 'managed settings set allowManagedPermissionRulesOnly, which discards deny rules too']);
  }
  if (!policy.isSandboxed) candidates.push([paths[0], 'the sandbox is not enabled']);
  return [...candidates.flatMap(([at, why]) => (at && why ? [deadRule(at, why)] : [])), ...misplacedKeys(settings)];
}
