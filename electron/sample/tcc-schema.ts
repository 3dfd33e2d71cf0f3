/** Synthetic schemas: the columns that each macOS is reported to use, for the sample and for tests. */

const KEY = 'service TEXT NOT NULL, client TEXT NOT NULL, client_type INTEGER NOT NULL';
const AUTH = 'auth_value INTEGER NOT NULL, auth_reason INTEGER NOT NULL, auth_version INTEGER NOT NULL';
const rest = (target: string): string =>
  `csreq BLOB, policy_id INTEGER, indirect_object_identifier_type INTEGER, indirect_object_identifier ${target},
   indirect_object_code_identity BLOB, flags INTEGER, last_modified INTEGER NOT NULL DEFAULT 0`;
const BIG_SUR = `${KEY}, ${AUTH}, ${rest("TEXT NOT NULL DEFAULT 'UNUSED'")}`;
const SONOMA = `${BIG_SUR}, pid INTEGER, pid_version INTEGER, boot_uuid TEXT DEFAULT 'UNUSED', last_reminded INTEGER`;

const table = (name: string, columns: string): string =>
  `CREATE TABLE ${name} (${columns}, PRIMARY KEY (service, client, client_type, indirect_object_identifier));`;
const schema = (version: number, access: string): string =>
  `CREATE TABLE admin (key TEXT PRIMARY KEY NOT NULL, value INTEGER NOT NULL);
   INSERT INTO admin VALUES ('version', ${version}); ${table('access', access)}`;

export const TCC_SCHEMAS = {
  '10.14': schema(15, `${KEY}, allowed INTEGER NOT NULL, prompt_count INTEGER NOT NULL, ${rest('TEXT')}`),
  '11': schema(20, BIG_SUR),
  '14': schema(29, SONOMA),
  '27':
    schema(36, `${SONOMA}, one_time_reprompt_eligible INTEGER, reminder_count INTEGER DEFAULT 0`) +
    table('managed_overrides', `${BIG_SUR}, one_time_reprompt_eligible INTEGER, admin_auth_value INTEGER`),
};
