import { expect, test } from 'vitest';
import { doubtsOf } from '../../renderer/reach.ts';
import { accessMapOf } from '../../renderer/views/overview/map-model.ts';
import { AUTOMATION } from '../../shared/knowledge/services.ts';
import { aGrant, anExposure, GHOSTTY, reading } from '../helpers/facts.ts';

const FINDER = aGrant(GHOSTTY, { service: AUTOMATION, target: 'com.apple.finder' });

function mapOf({ grants = [aGrant(GHOSTTY)], exposures = [anExposure()], restarts = [] as string[], unread = '' }) {
  const sources = (['system-db', 'processes'] as const).map((id) => ({
    id,
    user: null,
    status: id === unread ? ('denied' as const) : ('ok' as const),
    detail: null,
  }));
  const doubts = { ...doubtsOf(grants, []), restarts: new Set(restarts) };
  const map = accessMapOf({ sources, grants, exposures, doubts, accepted: new Set() });
  const [, holders, agents, places] = map.columns.map(({ nodes }) =>
    nodes.map(({ label, note }) => `${label}: ${note}`),
  );
  return { ...map, holders, agents, places };
}

const blocked = anExposure({ reads: reading('blocked') });
const unlent = anExposure({ access: 'no' });

test.each([
  ['Can read your data', 'Exposed', {}],
  ['Only partly blocked', 'Exposed', { exposures: [anExposure({ reads: reading('partial') })] }],
  ['Can read your data', 'Exposed', { exposures: [blocked, anExposure({ pid: 8 })] }],
  ['Reads are blocked', 'Not reached', { exposures: [blocked] }],
  ['Restart to finish', 'At risk', { exposures: [blocked], restarts: ['claude-code'] }],
  ['Restart to finish', 'At risk', { grants: [], exposures: [unlent], restarts: [GHOSTTY] }],
  ['Has an indirect way', 'At risk', { grants: [FINDER], exposures: [unlent] }],
  ['May have access', 'At risk', { grants: [], exposures: [anExposure({ access: 'unknown' })], unread: 'system-db' }],
  ['No Full Disk Access', 'Not reached', { grants: [], exposures: [unlent] }],
])('an agent is drawn as "%s", and Messages as "%s" (%#)', (agent, place, facts) => {
  const { agents, places, edges } = mapOf(facts);
  expect([agents, places[0]]).toEqual([[`Claude Code: ${agent}`], `Messages: ${place}`]);
  expect(edges.some(({ to }) => to === 'agent:claude-code')).toBe(agent !== 'No Full Disk Access');
});

test('a sentence names only the places that are open', () => {
  const exposures = [anExposure({ reads: { ...reading('blocked'), mail: 'open' } })];
  expect(mapOf({ exposures }).sentences[0]).toBe('Claude Code runs under Ghostty and can read your Mail.');
});

test.each(['system-db', 'processes'])('nothing is called out of reach while %s cannot be read', (unread) => {
  expect(mapOf({ exposures: [], unread }).places[0]).toBe('Messages: Not known');
});

test('the holder in use is drawn however many others there are', () => {
  const others = [
    'com.apple.Terminal',
    'com.googlecode.iterm2',
    '/bin/zsh',
    '/bin/bash',
    '/usr/bin/ruby',
    '/usr/bin/perl',
  ];
  const grants = [...others, 'com.example.Tool'].map((client) => aGrant(client));
  const { holders } = mapOf({ grants, exposures: [anExposure({ holder: 'com.example.Tool' })] });
  expect([holders[0], holders.at(-1)]).toEqual(['Tool: Other', '2 other programs: 2 can run agents']);
});
