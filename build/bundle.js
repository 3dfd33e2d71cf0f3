// Plain JavaScript, because npm runs this on any supported Node when it installs the CLI from git.
import { chmod, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

/** @typedef {import('esbuild').BuildOptions & { outdir: string }} Bundle */

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['better-sqlite3', 'koffi', '@anthropic-ai/sandbox-runtime', 'electron'],
};

/** @type {Bundle} */
const CLI = {
  ...FOR_NODE,
  entryPoints: { grantwatch: 'electron/cli/main.ts' },
  outdir: 'dist/cli',
  target: 'node20.19',
  format: 'esm',
  // Each command loads only its own chunks, which keeps start-up short.
  splitting: true,
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};

/** @type {Bundle} */
const RENDERER = {
  entryPoints: ['renderer/index.html', 'renderer/main.tsx'],
  outdir: 'dist/renderer',
  target: 'chrome114',
  format: 'esm',
  minify: true,
  loader: { '.html': 'copy', '.svg': 'dataurl' },
};

/** @param {Bundle} options */
async function bundle(options) {
  const { metafile } = await build({ ...options, bundle: true, metafile: true, logLevel: 'warning' });
  writeLicences(metafile, options.outdir);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await rm('dist', { recursive: true, force: true });
await Promise.all([CLI, RENDERER].map(bundle));
await chmod('dist/cli/grantwatch.js', 0o755);
