import path from 'node:path';
import { highest, isTable, merged, type Setting } from '../../config/setting.ts';
import { isGlob } from '../../judge/glob.ts';
import { resolvePattern, type PathRule } from '../../judge/path-rules.ts';
import { refusal } from './layers.ts';

export const FULL_ACCESS = ':danger-full-access';
/** Both read the whole disk. */
const SANDBOXED_BUILT_INS = [':read-only', ':workspace'];
const EFFECTS = new Map<unknown, PathRule['effect']>([
  ['read', 'allow'],
  ['write', 'allow'],
  ['deny', 'deny'],
  ['none', 'deny'],
]);

export interface Profile {
  /** Its table in each layer, and then those of each profile that it extends: highest first. */
  tables: Setting[];
  /** The built-in profile that it comes down to. One that has none reads only what it lists. */
  builtIn: string | null;
}

/** The profile that `selector` names. */
export function resolveProfile(layers: readonly Setting[], selector: Setting): Profile {
  const tables: Setting[] = [];
  const seen = new Set<string | null>();
  for (let name = selector; name.isSet;) {
    if (SANDBOXED_BUILT_INS.includes(name.text ?? '')) return { tables, builtIn: name.text };
    if (seen.has(name.text)) throw refusal(name, 'makes profiles extend each other in a circle');
    seen.add(name.text);
    const own = layers.map((layer) => layer.get('permissions', name.text ?? '')).filter(({ isSet }) => isSet);
    if (own.length === 0) throw refusal(name, 'names a profile that is not defined or cannot be extended');
    tables.push(...own);
    name = highest(own, 'extends');
  }
  return { tables, builtIn: null };
}

function pathEntries(tables: readonly Setting[]): Setting[] {
  return merged(tables, 'filesystem').filter(({ name }) => name !== 'glob_scan_max_depth');
}

/** Codex checks the values of every profile, selected or not. */
export function checkProfileValues(layers: readonly Setting[]): void {
  for (const profile of layers.flatMap((layer) => layer.get('permissions').members)) {
    if (!isTable(profile.value)) throw refusal(profile, 'must be a table');
    const values = pathEntries([profile]).flatMap((entry) => (isTable(entry.value) ? entry.members : [entry]));
    const wrong = values.find(({ value }) => !EFFECTS.has(value));
    if (wrong) throw refusal(wrong, 'must be read, write or deny');
  }
}

/** A glob that denies matches files, not the folders above them, and beats every other entry. */
export function ruleFor(effect: PathRule['effect'], absolute: string, at: Setting): PathRule {
  const pattern = absolute.replace(/(?<=.)\/\*\*$/, '');
  if (!isGlob(pattern)) return { effect, pattern, at, isFinal: effect === 'deny' && pattern !== absolute };
  if (effect === 'allow') throw refusal(at, 'is a glob, which can only deny');
  return { effect, pattern: absolute, at, isExact: true, isFinal: true };
}

function rootsOf(entry: Setting, workspaceRoots: string[], home: string): string[] {
  const { name } = entry;
  if (name === ':root') return ['/'];
  if (name === ':workspace_roots' || name === ':project_roots') return workspaceRoots;
  // The other special names are system and temporary folders.
  if (name.startsWith(':')) return [];
  if (!/^(\/|~\/|~$)/.test(name)) throw refusal(entry, 'must be absolute or start with ~/');
  return [resolvePattern(name, home, '/')];
}

/** `workingFolders` starts with the working directory. */
export function rulesOf({ tables, builtIn }: Profile, workingFolders: string[], home: string): PathRule[] {
  const ownRoots = merged(tables, 'workspace_roots').filter(({ value }) => value === true);
  const workspaceRoots = [
    ...workingFolders,
    ...ownRoots.map(({ name }) => resolvePattern(name, home, workingFolders[0] ?? home)),
  ];
  const listed = pathEntries(tables).flatMap((entry) => {
    const isNested = isTable(entry.value);
    const leaves = isNested ? merged(tables, 'filesystem', entry.name) : [entry];
    return leaves.flatMap((leaf) => {
      const below = isNested ? leaf.name : '.';
      if (/^\/|(^|\/)\.\.(\/|$)|^\.\//.test(below)) throw refusal(leaf, 'must lie below its parent entry');
      const effect = EFFECTS.get(leaf.value) ?? 'allow';
      return rootsOf(entry, workspaceRoots, home).map((root) => ruleFor(effect, path.posix.join(root, below), leaf));
    });
  });
  const at = { file: null, key: 'the workspace' };
  const inherited = builtIn === ':workspace' ? workspaceRoots : [];
  return [...listed, ...inherited.map((pattern): PathRule => ({ effect: 'allow', pattern, at }))];
}
