import { run, say } from '../programs.js';
import { CLI, ROOT } from '../project.js';
import { ELECTRON_SWITCHES, findOrDownloadElectron, hasDisplay } from '../setup/electron.js';

const DOWNLOAD_TIMEOUT_MS = 45_000;

const browserOptions = process.argv.slice(2);
const electron = browserOptions.length === 0 && hasDisplay() && findOrDownloadElectron(DOWNLOAD_TIMEOUT_MS);

if (electron) say('Starting Grantwatch on the sample Mac. Look for its icon in the menu bar or tray.');
// On Linux, Electron may be there and still lack a library or its sandbox helper. The browser serves then too.
const exitCode = electron ? await run(electron, [...ELECTRON_SWITCHES, ROOT, '--sample']) : null;
const WAS_STOPPED = [0, 129, 130, 143];
if (exitCode === null || !WAS_STOPPED.includes(exitCode)) {
  say('Starting Grantwatch on the sample Mac, for a browser');
  process.exitCode = await run('node', [CLI, 'ui', '--sample', ...browserOptions]);
}
