import { APP_FILES } from '../package/config.js';
import { packAndOpen } from '../package/launch.js';
import { pack } from '../package/pack.js';
import { inProject } from '../project.js';

process.exitCode = await packAndOpen({
  app: inProject('release', process.arch === 'x64' ? 'mac' : `mac-${process.arch}`, 'Grantwatch.app'),
  inputs: [...APP_FILES, 'assets/icons/app.png', 'build/package', 'package-lock.json'],
  pack: () => pack([process.arch], ['dir']),
  tools: { ps: '/bin/ps', open: '/usr/bin/open' },
});
