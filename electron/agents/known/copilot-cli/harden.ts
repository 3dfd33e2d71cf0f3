import { edited } from '../../config/edit-value.ts';
import { ConfigError } from '../../config/error.ts';
import { united, type Setting } from '../../config/setting.ts';
import type { Edit, Hardening, HardenPlan, JudgeContext } from '../../definition.ts';
import { DENY_COST, KEYS_COST, SANDBOX_COST } from '../../harden/costs.ts';
import { refuseIfMoved } from '../../harden/limits.ts';
import { denialEdits } from '../../judge/denied-paths.ts';
import { loadLayers, mistypedIn, PATH_LISTS, switchOf, TYPED_KEYS } from './layers.ts';

const SETTINGS = '~/.copilot/settings.json';

/** Only where the meaning is plain: a switch in quotes, one path for a list, `true` for the table, a null. */
function repairOf({ at, expected }: { at: Setting; expected: string }): Edit {
  const { path, text, value } = at;
  if (value === null) return { op: 'remove', path };
  if (expected === 'true or false' && (text === 'true' || text === 'false'))
    return { op: 'set', path, value: text === 'true' };
  if (expected === 'a list of strings' && text !== null) return { op: 'set', path, value: [text] };
  if (at.key === 'sandbox' && typeof value === 'boolean') return { op: 'set', path, value: { enabled: value } };
  throw ConfigError.about(at, `must be ${expected}; until it is, Copilot CLI discards the whole file`);
}

async function plan(context: JudgeContext, { denyOnly }: { denyOnly: boolean }): Promise<HardenPlan> {
  const found = await loadLayers(context);
  const { home } = context.account;
  refuseIfMoved(found.own.movedBy);

  const repairs = mistypedIn(found.written).map(repairOf);
  const layers = { ...found, user: edited(found.written, repairs) };
  const { managed, user } = layers;
  const listOf = (name: string): Setting[] => united([...managed, user], ...PATH_LISTS, name);
  const edits = [...repairs, ...denialEdits(home, listOf, user.file, [...PATH_LISTS, 'deniedPaths'])];
  const costs = [DENY_COST, KEYS_COST];
  if (repairs.length > 0)
    costs.push('Copilot CLI discards this file today. Once it is repaired, all of it takes effect.');
  if (denyOnly)
    return { edits: { [SETTINGS]: edits }, costs, limit: 'Denied paths count only while the sandbox is on.' };

  for (const [name, safe] of [
    ['enabled', true],
    ['allowBypass', false],
  ] as const) {
    if (switchOf(layers, safe, name).value !== safe) edits.push({ op: 'set', path: ['sandbox', name], value: safe });
  }
  if (user.get('defaultPermissionMode').text === 'allow-all') {
    edits.push({ op: 'set', path: ['defaultPermissionMode'], value: 'manual' });
    costs.push('New sessions ask before they write or run a command.');
  }
  return { edits: { [SETTINGS]: edits }, costs: [...costs, SANDBOX_COST] };
}

export const hardening: Hardening = {
  files: [
    { file: SETTINGS, format: 'jsonc', keys: [['defaultPermissionMode'], ...TYPED_KEYS.flatMap(({ paths }) => paths)] },
  ],
  plan,
};
