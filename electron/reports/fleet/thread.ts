import { parentPort, Worker } from 'node:worker_threads';
import type { Job, Share } from './read-share.ts';

/** Each snapshot is garbage at once. V8 collects sooner under these limits, and the largest snapshot still fits. */
const resourceLimits = { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 1024 };

/** Reads a share of the job in another thread. Import this file with `import()`, so that it is bundled on its own. */
export function readShareInThread(job: Job): Promise<Share> {
  const worker = new Worker(new URL(import.meta.url), { resourceLimits });
  worker.postMessage(job);
  return new Promise((resolve, reject) => worker.once('message', resolve).once('error', reject));
}

parentPort?.once('message', (job: Job) => {
  void import('./read-share.ts').then(({ readShare }) => parentPort?.postMessage(readShare(job)));
});
