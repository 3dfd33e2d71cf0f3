import * as fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { matchesGlob, segmentsOf } from '../../electron/agents/judge/glob.ts';

const matches = (pattern: string, path: string) => matchesGlob(segmentsOf(pattern), segmentsOf(path));

test('globs match as picomatch does', async () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength: 1, maxLength: 2 });
  const part = fc.constantFrom('**', '*', 'a*', '*b', '?', '*a*', 'a', 'b', '[ab]', '[^a]*', '[b-c]?');
  await fc.assert(
    fc.property(fc.array(part, { maxLength: 3 }), fc.array(name, { maxLength: 4 }), (parts, names) => {
      const [pattern, path] = [parts, names].map((middle) => ['top', ...middle, 'end'].join('/'));
      expect(matches(pattern, path)).toBe(picomatch.isMatch(path, pattern));
    }),
    { numRuns: 2000 },
  );
});

test('a pattern that would make a regular expression backtrack for ever is answered', () => {
  expect(matches(`/${'*a'.repeat(200)}b`, `/${'a'.repeat(250)}`)).toBe(false);
});
