import * as z from 'zod';

/** A field that is null when not known; a file that leaves it out reads the same. */
export function orNull<T extends z.ZodType>(schema: T): z.ZodDefault<z.ZodNullable<T>> {
  return schema.nullable().default(null);
}

export const timeSchema = z.iso.datetime({
  offset: true,
  error: 'expected a time with seconds and a zone, such as 2027-01-31T09:00:00Z',
});

export const severitySchema = z.enum(['high', 'medium', 'low']);
export type Severity = z.infer<typeof severitySchema>;
