// Renders the PNG files in assets/icons from the SVG files beside them. Run it after changing a drawing.
import { readdirSync, readFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { findBrowser } from '../setup/find-browser.js';
import { installBrowser } from '../setup/test-programs.js';

const trayStates = readdirSync('assets/icons/tray').flatMap((file) => /^\w+(?=\.svg$)/.exec(file) ?? []);
const renders = [
  { from: 'app.svg', to: 'app.png', size: 1024 },
  // macOS tints an image for the light or dark menu bar when its name ends in "Template".
  ...trayStates.flatMap((state) => [
    { from: `tray/${state}.svg`, to: `tray/${state}Template.png`, size: 16 },
    { from: `tray/${state}.svg`, to: `tray/${state}Template@2x.png`, size: 32 },
  ]),
];

installBrowser();
const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage();
for (const { from, to, size } of renders) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<body style="margin: 0; display: grid">${readFileSync(`assets/icons/${from}`, 'utf8')}`);
  await page.screenshot({ path: `assets/icons/${to}`, omitBackground: true });
}
await browser.close();
