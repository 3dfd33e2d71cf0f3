import type { Severity } from '../model/fields.ts';

// What a code requirement guarantees of the code that meets it, as bits.
const ANCHOR = 1;
const SIGNER = 2;
const PROGRAM = 4;
const EVERYTHING = ANCHOR | SIGNER | PROGRAM;

const MAX_DEPTH = 64;
const TOKEN = /\/\*.*?(?:\*\/|$)|"(?:[^"\\]|\\.)*"?|[()!]|[^\s()!"]+/gs;

/** Matched against one clause, with its tokens joined by single spaces. */
const CLAUSES: [clause: RegExp, guarantees: number][] = [
  [/^(cdhash |never$)/, EVERYTHING],
  [/^anchor apple$/, ANCHOR | SIGNER],
  [/^anchor apple generic$/, ANCHOR],
  [/^(anchor|cert(ificate)? \S+) (= ?)?H "/, ANCHOR | SIGNER],
  [/^cert(ificate)? (leaf|0) ?\[subject\.(OU|CN)\] ?=[^*]+$/i, SIGNER],
  // The Mac App Store's mark: Apple gives each bundle id there to one developer.
  [/^cert(ificate)? (leaf|0) ?\[field\.1\.2\.840\.113635\.100\.6\.1\.9(\.1)?\]( exists)?$/, SIGNER],
  [/^identifier\b/, PROGRAM],
];

/** Both sides of an `and` count, only what both sides of an `or` share, and nothing that is negated. */
function guaranteesOf(requirement: string): number {
  const tokens = (requirement.replace(/^\s*designated\s*=>/, '').match(TOKEN) ?? [])
    .filter((token) => !token.startsWith('/*'))
    .reverse();
  let isBalanced = true;
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;

  function clause(): number {
    const words: string[] = [];
    while (!['and', 'or', ')'].includes(tokens.at(-1) ?? ')')) words.push(tokens.pop() ?? '');
    const text = words.join(' ');
    return CLAUSES.find(([pattern]) => pattern.test(text))?.[1] ?? 0;
  }
  function operand(depth: number): number {
    if (depth > MAX_DEPTH) return 0;
    if (take('!')) {
      operand(depth + 1);
      return 0;
    }
    if (!take('(')) return clause();
    const inner = either(depth + 1);
    isBalanced &&= take(')');
    return inner;
  }
  function both(depth: number): number {
    let guarantees = operand(depth);
    while (take('and')) guarantees |= operand(depth);
    return guarantees;
  }
  function either(depth: number): number {
    let guarantees = both(depth);
    while (take('or')) guarantees &= both(depth);
    return guarantees;
  }

  const guarantees = either(0);
  return isBalanced && tokens.length === 0 ? guarantees : 0;
}

export interface Weakness {
  severity: Severity;
  /** Who else could meet the requirement; ends a sentence. */
  text: string;
}

/** Why code other than the intended program could meet a requirement; null if it pins program and signer. */
export function requirementWeakness(requirement: string | null): Weakness | null {
  if (requirement === null) return { severity: 'high', text: 'there is no code requirement to say who signed it' };
  const guarantees = guaranteesOf(requirement);
  if (!(guarantees & ANCHOR)) return { severity: 'high', text: 'anyone can sign a program that meets its requirement' };
  if (!(guarantees & SIGNER))
    return { severity: 'high', text: 'any developer with a certificate from Apple can meet its requirement' };
  return guarantees & PROGRAM ? null : { severity: 'medium', text: 'any program of its signer meets its requirement' };
}

/** Whether only one signer's code can meet a requirement. */
export function pinsSigner(requirement: string | null): boolean {
  return requirement !== null && (guaranteesOf(requirement) & (ANCHOR | SIGNER)) === (ANCHOR | SIGNER);
}
