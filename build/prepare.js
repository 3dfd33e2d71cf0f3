// npm runs this after `npm install` in a checkout, before `npm pack`, and when it installs the CLI from git.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { attemptNpm } from './programs.js';
import { inProject, ROOT } from './project.js';
import { installDependencies } from './setup/dependencies.js';

/**
 * For `npm install --global <git URL>`, npm runs an inner install that inherits "global". Instead of fetching our
 * build tools, it replaces the folder being installed, dependencies and all, with a link to its temporary clone.
 */
function findDamagedGlobalInstall() {
  const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
  const folder = path.join(npm_config_global_prefix, 'lib/node_modules/grantwatch');
  const isLink = npm_config_global === 'true' && lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  return isInnerInstall && isLink && realpathSync(folder) === realpathSync(ROOT) ? folder : null;
}

/** @param {string} folder */
function restoreDependencies(folder) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  mkdirSync(folder);
  const { dependencies, optionalDependencies } = manifest;
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies, optionalDependencies }));
  // The outer npm runs their install scripts afterwards.
  if (!attemptNpm(['install', '--ignore-scripts', '--no-package-lock'], folder)) {
    throw new Error('Could not install the dependencies of the CLI.');
  }
}

const damaged = findDamagedGlobalInstall();
if (damaged) unlinkSync(damaged);
if (damaged || !existsSync(inProject('node_modules/esbuild'))) await installDependencies();
await import('./bundle.js');
// Last, when the outer npm has finished unpacking into that folder.
if (damaged) restoreDependencies(damaged);
