import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** @param {string} folder */
function noticeOf(folder) {
  const name = folder.replace(/^.*node_modules\//, '');
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  // A few packages state their licence only in the manifest.
  if (texts.length === 0) texts.push(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return [name, ...texts].join('\n\n');
}

/**
 * Writes the licence of every library in a bundle beside it.
 * @param {import('esbuild').Metafile} metafile
 * @param {string} outdir
 */
export function writeLicences(metafile, outdir) {
  const bundled = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(bundled.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = [...folders].sort().map(noticeOf);
  writeFileSync(path.join(outdir, 'THIRD-PARTY-LICENCES.txt'), `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
