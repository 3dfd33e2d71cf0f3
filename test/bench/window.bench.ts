import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import type { Browser, Page } from 'playwright';
import { launchBrowser } from '../helpers/browser.ts';
import { FakeMac } from '../helpers/fake-mac.ts';
import { addCrowd, addHistory } from '../window/crowd.ts';
import { goTo, newPage, startStage, VIEWS } from '../window/stage.ts';
import { ms, percentile, times, type Bench, type Result } from './harness.ts';

const SIZES = [
  [500, 10_000],
  [5000, 100_000],
];
const ROUNDS = 7;
const MAX_FRAME_MS = 50;

/** Runs in the page: when the headline and the map were first painted, counted from the start of loading. */
function noteFirstPaint() {
  const painted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('.map')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
  Object.assign(window, { painted });
}

async function timeToUseful(browser: Browser, url: string) {
  const page = await newPage(browser);
  await page.addInitScript(noteFirstPaint);
  await page.goto(url);
  const time: number = await page.evaluate('painted');
  await page.context().close();
  return time;
}

/** The time from each frame to the next, while the list is scrolled by a screen in each or a search is typed. */
function frameTimes(page: Page, work: 'scroll' | 'search') {
  return page.evaluate(async (isSearch) => {
    const nextFrame = () => new Promise(requestAnimationFrame).then(() => performance.now());
    const [list, field] = [document.querySelector('.list')!, document.querySelector<HTMLElement>('[type=search]')!];
    const keys = ['maple 1', 'cedar', 'zq', 'claude'].flatMap((word) => [
      ...word.split(''),
      ...Array(word.length).fill(''),
    ]);
    const frames: number[] = [];
    field.focus();
    let last = await nextFrame();
    for (let step = 0; step < (isSearch ? 4 * keys.length : 160); step++) {
      const key = keys[step / 4];
      if (!isSearch) list.scrollTop += list.clientHeight;
      else if (key !== undefined) document.execCommand(key ? 'insertText' : 'delete', false, key);
      const now = await nextFrame();
      frames.push(now - last);
      last = now;
    }
    return frames;
  }, work === 'search');
}

async function measureFrames(browser: Browser, url: string, size: string) {
  const page = await newPage(browser);
  await page.goto(url);
  const results: Result[] = [];
  for (const view of ['Grants', 'Activity']) {
    for (const work of ['scroll', 'search'] as const) {
      await goTo(page, view);
      const frames = await frameTimes(page, work);
      const slow = percentile(frames, 0.99);
      results.push({
        work: `window, ${size}: ${work} in ${view}, a frame at p99`,
        ours: `${ms(slow)} (worst ${ms(Math.max(...frames))})`,
        baseline: '',
        ratio: '',
        target: `under ${MAX_FRAME_MS} ms`,
        met: slow < MAX_FRAME_MS,
      });
    }
  }
  await page.context().close();
  return results;
}

/** The time from a click in the sidebar until the view is painted, at its first showing. */
async function timeViews(browser: Browser, url: string) {
  const page = await newPage(browser);
  await page.goto(url);
  await page.locator('.map').waitFor();
  const viewTimes = new Map<string, number>();
  for (const view of VIEWS.slice(1)) {
    const button = page.getByRole('navigation').getByRole('button', { name: new RegExp(`^${view}`) });
    const time = await button.evaluate(async (element: HTMLElement) => {
      const start = performance.now();
      element.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector('main :is(.column, .list .row, .empty)'));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    });
    viewTimes.set(view, time);
  }
  await page.context().close();
  return viewTimes;
}

async function measureViews(browser: Browser, url: string, emptyUrl: string, size: string): Promise<Result> {
  const [ours, baseline] = [await timeViews(browser, url), await timeViews(browser, emptyUrl)];
  const [total, emptyTotal] = [ours, baseline].map((each) => [...each.values()].reduce((sum, time) => sum + time));
  return {
    work: `window, ${size}: opening each other view`,
    ours: Array.from(ours, ([view, time]) => `${view} ${ms(time)}`).join(', '),
    baseline: `all seven, empty: ${ms(emptyTotal)}`,
    ratio: times(total / emptyTotal),
    target: '',
    met: null,
  };
}

const bench: Bench = async ({ seed, folder }) => {
  const stageOf = async (grants: number, events: number) => {
    const mac = new FakeMac(path.join(folder, `mac-${grants}`));
    const dataFolder = mkdtempSync(path.join(folder, 'data'));
    if (grants > 0) addHistory(dataFolder, addCrowd(mac, grants, seed), events);
    return startStage(folder, { mac: await mac.open(), dataFolder, environment: { shell: 'app' } });
  };
  const [browser, empty] = [await launchBrowser(), await stageOf(0, 0)];
  const results: Result[] = [];
  try {
    for (const [grants, events] of SIZES) {
      const size = `${grants.toLocaleString('en')} grants and ${events.toLocaleString('en')} events`;
      const full = await stageOf(grants, events);
      const rounds: number[][] = [];
      for (let round = 0; round < ROUNDS; round++)
        rounds.push([await timeToUseful(browser, full.url), await timeToUseful(browser, empty.url)]);
      const [ours, baseline] = [0, 1].map((side) =>
        percentile(
          rounds.map((round) => round[side]),
          0.5,
        ),
      );
      results.push(
        {
          work: `window, ${size}: until the Overview is painted`,
          ours: ms(ours),
          baseline: `an empty window: ${ms(baseline)}`,
          ratio: times(ours / baseline),
          target: 'at most 2×',
          met: ours <= 2 * baseline,
        },
        await measureViews(browser, full.url, empty.url, size),
        ...(await measureFrames(browser, full.url, size)),
      );
      await full.stop();
    }
  } finally {
    await empty.stop();
    await browser.close();
  }
  return results;
};

export default bench;
