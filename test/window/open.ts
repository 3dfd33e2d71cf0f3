import type { Browser, BrowserContextOptions, Page } from 'playwright';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchBrowser } from '../helpers/browser.ts';
import { tempFolder } from '../helpers/temp.ts';
import { newPage, startStage, type StageOptions } from './stage.ts';

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** A page that is closed with the test, which fails if a script threw or broke the content security policy. */
export async function openPage(url: string, options?: BrowserContextOptions) {
  const page = await newPage(browser, options);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security') && errors.push(message.text()));
  onTestFinished(async () => {
    await page.context().close();
    if (errors.length > 0) throw new Error(errors.join('\n'));
  });
  await page.goto(url);
  return page;
}

export async function openWindow(options?: StageOptions, pageOptions?: BrowserContextOptions) {
  const stage = await startStage(tempFolder(), options);
  onTestFinished(stage.stop);
  return { ...stage, page: await openPage(stage.url, pageOptions) };
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

/** For `expect.poll`: reads the visible text of a part of the page, on one line. */
export const textOf =
  (page: Page, selector = 'main') =>
  async () =>
    (await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' ');

export const headline = (page: Page) => textOf(page, '.hero h2');
export const selectedRow = (page: Page) => textOf(page, '[aria-selected=true]');
