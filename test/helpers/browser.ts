import { chromium } from 'playwright';
import { findBrowser } from '../../build/setup/find-browser.js';

const STAY_OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

/** Headless Chromium that can reach only loopback. The caller closes it. */
export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('No Chromium was found. Run `npm test`, or set GRANTWATCH_BROWSER.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...STAY_OFFLINE] });
}
