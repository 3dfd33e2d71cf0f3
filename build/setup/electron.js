import { existsSync, readFileSync } from 'node:fs';
import { attempt, say } from '../programs.js';
import { inProject } from '../project.js';

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** GRANTWATCH_ELECTRON, or the official binary if it is there. Importing `electron` would start a download. */
export function findElectron() {
  if (process.env.GRANTWATCH_ELECTRON) return process.env.GRANTWATCH_ELECTRON;
  const record = inProject('node_modules/electron/path.txt');
  const binary = existsSync(record) && inProject('node_modules/electron/dist', readFileSync(record, 'utf8'));
  return binary && existsSync(binary) ? binary : undefined;
}

/**
 * Electron's binary is no part of its npm package, and many networks do not reach the place that it comes from.
 * @param {number} timeout In milliseconds.
 */
export function findOrDownloadElectron(timeout) {
  if (!findElectron()) {
    say('Downloading Electron');
    if (!attempt('install-electron', [], { stdio: 'ignore', timeout })) say('Electron could not be downloaded');
  }
  return findElectron();
}

/** Chromium refuses to start as root with its sandbox on. */
export const ELECTRON_SWITCHES = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
