import type { ReadTarget } from '../model/agent.ts';

/** Least sensitive first. */
export const TIERS = ['public', 'operational', 'personal', 'secret'] as const;
export type Tier = (typeof TIERS)[number];

export interface Place {
  name: string;
  /** Absolute, or starting with `~/`. */
  path: string;
  tier: Tier;
  /**
   * `store`: an app's private data, which Full Disk Access opens. `folder`: the person's own files, which macOS
   * asks about separately and where projects live. `none`: any program can read it.
   */
  protection: 'store' | 'folder' | 'none';
  /** The verdict of an agent that this place stands for. */
  target?: ReadTarget;
}

type Row = [name: string, path: string, tier: Tier, target?: ReadTarget];
const SUPPORT = '~/Library/Application Support';

const STORES: Row[] = [
  ['Messages', '~/Library/Messages', 'personal', 'messages'],
  ['Mail', '~/Library/Mail', 'personal', 'mail'],
  ['Mail container', '~/Library/Containers/com.apple.mail', 'personal'],
  ['Safari', '~/Library/Safari', 'personal', 'safari'],
  ['Safari container', '~/Library/Containers/com.apple.Safari', 'secret'],
  ['Cookies', '~/Library/Cookies', 'secret'],
  ['Device backups', `${SUPPORT}/MobileSync`, 'secret', 'backups'],
  ['Time Machine', '/Volumes/.timemachine', 'secret'],
  ['Call history', `${SUPPORT}/CallHistoryDB`, 'personal'],
  ['Contacts', `${SUPPORT}/AddressBook`, 'personal'],
  ['Notes', '~/Library/Group Containers/group.com.apple.notes', 'personal'],
  ['Calendars', '~/Library/Calendars', 'personal'],
  ['Calendar container', '~/Library/Group Containers/group.com.apple.calendar', 'personal'],
  ['Reminders', '~/Library/Reminders', 'personal'],
  ['Photos', '~/Pictures/Photos Library.photoslibrary', 'personal'],
  ['Siri suggestions', '~/Library/Suggestions', 'personal'],
  ['Spotlight index', '~/Library/Metadata/CoreSpotlight', 'personal'],
  ['Biome', '~/Library/Biome', 'personal'],
  ['Screen Time', `${SUPPORT}/Knowledge`, 'personal'],
  ['HomeKit', '~/Library/HomeKit', 'personal'],
  ['App containers', '~/Library/Containers', 'personal'],
  ['Group containers', '~/Library/Group Containers', 'personal'],
  ['Privacy database', `${SUPPORT}/com.apple.TCC`, 'operational'],
  ['Privacy database', '/Library/Application Support/com.apple.TCC', 'operational'],
];

const FOLDERS: Row[] = [
  ['Desktop', '~/Desktop', 'personal'],
  ['Documents', '~/Documents', 'personal'],
  ['Downloads', '~/Downloads', 'personal'],
  ['iCloud Drive', '~/Library/Mobile Documents', 'personal'],
  ['Cloud storage', '~/Library/CloudStorage', 'personal'],
  ['Trash', '~/.Trash', 'personal'],
];

const UNPROTECTED: Row[] = [
  ['SSH keys', '~/.ssh', 'secret', 'secrets'],
  ['AWS credentials', '~/.aws', 'secret', 'secrets'],
  ['GnuPG keys', '~/.gnupg', 'secret', 'secrets'],
  ['Kubernetes credentials', '~/.kube', 'secret'],
  ['Azure credentials', '~/.azure', 'secret'],
  ['Google Cloud credentials', '~/.config/gcloud', 'secret'],
  ['GitHub CLI token', '~/.config/gh', 'secret'],
  ['Docker credentials', '~/.docker/config.json', 'secret'],
  ['netrc', '~/.netrc', 'secret'],
  ['npm token', '~/.npmrc', 'secret'],
  ['Git credentials', '~/.git-credentials', 'secret'],
  ['Keychains', '~/Library/Keychains', 'secret'],
  ['Codex login', '~/.codex/auth.json', 'secret'],
  ['Gemini login', '~/.gemini/oauth_creds.json', 'secret'],
  ['Hermes keys', '~/.hermes/.env', 'secret'],
  ['OpenClaw state', '~/.openclaw', 'secret'],
  ['Chrome profile', `${SUPPORT}/Google/Chrome`, 'secret'],
  ['Firefox profile', `${SUPPORT}/Firefox`, 'secret'],
  ['Brave profile', `${SUPPORT}/BraveSoftware`, 'secret'],
  ['Edge profile', `${SUPPORT}/Microsoft Edge`, 'secret'],
  ['Arc profile', `${SUPPORT}/Arc`, 'secret'],
  ['Shell history', '~/.zsh_history', 'personal'],
  ['Claude Code transcripts', '~/.claude/projects', 'personal'],
  ['Codex transcripts', '~/.codex/sessions', 'personal'],
  ['Git settings', '~/.gitconfig', 'operational'],
  ['Logs', '~/Library/Logs', 'operational'],
  ['Preferences', '~/Library/Preferences', 'operational'],
];

const placesOf = (rows: Row[], protection: Place['protection']): Place[] =>
  rows.map(([name, path, tier, target]) => ({ name, path, tier, protection, target }));

/** A place comes before any that contains it. */
export const PLACES: readonly Place[] = [
  ...placesOf(STORES, 'store'),
  ...placesOf(FOLDERS, 'folder'),
  ...placesOf(UNPROTECTED, 'none'),
];

export const TARGET_LABELS: Record<ReadTarget, string> = {
  messages: 'Messages',
  mail: 'Mail',
  safari: 'Safari',
  backups: 'Backups',
  secrets: 'Keys and tokens',
};

/** The targets that only Full Disk Access opens. */
export const PROTECTED_TARGETS: readonly ReadTarget[] = ['messages', 'mail', 'safari', 'backups'];
export const READ_TARGETS: readonly ReadTarget[] = [...PROTECTED_TARGETS, 'secrets'];
