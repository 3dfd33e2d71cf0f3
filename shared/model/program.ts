import * as z from 'zod';
import { orNull } from './fields.ts';

export const programSchema = z.object({
  client: z.string(),
  path: orNull(z.string()),
  presence: z
    .enum(['present', 'gone', 'not-found', 'unknown'])
    .describe('A path is gone; a bundle id is only not found'),
  signature: z.enum(['matches', 'mismatch', 'unsigned', 'unknown']).describe('Held against the stored requirement'),
  adHoc: orNull(z.boolean()),
  userWritable: orNull(z.boolean()),
});

/** The code on disk behind a client of the Full Disk Access list. */
export type Program = z.infer<typeof programSchema>;
