// Plain JavaScript, because npm runs this on any supported Node when it installs the CLI from git.
import { chmod, cp, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @type {import('esbuild').BuildOptions} */
const forNode = {
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['better-sqlite3', 'koffi', '@anthropic-ai/sandbox-runtime', 'electron'],
  logLevel: 'warning',
};

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...forNode,
    entryPoints: { grantwatch: 'electron/cli/main.ts' },
    outdir: 'dist/cli',
    target: 'node20.19',
    format: 'esm',
    // Each command loads only its own chunks, which keeps start-up short.
    splitting: true,
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  cp('renderer/index.html', 'dist/renderer/index.html'),
]);
await chmod('dist/cli/grantwatch.js', 0o755);
