import type { Setting } from '../../config/setting.ts';
import type { JudgeContext, Mistake } from '../../definition.ts';
import { commandRuleMistakes, deadRule, wholeToolAllowed } from '../../judge/mistakes.ts';
import { resolvePattern, type PathRule } from '../../judge/path-rules.ts';

const PRIVATE_NAME = /(^|\/)(Library\/|\.(ssh|aws|gnupg)\b)/;
const DENY_KEY = /deny|denied|block/i;

function parseRule({ text }: Setting): { tool: string; specifier: string } {
  const [, tool = '', specifier = ''] = /^(\w+)\((.*)\)$/s.exec(text ?? '') ?? [];
  return { tool, specifier };
}

/** One slash is absolute, and a relative pattern lies in the workspace. */
export function readRules(denied: Setting[], { account: { home }, cwd }: JudgeContext): PathRule[] {
  return denied.flatMap((at): PathRule[] => {
    const { tool, specifier } = parseRule(at);
    if (tool !== 'Read' || (cwd === null && !/^[/~]/.test(specifier))) return [];
    return [{ effect: 'deny', pattern: resolvePattern(specifier, home, cwd ?? '/'), at }];
  });
}

export function denyRuleMistakes(at: Setting): Mistake[] {
  const { tool, specifier } = parseRule(at);
  const missesItsAim = tool === 'Read' && !/^[/~]/.test(specifier) && PRIVATE_NAME.test(specifier);
  return missesItsAim ? [deadRule(at, 'a pattern that is not absolute matches only inside the workspace')] : [];
}

/** `Shell(git)` allows git with any arguments; `Shell(git:log*)` limits them. */
export function allowRuleMistakes(at: Setting): Mistake[] {
  const { tool, specifier } = parseRule(at);
  if (tool === 'Mcp' && specifier.endsWith('*')) return [wholeToolAllowed(at, 'every tool of an MCP server')];
  if (tool === 'WebFetch' && specifier === '*') return [wholeToolAllowed(at, 'fetching from every host')];
  if (tool !== 'Shell') return [];
  return commandRuleMistakes(at, specifier.includes('*') ? specifier.replace(/:(?!\/\/)/, ' ') : `${specifier} *`);
}

export function inventedDenyKeys(policy: Setting): Mistake[] {
  return [...policy.members, ...policy.get('filesystem').members]
    .filter(({ name }) => DENY_KEY.test(name))
    .map((at) => deadRule(at, 'sandbox.json has no key that denies a path; set readBoundary to "workspace"'));
}
