import { attempt, say } from '../programs.js';
import { whenChanged } from '../when-changed.js';

const SOURCES = ['electron', 'renderer', 'shared', 'assets', 'build', 'package.json', 'package-lock.json'];

export function buildIfChanged() {
  return whenChanged('dist', SOURCES, () => {
    say('Building');
    if (!attempt('node', ['build/bundle.js'])) throw new Error('The build failed.');
  });
}
