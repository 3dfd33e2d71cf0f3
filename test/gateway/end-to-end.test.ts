import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runCliJson } from '../helpers/cli.ts';
import { CLINIC, NO_SANDBOX, PLUMBER, setUp } from './setup.ts';

const AGENT = [process.execPath, path.join(import.meta.dirname, 'agent.js')];

test('an agent in the sandbox gets what was approved and nothing else, and the audit has all of it', async ({
  skip,
}) => {
  skip(NO_SANDBOX !== null, NO_SANDBOX ?? '');
  const { fake, gateway, project, confirmPresence, startRun } = await setUp();
  const chatDb = fake.local('~/Library/Messages/chat.db');
  expect(readFileSync(chatDb, 'latin1')).toMatch(/^SQLite format 3/);
  fake.write('~/keys/deploy', 'deploy-key-value\n');
  gateway.saveSource({ id: 'deploy', kind: 'credential', tier: 'secret', path: '~/keys/deploy' });

  const denied = startRun({ agent: 'unwanted', writable: ['.'] }, ['touch', 'ran']);
  await denied.decide(false);
  expect(await denied.done).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('was not approved'),
  });
  expect(existsSync(path.join(project, 'ran'))).toBe(false);

  const run = startRun({ sources: ['messages'], contacts: ['+1 (202) 555-0100'] }, AGENT);
  const lines = createInterface({ input: run.child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value ?? JSON.stringify(run.output.stderr));
  const tell = (order) => {
    run.child.stdin.write(`${JSON.stringify(order)}\n`);
    return next();
  };
  await run.decide(true);
  expect(confirmPresence).toHaveBeenCalledExactlyOnceWith('let test-agent read personal data');

  const approvedCall = { tool: 'recent_messages', input: { contact: PLUMBER, limit: 2 } };
  const tools = await tell({ whenTerminated: approvedCall });
  expect(tools.map(({ name }) => name)).toContain('recent_messages');
  expect(await tell({ read: chatDb })).toMatch(/^Failed: (ENOENT|EPERM)/);
  expect((await tell(approvedCall)).items).toMatchObject([
    { contact: PLUMBER, fromMe: false, text: 'Booked for Tuesday at 10:30.' },
    { contact: PLUMBER, fromMe: true, text: 'Tuesday works, any time after 10.' },
  ]);
  expect(await tell({ tool: 'recent_messages', input: { contact: CLINIC } })).toMatch(/^Refused: That contact is not/);
  expect(await tell({ tool: 'get_credential', input: { source: 'deploy' } })).toMatch(
    /^Refused: .* is secret, which is not/,
  );
  expect(await tell({ tool: 'recent_messages', input: { contact: PLUMBER, sql: 'SELECT 1' } })).toMatch(
    /^Refused: .*unknown key/,
  );

  // The app's clock passes the expiry. The agent ignores SIGTERM and calls once more before it is killed.
  const realNow = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + 11 * 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(await next()).toBe('Refused: The run has expired.');
  expect(await run.done).toMatchObject({ status: 143, stderr: expect.stringContaining('The run has expired.') });

  const { status, json } = runCliJson(['audit', '--root', fake.root]);
  expect(status).toBe(0);
  expect(json.verification).toMatchObject({ intact: true, entries: 10 });
  expect(json.entries.toReversed()).toMatchObject([
    { event: 'requested', agent: 'unwanted' },
    { event: 'denied', agent: 'unwanted' },
    { event: 'requested', agent: 'test-agent', purpose: 'Find the boiler appointment' },
    { event: 'approved' },
    { event: 'answered', agent: 'test-agent', tool: 'recent_messages', source: 'messages', tier: 'personal', count: 2 },
    { event: 'refused', source: 'messages', count: 0, cause: expect.stringContaining('contact') },
    { event: 'refused', source: 'deploy', tier: 'secret', count: 0 },
    { event: 'refused', tool: 'recent_messages', cause: expect.stringContaining('unknown key') },
    { event: 'ended', cause: 'The run has expired.' },
    { event: 'refused', source: 'messages', cause: 'The run has expired.' },
  ]);
  expect(JSON.stringify(json)).not.toMatch(/Tuesday|202555|deploy-key-value/);
});
