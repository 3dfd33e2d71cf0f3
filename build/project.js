import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @param {string[]} parts */
export const inProject = (...parts) => path.join(ROOT, ...parts);

export const CLI = inProject('dist/cli/grantwatch.js');
