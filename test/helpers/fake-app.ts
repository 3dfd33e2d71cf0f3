import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { build } from 'plist';
import type { FakeMac } from './fake-mac.ts';

/** An app bundle whose executable is named `main`. */
export function addApp(mac: FakeMac, folder: string, id: string) {
  mac.write(`${folder}/Contents/Info.plist`, build({ CFBundleIdentifier: id, CFBundleExecutable: 'main' }));
  mac.write(`${folder}/Contents/MacOS/main`, 'code');
}

/** A link whose target is as the Mac sees it. */
export function addLink(mac: FakeMac, link: string, target: string) {
  mkdirSync(path.dirname(mac.local(link)), { recursive: true });
  symlinkSync(target, mac.local(link));
}
