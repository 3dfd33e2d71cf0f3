import * as z from 'zod';
import { orNull, timeSchema } from './fields.ts';

export const acceptanceSchema = z.object({
  client: z.string().min(1),
  reason: z.string().trim().min(1).max(500),
  acceptedAt: timeSchema,
  expiresAt: timeSchema,
  requirement: orNull(z.string()).describe('Who had signed the client when it was accepted'),
  scope: z
    .enum(['full-disk-access', 'indirect'])
    .default('full-disk-access')
    .describe('`indirect` if the client then had only Automation or Accessibility'),
});

/** A person's decision that a client may keep its access for a time. */
export type Acceptance = z.infer<typeof acceptanceSchema>;
