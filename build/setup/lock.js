import { mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from '../programs.js';

/** @param {string} lock */
function isHeld(lock) {
  try {
    return process.kill(Number(readlinkSync(lock)), 0);
  } catch {
    return false;
  }
}

/**
 * A link is made together with its text, the owner's pid, so the lock is never seen half-written.
 * @param {string} lock
 */
function take(lock) {
  if (isHeld(lock)) return false;
  try {
    symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && error.code === 'EEXIST')) throw error;
    if (!isHeld(lock)) rmSync(lock, { force: true });
    return false;
  }
}

/**
 * Lets one task at a time set the checkout up, as when `npm start` and `npm test` start together.
 * @param {string} lock
 * @param {() => Promise<void>} work
 */
export async function withLock(lock, work) {
  mkdirSync(path.dirname(lock), { recursive: true });
  for (let tries = 1; !take(lock); tries++) {
    if (tries === 20) say(`Waiting for another task to finish setting up (it holds ${lock})`);
    await sleep(100);
  }
  try {
    await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
