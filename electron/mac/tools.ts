import { execFile } from 'node:child_process';

/** The programs of macOS that we run. Tests put stand-ins in their place. */
export const SYSTEM_TOOLS = {
  log: '/usr/bin/log',
  ps: '/bin/ps',
  codesign: '/usr/bin/codesign',
  mdfind: '/usr/bin/mdfind',
  ioreg: '/usr/sbin/ioreg',
  tccutil: '/usr/bin/tccutil',
};
export type Tools = typeof SYSTEM_TOOLS;

/** A child inherits our grant, so it gets nothing of our environment. */
export const CLEAN_ENVIRONMENT = { PATH: '/usr/bin:/bin', LC_CTYPE: 'en_US.UTF-8', LC_TIME: 'C' };

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

export interface ToolResult {
  /** Null if the program could not start, was killed or ran out of time. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program by absolute path, with no shell. Never rejects. */
export function runTool(tool: string, args: readonly string[], timeoutMs = 10_000): Promise<ToolResult> {
  const options = {
    env: CLEAN_ENVIRONMENT,
    cwd: '/',
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
  } as const;
  return new Promise((resolve) => {
    execFile(tool, args, options, (error, stdout, stderr) => {
      if (error === null) resolve({ exitCode: 0, stdout, stderr });
      else if (typeof error.code === 'number') resolve({ exitCode: error.code, stdout, stderr });
      else resolve({ exitCode: null, stdout, stderr: `${tool} did not finish (${error.code ?? error.signal})` });
    });
  });
}
