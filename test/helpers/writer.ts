import { setTimeout as sleep } from 'node:timers/promises';
import { seeded } from '../bench/harness.ts';
import { FakeMac } from './fake-mac.ts';

// A program that stands in for tccd: `node writer.ts ROOT COUNT MAX_GAP_MS SEED`. It has no busy timeout, so it
// crashes if a reader ever holds a lock. Each commit grants two clients and prints its number.
const [root, count, maxGap, seed] = process.argv.slice(2);
const [mac, random] = [new FakeMac(root), seeded(Number(seed))];
for (let number = 0; number < Number(count); number++) {
  await sleep(random() * Number(maxGap));
  mac.set([`com.example.first${number}`, `com.example.second${number}`], { signer: 'EXAMPLE123' });
  process.stdout.write(`${number}\n`);
}
