import { cpSync } from 'node:fs';
import path from 'node:path';
import { attemptNpm, say } from '../programs.js';
import { inProject, ROOT } from '../project.js';
import { whenChanged } from '../when-changed.js';
import { builderConfig } from './config.js';

/**
 * npm installs only this machine's koffi binary, so each architecture gets an install of its own from the lockfile.
 * @param {string} arch
 */
function installNativeLibraries(arch) {
  const folder = inProject(`.tools/darwin-${arch}`);
  return whenChanged(folder, ['package-lock.json'], () => {
    say(`Fetching the native libraries for ${arch}`);
    for (const file of ['package.json', 'package-lock.json']) cpSync(inProject(file), path.join(folder, file));
    const args = ['ci', '--omit=dev', '--include=optional', '--ignore-scripts', '--os=darwin', `--cpu=${arch}`];
    if (!attemptNpm(args, folder)) throw new Error(`Could not fetch the native libraries for ${arch}.`);
  });
}

/**
 * Packages into release/: signed and notarised if a certificate is named, and otherwise signed ad hoc.
 * @param {string[]} architectures
 * @param {string[]} targets None means dmg, zip and pkg.
 */
export async function pack(architectures, targets) {
  for (const arch of architectures) await installNativeLibraries(arch);
  const hasCertificate = Boolean(process.env.CSC_LINK || process.env.CSC_NAME);
  // In a pull request electron-builder skips signing to protect a certificate. Unsigned, the app would not start.
  if (!hasCertificate) process.env.CSC_FOR_PULL_REQUEST = 'true';
  const { build } = await import('electron-builder');
  await build({
    projectDir: ROOT,
    mac: targets,
    arm64: architectures.includes('arm64'),
    x64: architectures.includes('x64'),
    publish: 'never',
    config: builderConfig({ hasCertificate, modules: '.tools/darwin-${arch}/node_modules' }),
  });
}
