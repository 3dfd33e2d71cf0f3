// npm runs this after `npm install` in a checkout, before `npm pack`, and when it installs the CLI from git.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { inProject, ROOT } from './project.js';
import { installDependencies } from './setup/dependencies.js';

/**
 * For `npm install --global <git URL>`, npm's inner install inherits "global". Instead of installing our build
 * tools it links its temporary clone into the global folder, where the link would soon dangle and break the install.
 */
function undoGlobalLinkToClone() {
  const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_ } = process.env;
  if (npm_config_global !== 'true' || !_PACOTE_NO_PREPARE_) return;
  const link = path.join(npm_config_global_prefix, 'lib/node_modules/grantwatch');
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(link) !== realpathSync(ROOT)) return;
  unlinkSync(link);
  mkdirSync(link);
}

undoGlobalLinkToClone();
if (!existsSync(inProject('node_modules/esbuild'))) await installDependencies();
await import('./bundle.js');
