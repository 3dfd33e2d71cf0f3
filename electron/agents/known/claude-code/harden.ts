import { count } from '../../../../shared/text.ts';
import { edited } from '../../config/edit-value.ts';
import { ConfigError } from '../../config/error.ts';
import type { Setting } from '../../config/setting.ts';
import type { Edit, Hardening, HardenPlan, JudgeContext } from '../../definition.ts';
import { DENY_COST, KEYS_COST, SANDBOX_COST } from '../../harden/costs.ts';
import { coverageOf, resolvePattern } from '../../judge/path-rules.ts';
import { JUDGED_PLACES, reopensJudgedPlace } from '../../judge/verdicts.ts';
import { inScope, loadLayers, USER_SETTINGS } from './layers.ts';
import { policyOf, type Policy } from './policy.ts';
import { mistypedIn } from './schema.ts';

interface Step {
  edits: Edit[];
  cost: string;
}

const set = (key: string, value: unknown): Edit => ({ op: 'set', path: key.split('.'), value });

function repairs(user: Setting): Step {
  const edits = mistypedIn(user).flatMap(({ at, repaired }): Edit[] => {
    if (repaired !== undefined) return [{ op: 'set', path: at.path, value: repaired }];
    return at.value === null ? [{ op: 'remove', path: at.path }] : [];
  });
  return { edits, cost: 'Claude Code discards this file today. Once it is repaired, all else in it takes effect too.' };
}

function denyRules({ managedRulesOnly, readDenies, folders: { home } }: Policy): Step[] {
  const isDenied = (folder: string): boolean =>
    coverageOf(resolvePattern(folder, home, home), readDenies, 'deny').denied === 'all';
  const missing = JUDGED_PLACES.filter(({ path }) => !isDenied(path));
  if (managedRulesOnly && missing.length > 0) {
    const cost = 'Managed settings discard your deny rules, so reads are confined to the working directories instead.';
    return [{ edits: [set('permissions.blockReadsOutsideWorkingDirectories', true)], cost }];
  }
  const edits = missing.map(({ path }): Edit => ({
    op: 'add',
    path: ['permissions', 'deny'],
    value: `Read(${path}/**)`,
  }));
  return [{ edits, cost: DENY_COST }];
}

/** The entries of the user's file that would still open a denied place. */
function exceptions(policy: Policy, user: Setting): Step {
  const { sandboxRules, workingFolders, confinement, managedRulesOnly, folders } = policy;
  const opensWithoutRules = (pattern: string): boolean =>
    JUDGED_PLACES.some(({ path }) => resolvePattern(path, folders.home, '/').startsWith(pattern.replace(/\/?$/, '/')));
  const entries = [...sandboxRules, ...(confinement ? workingFolders : [])]
    .filter(({ effect, at }) => effect === 'allow' && at.file === user.file)
    .filter((rule) => reopensJudgedPlace(rule, folders.home) || (managedRulesOnly && opensWithoutRules(rule.pattern)))
    .map(({ at }) => at.key);
  const lists = [user.get('sandbox', 'filesystem', 'allowRead'), user.get('permissions', 'additionalDirectories')];
  const edits = lists.flatMap(({ path, items }) =>
    items.filter(({ key }) => entries.includes(key)).map(({ text }): Edit => ({ op: 'drop', path, value: text ?? '' })),
  );
  return { edits, cost: 'Entries of allowRead or additionalDirectories that open these places again are removed.' };
}

function sandboxSteps(policy: Policy, user: Setting): Step[] {
  const isOwn = ({ value, file }: Setting): boolean => value === true && file === user.file;
  const excluded = user.get('sandbox', 'excludedCommands');
  const switches: [key: string, value: boolean, isSettled: boolean][] = [
    ['enabled', true, policy.enabled.value === true],
    ['allowUnsandboxedCommands', false, policy.retry.value === false],
    ['failIfUnavailable', true, false],
  ];
  return [
    {
      edits: switches.flatMap(([key, value, isSettled]) => (isSettled ? [] : [set(`sandbox.${key}`, value)])),
      cost: SANDBOX_COST,
    },
    {
      edits: excluded.items.map(({ text }) => ({ op: 'drop', path: excluded.path, value: text ?? '' })),
      cost: `sandbox.excludedCommands is emptied: ${count(excluded.items.length, 'command')} that ran outside the sandbox will run inside it.`,
    },
    {
      edits: isOwn(policy.filesystemDisabled) ? [set('sandbox.filesystem.disabled', false)] : [],
      cost: "The sandbox's file rules are switched on again, so commands write only where they are allowed to.",
    },
    {
      edits: isOwn(policy.appleEvents) ? [set('sandbox.allowAppleEvents', false)] : [],
      cost: 'Commands lose Apple events: open, osascript and sign-ins that open a browser fail.',
    },
    exceptions(policy, user),
  ];
}

async function plan(context: JudgeContext, { denyOnly }: { denyOnly: boolean }): Promise<HardenPlan> {
  const managed = inScope((await loadLayers(context)).layers, 'managed');
  let user = await context.files.load(USER_SETTINGS, 'json');
  const policy = (): Policy =>
    policyOf([...managed, { scope: 'user', settings: user, base: `${context.account.home}/.claude` }], context);
  const steps: Step[] = [];
  const take = (next: Step[]): void => {
    for (const step of next) {
      const before = user;
      user = edited(user, step.edits);
      if (user !== before) steps.push(step);
    }
  };

  take([repairs(user)]);
  take(denyRules(policy()));
  if (!denyOnly) take(sandboxSteps(policy(), user));

  const [stillWrong] = mistypedIn(user);
  if (stillWrong) {
    throw ConfigError.about(
      stillWrong.at,
      `must be ${stillWrong.expected}; until it is, Claude Code discards the whole file`,
    );
  }
  return {
    edits: { [USER_SETTINGS]: steps.flatMap(({ edits }) => edits) },
    costs: [...steps.map(({ cost }) => cost), ...(policy().isSandboxed ? [KEYS_COST] : [])],
  };
}

export const hardening: Hardening = {
  files: [
    {
      file: USER_SETTINGS,
      format: 'json',
      keys: [
        ...['deny', 'blockReadsOutsideWorkingDirectories', 'additionalDirectories'].map((key) => ['permissions', key]),
        ...['enabled', 'allowUnsandboxedCommands', 'failIfUnavailable', 'excludedCommands', 'allowAppleEvents'].map(
          (key) => ['sandbox', key],
        ),
        ...['disabled', 'allowRead'].map((key) => ['sandbox', 'filesystem', key]),
      ],
    },
  ],
  plan,
};
