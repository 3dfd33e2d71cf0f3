import { pack } from '../package/pack.js';
import { say } from '../programs.js';

if (process.platform === 'darwin') {
  await pack(['arm64', 'x64'], process.argv.slice(2));
} else {
  say('Packaging needs a Mac, for codesign, hdiutil and pkgbuild.');
  process.exitCode = 2;
}
