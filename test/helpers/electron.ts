import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { _electron } from 'playwright';
import { onTestFinished, type TestContext } from 'vitest';
import { inProject, ROOT } from '../../build/project.js';
import { ELECTRON_SWITCHES, findElectron, hasDisplay } from '../../build/setup/electron.js';

const LAUNCHER = inProject('test/helpers/electron-launcher.cjs');

interface Launch {
  /** What the entry sees as its arguments. */
  args?: string[];
  /** The checkout, whose entry is the development one, or a packed app.asar. */
  appPath?: string;
  /** A fake Mac that stands in for this machine. */
  confineTo?: string;
  failNotifications?: boolean;
}

/** For `beforeEach`: skips a test, and says why, where Electron cannot run. */
export function needsElectron({ skip }: TestContext) {
  skip(!findElectron(), 'there is no Electron binary; set GRANTWATCH_ELECTRON');
  skip(!hasDisplay(), 'there is no display for Electron');
}

function environmentFor({ args = [], appPath = ROOT, ...rest }: Launch) {
  return { ...process.env, GRANTWATCH_TEST_LAUNCH: JSON.stringify({ args, appPath, ...rest }) };
}

/** Starts the app with nothing attached to it. */
export function spawnApp(launch: Launch, switches: string[] = []) {
  const child = spawn(findElectron()!, [...ELECTRON_SWITCHES, ...switches, LAUNCHER], { env: environmentFor(launch) });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  return { child, ended: once(child, 'close').then(([code]) => ({ code, stderr })) };
}

/** Starts the app under Playwright, and waits for its menu. */
export async function launchApp(launch: Launch) {
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [...ELECTRON_SWITCHES, LAUNCHER],
    env: environmentFor(launch),
  });
  onTestFinished(() => app.close().catch(() => {}));
  const menu = () => app.evaluate(() => globalThis.seen.menu?.items.map((item) => item.label) ?? []);
  while ((await menu()).length === 0) await new Promise((resolve) => setTimeout(resolve, 20));

  return {
    app,
    menu,
    icon: async () => path.basename(await app.evaluate(() => globalThis.seen.icon), 'Template.png'),
    links: () => app.evaluate(() => globalThis.seen.links),
    dialogs: () => app.evaluate(() => globalThis.seen.dialogs),
    notifications: () =>
      app.evaluate(() =>
        globalThis.seen.notifications.map(({ title, body, silent, wasShown }) => ({ title, body, silent, wasShown })),
      ),
    renderers: () => app.evaluate(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab').length),
    choose: (label: string) =>
      app.evaluate((_, label) => globalThis.seen.menu.items.find((item) => item.label === label).click(), label),
    /** `action` is the notification's button. */
    answerNotification: (event: 'click' | 'action') =>
      app.evaluate((_, event) => void globalThis.seen.notifications.at(-1).emit(event), event),
    saveNextAs: (file: string) => app.evaluate((_, file) => void (globalThis.seen.savePath = file), file),
    closeWindow: () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()),
    /** The window, once its page has loaded. */
    page: async () => {
      const page = app.windows().find((each) => !each.isClosed()) ?? (await app.waitForEvent('window'));
      await page.waitForFunction(() => document.getElementById('root')?.hasChildNodes());
      return page;
    },
  };
}
