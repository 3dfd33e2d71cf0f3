import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inProject, ROOT } from '../../build/project.js';
import { ELECTRON_SWITCHES, findElectron, hasDisplay } from '../../build/setup/electron.js';
import { seeded, times, type Bench, type Result } from './harness.ts';
import { macWithRows, pollCommand } from './watching.ts';

/** V8 gives memory back for about half a minute after a start. */
const SETTLE_MS = 40_000;
const IDLE_SECONDS = Number(process.env.GRANTWATCH_BENCH_IDLE_SECONDS ?? 300);

const EMPTY_TRAY_APP = `
  const { app, Menu, Tray } = require('electron');
  app.setPath('userData', __dirname + '/empty-profile');
  app.whenReady().then(() => {
    globalThis.tray = new Tray(${JSON.stringify(inProject('assets/icons/tray/quietTemplate.png'))});
    tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]));
  });`;

function treeOf(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return [pid, ...children.flatMap((child) => treeOf(Number(child)))];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
/** Resident size would count the pages of Electron's binary once for each of its processes. */
const privateMb = (pid: number) =>
  Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
/** User and system time, of the process and of its children that have ended, in ticks of 10 ms. */
const cpuMs = (pid: number) =>
  10 * sum(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').slice(11, 15).map(Number));

/** The CPU time that a program and its children use while idle, and their memory afterwards. */
async function measure([program, ...args]: string[], treeFrom = treeOf) {
  const child = spawn(program, args, { stdio: 'ignore' });
  try {
    await sleep(SETTLE_MS);
    const before = sum(treeFrom(child.pid!).map(cpuMs));
    await sleep(IDLE_SECONDS * 1000);
    const pids = treeFrom(child.pid!);
    return { cpu: sum(pids.map(cpuMs)) - before, memory: sum(pids.map(privateMb)) };
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

export default (async ({ seed, folder }) => {
  const electron = findElectron();
  if (!electron || !hasDisplay() || process.platform !== 'linux') {
    console.error('Skipped the app: it is measured on Linux, with Electron and a display.');
    return [];
  }
  const macOf = (name: string, rows: number) => macWithRows(path.join(folder, name), seeded(seed), rows);
  const appCommand = (rows: number) => {
    const data = path.join(folder, `data-${rows}`);
    mkdirSync(data);
    writeFileSync(path.join(data, 'settings.json'), '{ "version": 1, "firstRunDone": true }');
    return [electron, ...ELECTRON_SWITCHES, ROOT, '--root', macOf(`mac-${rows}`, rows).root, '--data', data];
  };
  writeFileSync(path.join(folder, 'empty.cjs'), EMPTY_TRAY_APP);

  const sizes = [400, 4000];
  const [empty, loop, ...apps] = await Promise.all([
    measure([electron, ...ELECTRON_SWITCHES, path.join(folder, 'empty.cjs')]),
    measure(pollCommand(macOf('polled', sizes[0])), (pid) => [pid]),
    ...sizes.map(appCommand).map((command) => measure(command)),
  ]);
  return apps.flatMap(({ cpu, memory }, index): Result[] => [
    {
      work: `private memory of the app, window closed, ${sizes[index]} rows`,
      ours: `${Math.round(memory)} MB`,
      baseline: `an empty tray app: ${Math.round(empty.memory)} MB`,
      ratio: times(memory / empty.memory),
      target: 'at most 1.15×',
      met: memory <= 1.15 * empty.memory,
    },
    {
      work: `CPU of the idle app above an empty one, ${IDLE_SECONDS} s, ${sizes[index]} rows`,
      ours: `${cpu - empty.cpu} ms`,
      baseline: `the sqlite3 loop: ${loop.cpu} ms`,
      ratio: times((cpu - empty.cpu) / loop.cpu),
      target: 'at most 0.1×',
      met: cpu - empty.cpu <= loop.cpu / 10,
    },
  ]);
}) satisfies Bench;
