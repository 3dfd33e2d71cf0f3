import type { Account } from '../../../shared/model/account.ts';

export const TCC_STORE = 'Privacy database';
export const TCC_FOLDER = '/Library/Application Support/com.apple.TCC';
export const SYSTEM_DB = `${TCC_FOLDER}/TCC.db`;
export const MDM_OVERRIDES = `${TCC_FOLDER}/MDMOverrides.plist`;

export function userDb(account: Account): string {
  return account.home + SYSTEM_DB;
}
