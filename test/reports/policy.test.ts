import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkPolicy } from '../../shared/policy/check.ts';
import { DEFAULT_POLICY } from '../../shared/policy/default-policy.ts';
import { parsePolicy } from '../../shared/policy/policy.ts';
import { requirementWeakness } from '../../shared/policy/requirement.ts';
import { BLIND, BLOCKED, exposure, grant, ITERM, OPEN, signedBy, snapshot, TERMINAL } from './fixtures.ts';

const rules = (policy, fields) =>
  checkPolicy(snapshot(fields), parsePolicy(policy, 'p.json')).violations.map(({ rule }) => rule);
const signed = (client, team) => grant(client, { requirement: signedBy(client, team) });

describe('a policy file', () => {
  test('is the default where it says nothing, and the example is valid', () => {
    expect(parsePolicy({}, 'p.json')).toEqual(DEFAULT_POLICY);
    expect(DEFAULT_POLICY.forbiddenKinds).toEqual(['terminal', 'agent', 'agent-host', 'interpreter', 'remote-login']);
    expect(parsePolicy(JSON.parse(readFileSync('assets/it/policy.json', 'utf8')), 'p.json').required).toHaveLength(1);
  });

  test.for([
    [{ forbidenKinds: [] }, 'unknown key "forbidenKinds"'],
    [{ allowed: [{ ID: 'a' }] }, 'unknown key "ID" in allowed[0]'],
    [{ agents: { sandboxed: true } }, 'unknown key "sandboxed" in agents'],
    [{ forbiddenKinds: ['terminals'] }, 'forbiddenKinds[0]: Invalid option'],
    [{ required: [{ id: 'a', teamId: 'x' }] }, 'required[0].teamId: expected ten capitals'],
    [{ version: 2 }, 'reads only version 1'],
    [[], 'p.json is not a valid policy'],
  ] as const)('is refused with the cause: %j', ([policy, message]) => {
    expect(() => parsePolicy(policy, 'p.json')).toThrow(message);
  });
});

describe('holders', () => {
  test('only a grant in force counts, once for each client', () => {
    const denied = grant(TERMINAL, { origin: 'mdm', state: 'denied' });
    expect(rules({}, { grants: [grant(TERMINAL), grant(TERMINAL, { origin: 'mdm' })] })).toEqual(['forbidden-kind']);
    expect(rules({}, { grants: [grant(TERMINAL), denied, grant(ITERM, { state: 'denied' })] })).toEqual([]);
    expect(rules({}, { grants: [grant('com.bombich.ccc')] })).toEqual([]);
  });

  test("the file's kind and the client's own both count", () => {
    const grants = [{ ...grant('com.example.tool'), kind: 'backup' }];
    expect(rules({ forbiddenKinds: ['other'] }, { grants })).toEqual(['forbidden-kind']);
    expect(rules({ forbiddenKinds: ['backup'] }, { grants })).toEqual(['forbidden-kind']);
  });

  test('an exception holds only under its signer', () => {
    const policy = { allowed: [{ id: ITERM, teamId: 'H7V7XYVQ7D' }] };
    const selfMade = grant(ITERM, { requirement: 'certificate leaf[subject.OU] = H7V7XYVQ7D' });
    expect(rules(policy, { grants: [signed(ITERM, 'H7V7XYVQ7D')] })).toEqual([]);
    for (const impostor of [signed(ITERM, 'A1B2C3D4E5'), selfMade, grant(ITERM)])
      expect(rules(policy, { grants: [impostor] })).toEqual(['wrong-signer']);
    expect(rules({ allowed: [{ id: ITERM }] }, { grants: [signed(ITERM, 'A1B2C3D4E5')] })).toEqual(['wrong-signer']);
  });

  test('"apple" stands for the system signature', () => {
    const policy = { allowed: [{ id: TERMINAL, teamId: 'apple' }] };
    expect(rules(policy, { grants: [grant(TERMINAL, { requirement: 'identifier a and anchor apple' })] })).toEqual([]);
    expect(rules(policy, { grants: [signed(TERMINAL, 'A1B2C3D4E5')] })).toEqual(['wrong-signer']);
  });

  test('required holders are allowed, and must be there', () => {
    const policy = { onlyAllowed: true, required: [{ id: 'com.example.edr', teamId: 'A1B2C3D4E5' }] };
    expect(rules(policy, { grants: [signed('com.example.edr', 'A1B2C3D4E5')] })).toEqual([]);
    expect(rules(policy, { grants: [grant('com.bombich.ccc')] })).toEqual(['not-allowed', 'required-missing']);
  });

  test('a blind Mac never passes, and is not said to lack a holder', () => {
    const policy = { forbiddenKinds: [], required: [{ id: 'com.example.edr' }] };
    const damagedMdm = [
      { id: 'system-db', status: 'ok' },
      { id: 'mdm', status: 'error' },
    ];
    for (const sources of [BLIND, damagedMdm, []]) expect(rules(policy, { sources })).toEqual(['blind']);
  });
});

test('agents must be protected as configured and as they run', () => {
  const policy = { agents: { sandbox: true, blocked: ['messages'] } };
  const agent = (sandbox, reads) => ({ id: 'claude-code', sandbox, reads });
  expect(rules({}, { agents: [agent('off', OPEN)] })).toEqual([]);
  expect(rules(policy, { agents: [agent('on', BLOCKED)] })).toEqual([]);
  expect(rules(policy, { agents: [agent('unknown', {})] })).toEqual(['agent-not-sandboxed', 'agent-not-blocked']);
  expect(rules(policy, { agents: [agent('on', BLOCKED)], exposures: [exposure()] })).toEqual(['agent-not-blocked']);
});

describe('a code requirement', () => {
  const TEAM = 'anchor apple generic and certificate leaf[subject.OU] = A1B2C3D4E5';
  const STORE = 'anchor apple generic and certificate leaf[field.1.2.840.113635.100.6.1.9] /* exists */';

  test.for([
    ['identifier "a" and anchor apple', 'strong'],
    [`identifier "a or (b" and ${TEAM}`, 'strong'],
    [`(${STORE} or ${TEAM}) and identifier a`, 'strong'],
    [`(identifier a or identifier b) and certificate leaf = H"00ff"`, 'strong'],
    ['identifier a and\n  anchor apple generic and cert leaf[subject.ou]=x', 'strong'],
    ['cdhash H"00ff" or cdhash H"11ee"', 'strong'],
    [TEAM, 'any program of its signer'],
    ['anchor apple', 'any program of its signer'],
    ['identifier "a" and anchor apple generic', 'any developer'],
    ['identifier a and anchor apple generic and certificate leaf[subject.OU] = A*', 'any developer'],
    ['identifier "a and anchor apple"', 'anyone can sign'],
    ['identifier a /* and anchor apple */', 'anyone can sign'],
    [`identifier a and ${TEAM} or identifier a`, 'anyone can sign'],
    ['identifier a and !anchor apple', 'anyone can sign'],
    ['identifier a and certificate leaf[subject.OU] = A1B2C3D4E5', 'anyone can sign'],
    ['always', 'anyone can sign'],
    ['('.repeat(100_000), 'anyone can sign'],
    [null, 'no code requirement'],
  ])('is judged: %#', ([requirement, text]) => {
    expect(requirementWeakness(requirement)?.text ?? 'strong').toContain(text);
  });

  test('is weak whenever one alternative is, whatever the rest says', async () => {
    const word = fc.constantFrom('and', 'or', '!', '(', ')', 'anchor apple', 'identifier a', 'cdhash H"00"', TEAM);
    await fc.assert(
      fc.property(fc.array(word), (words) => {
        expect(requirementWeakness(`${words.join(' ')} or always`)?.severity).toBe('high');
      }),
    );
  });
});
