import * as z from 'zod';
import { severitySchema } from './fields.ts';
import { grantSchema } from './grant.ts';

export const changeSchema = z.object({
  change: z.enum(['granted', 'revoked', 'listed', 'removed', 'changed']),
  ...grantSchema.pick({
    service: true,
    client: true,
    target: true,
    origin: true,
    user: true,
    kind: true,
    product: true,
  }).shape,
  severity: severitySchema,
  /** False when only the log saw it, so that the new state is not known. */
  confirmed: z.boolean(),
  /** Whether it deserves a notification. */
  notify: z.boolean(),
  /** For `changed`, what about the row is new. */
  aspect: z.enum(['signer', 'state']).nullable(),
});
export type Change = z.infer<typeof changeSchema>;
