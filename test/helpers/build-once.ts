import { execFileSync } from 'node:child_process';

export default function buildOnce() {
  execFileSync(process.execPath, ['build/bundle.js'], { stdio: 'inherit' });
}
