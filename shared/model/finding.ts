import * as z from 'zod';
import { orNull, severitySchema } from './fields.ts';

export const findingSchema = z.object({
  rule: z.string().describe('A stable name in kebab case'),
  severity: severitySchema,
  subject: z.string().describe('A client, an agent id, or a file'),
  message: z.string(),
  user: orNull(z.string()),
});
export type Finding = z.infer<typeof findingSchema>;
