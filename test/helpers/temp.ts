import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { FakeMac } from './fake-mac.ts';

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'gw-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function tempMac(macos?: ConstructorParameters<typeof FakeMac>[1]) {
  return new FakeMac(tempFolder(), macos);
}
