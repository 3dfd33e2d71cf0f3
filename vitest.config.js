import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // What a test prints matters only when it fails.
    silent: 'passed-only',
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/helpers/build-once.ts',
    setupFiles: 'test/helpers/seed.ts',
    // Generous, because they only bound a hang: no test asserts how long something takes.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
  },
});
