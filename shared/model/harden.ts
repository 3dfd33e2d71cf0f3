import * as z from 'zod';
import { readsSchema } from './agent.ts';
import { timeSchema } from './fields.ts';

export interface HardenOptions {
  /** Adds deny rules and leaves the sandbox as it is. That breaks less, and is `partial` at best. */
  denyOnly?: boolean;
}

const subject = { agent: z.string(), agentName: z.string(), user: z.string() };

export const hardenPreviewSchema = z.object({
  ...subject,
  denyOnly: z.boolean(),
  files: z
    .array(
      z.object({ file: z.string(), diff: z.string().describe('Unified, with no context and no unrelated values') }),
    )
    .describe('Empty if there is nothing to change, or no change would help'),
  before: readsSchema,
  after: readsSchema.describe('As judged on the new text'),
  costs: z.array(z.string()).describe('What may break'),
  limits: z.array(z.string()).describe('Why a verdict is still not blocked afterwards'),
  fingerprint: z.string().describe('Of the files and the change; applying refuses any other'),
});
export type HardenPreview = z.infer<typeof hardenPreviewSchema>;

const undoneSchema = z.object({
  ...subject,
  files: z.array(z.object({ file: z.string(), isExact: z.boolean().describe('False if later edits were kept') })),
  after: readsSchema,
});
export type Undone = z.infer<typeof undoneSchema>;

const hardenedSchema = z.object({ agent: z.string(), hardenedAt: timeSchema });
export type Hardened = z.infer<typeof hardenedSchema>;
