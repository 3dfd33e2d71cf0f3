import { spawn } from 'node:child_process';
import { codeOf } from '../../../shared/errors.ts';
import { failureIn, NOT_ADMIN, type LogFailure } from '../../../shared/log/failures.ts';
import type { LogParser } from '../../../shared/log/parser.ts';
import { CLEAN_ENVIRONMENT } from '../tools.ts';
import { LineFeeder } from './lines.ts';

const EXIT_NO_PERMISSION = 77;
const MAX_STDERR_CHARS = 4096;

interface Handlers {
  /** Called before the output is parsed. */
  onOutput?: () => void;
  /** Null after exit code 0. Not called once the child was killed by us. */
  onEnd: (failure: LogFailure | null) => void;
}

function explain(code: number | null, cause: string, stderr: string): LogFailure | null {
  if (code === 0) return null;
  if (code === EXIT_NO_PERMISSION) return NOT_ADMIN;
  const named = stderr.split('\n').map(failureIn).find(Boolean);
  return named && named.status !== 'error' ? named : { status: 'error', detail: `\`log\` ${cause}` };
}

/** Runs `log` into a parser, and returns the function that kills it. */
export function runLog(tool: string, args: string[], parser: LogParser, { onOutput, onEnd }: Handlers): () => void {
  const child = spawn(tool, args, { env: CLEAN_ENVIRONMENT, cwd: '/', stdio: ['ignore', 'pipe', 'pipe'] });
  const lines = new LineFeeder(parser);
  let stderr = '';
  let isOver = false;

  function kill(): void {
    isOver = true;
    process.off('exit', kill);
    child.kill('SIGKILL');
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  function end(code: number | null, cause: string): void {
    if (isOver) return;
    kill();
    lines.flush();
    onEnd(explain(code, cause, stderr));
  }

  process.on('exit', kill);
  child.on('error', (error) => end(null, `could not start (${codeOf(error)})`));
  child.on('close', (code, signal) => end(code, `stopped (${signal ?? `exit ${code}`})`));
  // The pipes are missing if the system has run out of descriptors.
  child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(0, MAX_STDERR_CHARS)));
  child.stdout?.on('data', (chunk: Buffer) => {
    onOutput?.();
    if (!isOver) lines.push(chunk);
  });
  return kill;
}
