import * as z from 'zod';

/** What a person can do in the sample's stand-in for System Settings. */
export const sampleActionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('look') }),
  z.strictObject({ type: z.literal('switch'), client: z.string().min(1).max(1024), on: z.boolean() }),
  z.strictObject({ type: z.literal('remove'), client: z.string().max(1024) }),
  z.strictObject({ type: z.literal('own-access'), on: z.boolean() }),
  z.strictObject({ type: z.literal('restart-programs') }),
]);
export type SampleAction = z.infer<typeof sampleActionSchema>;

/** The stand-in's Full Disk Access pane. It reads the sample's database itself, as System Settings would. */
export interface SamplePane {
  rows: { client: string; label: string; on: boolean }[];
  /** Grantwatch's own switch. With it off, the monitor has only the log. */
  ownAccess: boolean;
}
