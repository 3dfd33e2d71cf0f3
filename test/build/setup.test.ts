import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { inProject } from '../../build/project.js';
import { isSupported } from '../../build/setup/node.js';
import { standIn } from '../helpers/stand-in.ts';
import { tempFolder } from '../helpers/temp.ts';

const CLI = 'console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2)])); process.exitCode = 3;';

/** The real set-up scripts in a project whose npm, build and CLI only say that they ran. */
function smallProject({ npmExitCode = 0 } = {}) {
  const root = tempFolder();
  const at = (file) => path.join(root, file);
  cpSync(inProject('build'), at('build'), { recursive: true });
  writeFileSync(at('package.json'), '{ "type": "module" }');
  writeFileSync(at('package-lock.json'), '{}');
  writeFileSync(
    at('build/bundle.js'),
    `import fs from 'node:fs';
     fs.mkdirSync('dist/cli', { recursive: true });
     fs.writeFileSync('dist/cli/grantwatch.js', ${JSON.stringify(CLI)});`,
  );
  const npm = standIn(`
    require('fs').mkdirSync('node_modules', { recursive: true });
    console.log('npm ' + process.argv[2]);
    process.exitCode = ${npmExitCode};`);
  const npm_execpath = path.join(path.dirname(npm), 'npm-cli.js');
  renameSync(npm, npm_execpath);

  const run = (args, env = {}) =>
    new Promise((resolve) => {
      const options = { cwd: root, env: { ...process.env, npm_execpath, INIT_CWD: root, ...env } };
      execFile(process.execPath, ['build/run.js', ...args], options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { at, run };
}

it('runs the CLI where it was typed, with its arguments, its exit code and nothing else on stdout', async () => {
  const elsewhere = tempFolder();
  const { status, stdout, stderr } = await smallProject().run(['cli', 'scan', 'a b'], { INIT_CWD: elsewhere });
  expect(JSON.parse(stdout)).toEqual([elsewhere, 'scan', 'a b']);
  expect(status).toBe(3);
  expect(stderr).toMatch(/Installing dependencies\nnpm ci\n.*Building/);
});

it('installs again only for a new lockfile, and builds again only for new sources', async () => {
  const { at, run } = smallProject();
  await run(['build']);
  expect((await run(['build'])).stderr).toBe('');

  mkdirSync(at('shared'));
  writeFileSync(at('shared/new.ts'), '');
  expect((await run(['build'])).stderr).toBe('» Building\n');

  writeFileSync(at('package-lock.json'), '{ "changed": true }');
  expect((await run(['build'])).stderr).toContain('npm ci');
});

it('stops with exit code 2 after a failed install, and tries again next time', async () => {
  const { run } = smallProject({ npmExitCode: 1 });
  const failure = { status: 2, stdout: '', stderr: expect.stringContaining('Could not install') };
  expect(await run(['cli'])).toEqual(failure);
  expect(await run(['cli'])).toEqual(failure);
});

it('sets up once when two tasks start together', async () => {
  const { run } = smallProject();
  const results = await Promise.all([run(['cli']), run(['cli'])]);
  expect(results.map(({ status }) => status)).toEqual([3, 3]);
  expect(results.filter(({ stderr }) => stderr.includes('npm ci'))).toHaveLength(1);
});

it('takes over the lock of a task that died', async () => {
  const { at, run } = smallProject();
  mkdirSync(at('.tools'));
  symlinkSync(String(2 ** 30), at('.tools/setup.lock'));
  expect((await run(['build'])).status).toBe(0);
});

it('leaves a node_modules that is shared through a link alone', async () => {
  const { at, run } = smallProject();
  symlinkSync(tempFolder(), at('node_modules'));
  expect((await run(['build'])).stderr).toBe('» Building\n');
});

it('knows which Node the build tools support', () => {
  const versions = 'v20.20.2 v22.22.1 v22.22.2 v22.23.0 v23.11.0 v24.14.9 v24.15.0 v25.2.0 v26.0.0 junk'.split(' ');
  expect(versions.filter(isSupported)).toEqual(['v22.22.2', 'v22.23.0', 'v24.15.0', 'v26.0.0']);
});

it('has a lockfile that names no registry, and has the native libraries of both kinds of Mac', () => {
  const { packages } = JSON.parse(readFileSync(inProject('package-lock.json'), 'utf8'));
  expect(Object.values(packages).filter((each) => 'resolved' in each)).toEqual([]);
  expect(Object.keys(packages)).toEqual(
    expect.arrayContaining(['arm64', 'x64'].map((arch) => `node_modules/@koromix/koffi-darwin-${arch}`)),
  );
});
