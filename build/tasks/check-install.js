// Installs the CLI outside the checkout, as a user would, and runs it. Slow, so it is no part of `npm test`:
// on Node 20, npm picks better-sqlite3 12 and may have to compile it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { FakeMac } from '../../test/helpers/fake-mac.ts';
import { attemptNpm, say } from '../programs.js';
import { inProject, ROOT } from '../project.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'grantwatch-install-'));
const mac = new FakeMac(path.join(scratch, 'mac')).set('com.mitchellh.ghostty');

/**
 * Starts the CLI, gives `inspect` the first line of its output that matches, and stops it.
 * @param {string} cli
 * @param {string[]} args
 * @param {RegExp} pattern
 * @param {(match: string) => unknown} [inspect]
 */
async function waitForLine(cli, args, pattern, inspect) {
  const child = spawn(cli, args, { cwd: scratch, stdio: ['ignore', 'pipe', 'inherit'], timeout: 60_000 });
  const exited = once(child, 'exit');
  try {
    for await (const line of createInterface(child.stdout)) {
      const [match] = pattern.exec(line) ?? [];
      if (match) return await inspect?.(match);
    }
    assert.fail(`\`grantwatch ${args.join(' ')}\` ended without printing ${pattern}`);
  } finally {
    child.kill();
    await exited;
  }
}

/** @param {string[]} args What to give `npm install`. */
async function checkInstall(args) {
  const prefix = mkdtempSync(path.join(scratch, 'prefix-'));
  writeFileSync(path.join(prefix, 'package.json'), '{ "private": true }');
  assert.ok(attemptNpm(['install', ...args], prefix), 'npm could not install it');
  const installed = readdirSync(prefix, { recursive: true, encoding: 'utf8' });
  const has = (/** @type {string} */ file) => installed.some((each) => each.endsWith(file));
  assert.ok(has('node_modules/grantwatch/dist/renderer/main.js'), 'the window is missing');
  assert.ok(!has('node_modules/electron'), 'the CLI pulled in Electron');

  const cli = path.join(prefix, args.includes('--global') ? 'bin' : 'node_modules/.bin', 'grantwatch');
  const scan = execFileSync(cli, ['scan', '--root', mac.root, '--format', 'json'], { cwd: scratch, encoding: 'utf8' });
  assert.match(scan, /"product": "Ghostty"/);
  await waitForLine(cli, ['watch', '--root', mac.root, '--format', 'ndjson'], /"type":"ready"/);
  await waitForLine(cli, ['ui', '--sample', '--no-open'], /http:\/\/\S+/, async (url) => {
    assert.match(await (await fetch(url)).text(), /<title>Grantwatch/);
  });
}

/** `npm pack` rebuilds dist/, so it runs in a copy. */
function packTarball() {
  const copy = path.join(scratch, 'copy');
  execFileSync('git', ['clone', '--quiet', ROOT, copy]);
  symlinkSync(inProject('node_modules'), path.join(copy, 'node_modules'));
  assert.ok(attemptNpm(['pack'], copy), 'npm pack failed');
  return path.join(copy, readdirSync(copy).find((file) => file.endsWith('.tgz')) ?? '');
}

try {
  const [tarball, gitUrl] = [packTarball(), `git+${pathToFileURL(ROOT).href}`];
  const searchPath = process.env.PATH;
  // The Node that started npm is the user's own, and may be older than the one that the build tools need.
  const usersNode = process.env.npm_node_execpath ?? process.execPath;
  const installs = [
    { node: process.execPath, args: [tarball] },
    { node: process.execPath, args: ['--global', gitUrl] },
    { node: usersNode, args: ['--global', tarball] },
    { node: usersNode, args: [gitUrl] },
  ];
  for (const { node, args } of installs) {
    process.env.PATH = [path.dirname(node), searchPath].join(path.delimiter);
    say(`npm install ${args.join(' ')}, on Node ${execFileSync(node, ['--version'], { encoding: 'utf8' }).trim()}`);
    await checkInstall(args);
  }
  say('Each install runs scan, watch and ui');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
