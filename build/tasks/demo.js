import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { run, say } from '../programs.js';
import { CLI, ROOT } from '../project.js';
import { ELECTRON_SWITCHES, findOrDownloadElectron, hasDisplay } from '../setup/electron.js';

const DOWNLOAD_TIMEOUT_MS = 45_000;
/** Quit, or ended by SIGHUP, SIGINT or SIGTERM. */
const STOPPED_ON_PURPOSE = [0, 129, 130, 143];

/** False if there is no Electron, or it could not run, as on a Linux that lacks one of its libraries. */
async function runInElectron() {
  const electron = hasDisplay() && findOrDownloadElectron(DOWNLOAD_TIMEOUT_MS);
  if (!electron) return false;
  say('Starting Grantwatch on the sample Mac. Look for its shield in the menu bar or tray.');
  // Chromium writes its profile until the very end, so the app cannot remove this folder itself.
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'grantwatch-')));
  const exitCode = await run(electron, [...ELECTRON_SWITCHES, ROOT, '--sample', '--data', folder]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  return STOPPED_ON_PURPOSE.includes(exitCode);
}

const optionsForUi = process.argv.slice(2);
if (optionsForUi.length > 0 || !(await runInElectron())) {
  say('Starting Grantwatch on the sample Mac, for a browser');
  process.exitCode = await run('node', [CLI, 'ui', '--sample', ...optionsForUi]);
}
