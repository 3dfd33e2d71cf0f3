import { spawnSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { attempt, attemptNpm, say } from '../programs.js';
import { inProject } from '../project.js';
import { findProgram, programsOnPath } from './find-program.js';

const FROM_CONDA = inProject('.tools/conda-node');
const FROM_NPM = inProject('.tools/npm-node');
const CONDA_NODE = path.join(FROM_CONDA, 'bin/node');
const NPM_NODE = path.join(FROM_NPM, 'node_modules/node/bin/node');

/**
 * Whether the build tools support this Node: 22.22.2, 24.15, or later in those lines, or 26 and up.
 * @param {string} version As `node --version` prints it.
 */
export function isSupported(version) {
  const [major = 0, minor = 0, patch = 0] = (version.match(/\d+/g) ?? []).map(Number);
  if (major === 22) return minor > 22 || (minor === 22 && patch >= 2);
  return major === 24 ? minor >= 15 : major >= 26;
}

/** @param {string} node */
function willDo(node) {
  if (node === process.execPath) return isSupported(process.version);
  const { status, stdout } = spawnSync(node, ['--version'], { encoding: 'utf8' });
  return status === 0 && isSupported(stdout);
}

function installFromConda() {
  const micromamba = findProgram('micromamba');
  if (!micromamba) return false;
  say(`Node ${process.versions.node} cannot run the build tools. Fetching Node 24 from conda-forge into .tools/`);
  rmSync(FROM_CONDA, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  return attempt(micromamba, ['create', '--yes', '--quiet', '--prefix', FROM_CONDA, ...channel, 'nodejs>=24.15,<25']);
}

function installFromNpm() {
  say(`Node ${process.versions.node} cannot run the build tools. Fetching Node 24 from npm into .tools/`);
  rmSync(FROM_NPM, { recursive: true, force: true });
  mkdirSync(FROM_NPM, { recursive: true });
  // The package's install script is what fetches the binary for this machine.
  const manifest = { private: true, dependencies: { node: '^24.15.0' }, allowScripts: { node: true } };
  writeFileSync(path.join(FROM_NPM, 'package.json'), JSON.stringify(manifest));
  return attemptNpm(['install', '--ignore-scripts=false'], FROM_NPM);
}

function findOrInstallNode() {
  const found = [process.execPath, CONDA_NODE, NPM_NODE, ...programsOnPath('node')].find(willDo);
  if (found) return found;
  if (installFromConda() && willDo(CONDA_NODE)) return CONDA_NODE;
  if (installFromNpm() && willDo(NPM_NODE)) return NPM_NODE;
  throw new Error('Could not fetch a newer Node. Install Node 24.15 or later and try again.');
}

/** Makes `node` mean a supported Node for each program that we start. A folder of its own shadows nothing else. */
export function putNodeOnPath() {
  const link = inProject('.tools/bin/node');
  const node = findOrInstallNode();
  mkdirSync(path.dirname(link), { recursive: true });
  if (node !== link) {
    // Replaced in one step, because another task may be using it.
    symlinkSync(node, `${link}.${process.pid}`);
    renameSync(`${link}.${process.pid}`, link);
  }
  const folders = [path.dirname(link), inProject('node_modules/.bin'), process.env.PATH];
  process.env.PATH = folders.join(path.delimiter);
}
