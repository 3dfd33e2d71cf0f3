import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli/grantwatch.js', import.meta.url));

/** Runs the built CLI to its end. */
export function runCli(
  args: string[],
  options: { input?: string | Buffer; env?: NodeJS.ProcessEnv; cwd?: string } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    ...options,
  });
  return { status, stdout, stderr };
}

export function runCliJson(args: string[]) {
  const { status, stdout, stderr } = runCli([...args, '--format', 'json']);
  if (stdout === '') throw new Error(`exit ${status} and no output: ${stderr}`);
  return { status, stderr, json: JSON.parse(stdout) };
}
