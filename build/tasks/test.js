import { run, say } from '../programs.js';
import { findOrDownloadElectron, hasDisplay } from '../setup/electron.js';
import { installBrowser, installTestPrograms } from '../setup/test-programs.js';

const DOWNLOAD_TIMEOUT_MS = 300_000;

/** @type {[title: string, program: string, ...args: string[]][]} */
const STEPS = [
  ['Checking the format', 'oxfmt', '--check', '.'],
  ['Linting', 'oxlint'],
  ['Checking the types of the Node code', 'tsc', '--project', '.'],
  ['Checking the types of the window', 'tsc', '--project', 'renderer'],
  ['Running the tests', 'vitest', 'run', ...process.argv.slice(2)],
];

installTestPrograms();
installBrowser();
if (!hasDisplay()) say('There is no display, so the tests in Electron will be skipped');
else if (!findOrDownloadElectron(DOWNLOAD_TIMEOUT_MS)) say('The tests in Electron will be skipped');

for (const [title, program, ...args] of STEPS) {
  say(title);
  process.exitCode = await run(program, args);
  if (process.exitCode !== 0) break;
}
