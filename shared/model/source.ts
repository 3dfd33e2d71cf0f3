import * as z from 'zod';
import { orNull } from './fields.ts';

export const sourceSchema = z.object({
  id: z.enum(['system-db', 'user-db', 'mdm', 'log', 'processes']),
  user: orNull(z.string()),
  status: z.enum(['ok', 'denied', 'absent', 'error']),
  detail: orNull(z.string()),
});

/** One place that facts come from, and whether it could be read. */
export type Source = z.infer<typeof sourceSchema>;
export type SourceStatus = Source['status'];
