import { attempt, say } from '../programs.js';
import { findBrowser } from './find-browser.js';
import { findProgram } from './find-program.js';

/** Programs that some tests use, and the Debian package of each. */
const DEBIAN_PACKAGES = { bwrap: 'bubblewrap', socat: 'socat', rg: 'ripgrep', sqlite3: 'sqlite3', jq: 'jq' };

/**
 * Only as root: we never ask for a password.
 * @param {string[]} packages
 */
function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) return;
  say(`Installing ${packages.join(', ')} with apt`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  attempt('apt-get', ['update', '-qq']);
  attempt('apt-get', ['install', '--yes', '-qq', '--no-install-recommends', ...packages], { env });
}

export function installBrowser() {
  if (findBrowser()) return;
  say("Downloading Playwright's Chromium");
  attempt('playwright', ['install', '--no-shell', 'chromium'], { timeout: 300_000 });
  if (!findBrowser()) installFromDebian(['chromium', 'fonts-dejavu-core']);
  if (!findBrowser()) throw new Error('The tests need Chromium. Install it, or set GRANTWATCH_BROWSER to its path.');
}

/** Best effort: a test whose program is missing says that it was skipped. */
export function installTestPrograms() {
  const missing = Object.entries(DEBIAN_PACKAGES).filter(([program]) => !findProgram(program));
  if (missing.length > 0) installFromDebian(missing.map(([, name]) => name));
}
