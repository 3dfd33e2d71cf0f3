import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { folderMac } from '../../electron/mac/folder-mac.ts';
import { SYSTEM_DB } from '../../electron/mac/tcc/paths.ts';
import { requirementBlob } from '../../electron/sample/requirement-blob.ts';
import { TCC_SCHEMAS } from '../../electron/sample/tcc-schema.ts';
import { FDA } from '../../shared/knowledge/services.ts';

export const HOME = '/Users/alex';

export interface RowOptions {
  service?: string;
  authValue?: number;
  /** A team id, `apple` or `ad-hoc`. */
  signer?: string;
  target?: string;
  /** Writes to this user's database instead of the system's. */
  user?: string;
  table?: 'access' | 'managed_overrides';
}

/** A folder laid out like a Mac's disk, with a real SQLite TCC.db and one home. Usable outside Vitest too. */
export class FakeMac {
  readonly root: string;
  readonly macos: keyof typeof TCC_SCHEMAS;

  constructor(root: string, macos: keyof typeof TCC_SCHEMAS = '27') {
    this.root = root;
    this.macos = macos;
    mkdirSync(this.local(HOME), { recursive: true });
    this.database().close();
  }

  /** Where a Mac path, which may start with `~`, lies on this machine. */
  local(file: string) {
    return path.join(this.root, file.replace(/^~/, HOME));
  }

  /** Writes text or bytes as they are, and anything else as JSON. */
  write(file: string, contents: unknown) {
    mkdirSync(path.dirname(this.local(file)), { recursive: true });
    const isRaw = typeof contents === 'string' || contents instanceof Uint8Array;
    writeFileSync(this.local(file), isRaw ? contents : `${JSON.stringify(contents, null, 2)}\n`);
    return this;
  }

  /** A connection with no busy timeout, so that a reader that takes a lock would fail it. */
  database(user?: string) {
    const file = this.local(user === undefined ? SYSTEM_DB : `/Users/${user}${SYSTEM_DB}`);
    const isNew = !existsSync(file);
    mkdirSync(path.dirname(file), { recursive: true });
    const database = new Database(file, { timeout: 0 });
    if (isNew) database.exec(`BEGIN; ${TCC_SCHEMAS[this.macos]} COMMIT;`);
    return database;
  }

  /** Commits one row per client; by default an allowed Full Disk Access row. */
  set(
    clients: string | string[],
    { service = FDA, authValue = 2, signer, target = 'UNUSED', user, table = 'access' }: RowOptions = {},
  ) {
    const [columns, values] =
      this.macos === '10.14'
        ? ['allowed, prompt_count', `${Number(authValue === 2)}, 1`]
        : ['auth_value, auth_reason, auth_version', `${authValue}, 4, 1`];
    const database = this.database(user);
    const insert = database.prepare(
      `REPLACE INTO ${table} (service, client, client_type, csreq, indirect_object_identifier, last_modified, ${columns})
       VALUES (?, ?, ?, ?, ?, unixepoch(), ${values})`,
    );
    database.transaction(() => {
      for (const client of [clients].flat()) {
        insert.run(
          service,
          client,
          Number(client.startsWith('/')),
          signer ? requirementBlob(client, signer) : null,
          target,
        );
      }
    })();
    database.close();
    return this;
  }

  remove(client: string, { service = FDA, user, table = 'access' }: RowOptions = {}) {
    const database = this.database(user);
    database.prepare(`DELETE FROM ${table} WHERE service = ? AND client = ?`).run(service, client);
    database.close();
    return this;
  }

  open() {
    return folderMac(this.root);
  }
}
