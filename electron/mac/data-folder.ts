import type { Account } from '../../shared/model/account.ts';

/** Where the app keeps history, the audit and its current snapshot. */
export function appDataFolder({ home }: Pick<Account, 'home'>): string {
  return `${home}/Library/Application Support/Grantwatch`;
}

/** The CLI's monitor has a history of its own, so that it can run beside the app. */
export function cliDataFolder({ home }: Pick<Account, 'home'>): string {
  return `${home}/Library/Application Support/Grantwatch CLI`;
}

/** The fixed place of the snapshot that the app keeps current for IT. */
export function publishedSnapshotFile(dataFolder: string): string {
  return `${dataFolder}/snapshot.json`;
}

/** The last snapshot in which the app could see the grants, for a `scan` that cannot. */
export function lastKnownFile(dataFolder: string): string {
  return `${dataFolder}/last-known.json`;
}
