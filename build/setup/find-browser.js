import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import { findProgram } from './find-program.js';

/**
 * The Chromium that tests drive: GRANTWATCH_BROWSER, one on PATH, or Playwright's own.
 * @returns {string | undefined}
 */
export function findBrowser() {
  return (
    process.env.GRANTWATCH_BROWSER ??
    findProgram('chromium', 'google-chrome', 'chromium-browser') ??
    [chromium.executablePath()].find((file) => existsSync(file))
  );
}
