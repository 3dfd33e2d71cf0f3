import { lstatSync } from 'node:fs';
import { attemptNpm, say } from '../programs.js';
import { inProject, ROOT } from '../project.js';
import { whenChanged } from '../when-changed.js';

export async function installDependencies() {
  // Work trees often share one node_modules through a link, and `npm ci` would empty it for all of them.
  if (lstatSync(inProject('node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  await whenChanged('node_modules', ['package-lock.json'], () => {
    say('Installing dependencies');
    // Each native binary comes inside its package, so no install script needs to run.
    if (!attemptNpm(['ci', '--include=dev', '--include=optional', '--ignore-scripts'], ROOT)) {
      throw new Error('Could not install the dependencies. npm says why above.');
    }
  });
}
