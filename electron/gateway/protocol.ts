import * as z from 'zod';
import { label } from '../../shared/gateway/fields.ts';
import { MAX_MANIFEST_BYTES } from '../../shared/gateway/limits.ts';
import type { ResolvedSource, RunRequest } from '../../shared/gateway/model.ts';
import { clipped } from '../../shared/gateway/search.ts';
import type { Call } from '../../shared/gateway/tools.ts';

/*
 * One JSON value a line, over two Unix sockets: `grantwatch mcp` > `grantwatch run` > the app. Replies come in the
 * order of the requests. A connection to the app carries one run, which ends when it closes at the latest. No request approves.
 */

export const PROTOCOL_VERSION = 1;
export const SOCKET_VARIABLE = 'GRANTWATCH_SOCKET';
export const TOKEN_VARIABLE = 'GRANTWATCH_TOKEN';
/** Room for the largest manifest with every character escaped. */
export const MAX_REQUEST_BYTES = 8 * MAX_MANIFEST_BYTES;

const openSchema = z.strictObject({
  type: z.literal('open'),
  version: z.literal(PROTOCOL_VERSION, 'differs; the app and the command must come from the same release'),
  /** As it was saved. */
  manifest: z.string().max(MAX_MANIFEST_BYTES),
  program: label(1024),
  workingFolder: label(1024).startsWith('/'),
});
export type OpenRequest = z.infer<typeof openSchema>;

export const requestSchema = z.discriminatedUnion('type', [
  openSchema,
  /** `relayed` is the line that came out of the sandbox, unread. */
  z.strictObject({ type: z.literal('call'), relayed: z.string() }),
  /** Follows a permit: `run` has read this many items and waits to pass them on. */
  z.strictObject({ type: z.literal('read'), count: z.int().min(0) }),
  /** `run` got a signal. Answers stop now, not when the command has gone. */
  z.strictObject({ type: z.literal('end') }),
  /** `run` has refused something itself, and wants that in the audit. Before there is a run, `manifest` says whose. */
  z.strictObject({
    type: z.literal('refuse'),
    cause: z.string().overwrite((cause) => clipped(cause, 500)),
    manifest: openSchema.shape.manifest.optional(),
  }),
]);
export type Request = z.infer<typeof requestSchema>;

/** What `grantwatch mcp` sends to `run`. */
export const relayedSchema = z.object({ token: z.string(), tool: z.unknown(), input: z.unknown() }).partial();

export interface RunPlan {
  request: RunRequest;
  /** What the sandbox must hide, as real paths on this machine. */
  hidden: string[];
}

export type Reply =
  | { type: 'answer'; data: object }
  | { type: 'refused'; cause: string }
  | { type: 'pending'; plan: RunPlan }
  /** `run` may answer this call from this source, with its caller's rights. */
  | { type: 'permit'; call: Call; source: ResolvedSource }
  | { type: 'recorded' };

/** What the app says without being asked. */
export type Notice = { type: 'approved'; token: string; expiresAt: string } | { type: 'ended'; cause: string };
