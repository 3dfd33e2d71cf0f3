import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { run, say } from '../programs.js';
import { whenChanged } from '../when-changed.js';

/**
 * `open` would bring a copy that is still running to the front, and never start the new one.
 * @param {string} app
 * @param {string} ps
 */
function quitRunningCopy(app, ps) {
  const executable = path.join(app, 'Contents/MacOS/Grantwatch');
  for (const line of execFileSync(ps, ['-xww', '-o', 'pid=,comm='], { encoding: 'utf8' }).split('\n')) {
    const [, pid, command] = /^ *(\d+) (.*)$/.exec(line) ?? [];
    if (command === executable) process.kill(Number(pid));
  }
}

/**
 * Opens the app through Launch Services, so that it answers for its own permissions and not the terminal's.
 * It is packed again only when its contents change, because a new ad hoc signature loses Full Disk Access.
 * @param {{ app: string, inputs: string[], pack: () => unknown, tools: { ps: string, open: string } }} options
 */
export async function packAndOpen({ app, inputs, pack, tools }) {
  const folder = path.dirname(app);
  const wasPacked = existsSync(app);
  if (!wasPacked) rmSync(folder, { recursive: true, force: true });
  await whenChanged(folder, inputs, async () => {
    say('Packaging Grantwatch.app');
    quitRunningCopy(app, tools.ps);
    await pack();
    if (wasPacked) {
      say('If the old build was signed ad hoc and had Full Disk Access, remove its row and add this build again.');
    }
  });
  say(`Opening ${app}. Look for its shield in the menu bar.`);
  return run(tools.open, [app]);
}
