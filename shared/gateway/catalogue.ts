import * as z from 'zod';
import { orNull } from '../model/fields.ts';
import { label, sourceIdSchema, tierSchema } from './fields.ts';

/** The only files that the app reads for an agent with its own grant. No catalogue can move them. */
export const BUILT_IN_SOURCES = {
  messages: { store: 'Messages', path: '~/Library/Messages/chat.db' },
  safari: { store: 'Safari', path: '~/Library/Safari/History.db' },
} as const;
export type BuiltInKind = keyof typeof BUILT_IN_SOURCES;

export const SOURCE_KINDS = ['messages', 'safari', 'folder', 'credential'] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export function isBuiltIn(kindOrId: string): kindOrId is BuiltInKind {
  return Object.hasOwn(BUILT_IN_SOURCES, kindOrId);
}

/** What the window sends to `saveSource`, and what the catalogue holds. */
export const catalogueSourceSchema = z
  .strictObject({
    id: sourceIdSchema,
    kind: z.enum(SOURCE_KINDS, `must be one of ${SOURCE_KINDS.join(', ')}`),
    tier: tierSchema,
    /** A folder, or the file that holds a credential. Null for Messages and Safari. */
    path: orNull(label(1024).regex(/^(\/|~\/|~$)/, 'must start with / or ~/')),
    owner: orNull(label(100)),
    reviewBy: orNull(z.iso.date('must be a day such as 2027-01-31')),
  })
  .refine(({ id, kind }) => id === kind || !(isBuiltIn(id) || isBuiltIn(kind)), {
    path: ['id'],
    error: 'must be messages for Messages, safari for Safari, and neither for any other source',
  })
  .refine(({ kind, path }) => isBuiltIn(kind) === (path === null), {
    path: ['path'],
    error: 'must be given for a folder or a credential, and left out for Messages and Safari',
  });
export type CatalogueSource = z.infer<typeof catalogueSourceSchema>;
