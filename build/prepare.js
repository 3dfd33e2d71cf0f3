// npm runs this after `npm install` in a checkout, before `npm pack`, and when it installs the CLI from git.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { attemptNpm } from './programs.js';
import { inProject, ROOT } from './project.js';
import { installDependencies } from './setup/dependencies.js';

/**
 * For `npm install --global <git URL>`, npm runs an inner install that inherits "global". Instead of fetching our
 * build tools, it replaces the folder being installed, dependencies and all, with a link to its temporary clone.
 */
function repairGlobalInstallFromGit() {
  const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
  if (npm_config_global !== 'true' || !isInnerInstall) return;
  const folder = path.join(npm_config_global_prefix, 'lib/node_modules/grantwatch');
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(folder) !== realpathSync(ROOT)) return;
  unlinkSync(folder);
  const { dependencies, optionalDependencies } = manifest;
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies, optionalDependencies }));
  // The outer npm runs the install scripts afterwards.
  const args = ['install', '--ignore-scripts', '--no-package-lock'];
  if (!attemptNpm(args, folder)) throw new Error('Could not install the dependencies of the CLI.');
}

repairGlobalInstallFromGit();
if (!existsSync(inProject('node_modules/esbuild'))) await installDependencies();
await import('./bundle.js');
