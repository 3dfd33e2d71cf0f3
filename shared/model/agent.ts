import * as z from 'zod';
import { orNull } from './fields.ts';

const verdictSchema = z.enum(['open', 'partial', 'blocked', 'unknown']);
export type Verdict = z.infer<typeof verdictSchema>;

const verdictOrUnknown = verdictSchema.default('unknown');
export const readsSchema = z.object({
  messages: verdictOrUnknown,
  mail: verdictOrUnknown,
  safari: verdictOrUnknown,
  backups: verdictOrUnknown,
  secrets: verdictOrUnknown.describe('Keys and tokens that need no grant, such as ~/.ssh'),
});
export type Reads = z.infer<typeof readsSchema>;
export type ReadTarget = keyof Reads;

const reasonSchema = z.object({
  effect: z.enum(['denies', 'leaves-open', 'unknown']),
  targets: z.array(readsSchema.keyof()),
  file: orNull(z.string()),
  line: orNull(z.int()),
  key: orNull(z.string()),
  text: z.string().describe('One sentence; for leaves-open, the route that stays open'),
});
export type Reason = z.infer<typeof reasonSchema>;

export const agentSchema = z.object({
  id: z.string(),
  name: z.string().default(''),
  user: orNull(z.string()),
  sandbox: z.enum(['on', 'off', 'unknown']),
  reads: readsSchema.describe('What its configuration lets it read, supposing that its host holds Full Disk Access'),
  reasons: z.array(reasonSchema).default([]),
  canHarden: z.boolean().default(false).describe('Whether it has settings that hardening can change'),
});
export type Agent = z.infer<typeof agentSchema>;
