import { parentPort, Worker } from 'node:worker_threads';
import type { Job, Share } from './read-share.ts';

/** Each snapshot is garbage at once; a larger nursery would cost memory in every thread and save no time. */
const NURSERY_MB = 16;

/** Reads a share of the job in another thread. Import this file with `import()`, so that it is bundled on its own. */
export function readShareInThread(job: Job): Promise<Share> {
  const worker = new Worker(new URL(import.meta.url), { resourceLimits: { maxYoungGenerationSizeMb: NURSERY_MB } });
  worker.postMessage(job);
  return new Promise((resolve, reject) => worker.once('message', resolve).once('error', reject));
}

parentPort?.once('message', (job: Job) => {
  void import('./read-share.ts').then(({ readShare }) => parentPort?.postMessage(readShare(job)));
});
