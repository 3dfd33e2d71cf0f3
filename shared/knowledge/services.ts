const SERVICE_PREFIX = 'kTCCService';
export const FDA = 'kTCCServiceSystemPolicyAllFiles';
export const ENDPOINT_SECURITY = 'kTCCServiceEndpointSecurityClient';
export const AUTOMATION = 'kTCCServiceAppleEvents';
export const ACCESSIBILITY = 'kTCCServiceAccessibility';

const PRIVACY = 'x-apple.systempreferences:com.apple.preference.security?Privacy';

/** The only links that Grantwatch ever opens. */
export const SETTINGS_PANES = {
  'full-disk-access': `${PRIVACY}_AllFiles`,
  accessibility: `${PRIVACY}_Accessibility`,
  automation: `${PRIVACY}_Automation`,
  'screen-recording': `${PRIVACY}_ScreenCapture`,
  'input-monitoring': `${PRIVACY}_ListenEvent`,
  'developer-tools': `${PRIVACY}_DevTools`,
  'files-and-folders': `${PRIVACY}_FilesAndFolders`,
  'app-management': `${PRIVACY}_AppBundles`,
  camera: `${PRIVACY}_Camera`,
  microphone: `${PRIVACY}_Microphone`,
  photos: `${PRIVACY}_Photos`,
  contacts: `${PRIVACY}_Contacts`,
  calendars: `${PRIVACY}_Calendars`,
  reminders: `${PRIVACY}_Reminders`,
  privacy: PRIVACY,
  'remote-login': 'x-apple.systempreferences:com.apple.preferences.sharing?Services_RemoteLogin',
  profiles: 'x-apple.systempreferences:com.apple.Profiles-Settings.extension',
  users: 'x-apple.systempreferences:com.apple.preferences.users',
  notifications: 'x-apple.systempreferences:com.apple.preference.notifications',
} as const;
export type SettingsPane = keyof typeof SETTINGS_PANES;

const SERVICES: [name: string, label: string, pane?: SettingsPane][] = [
  ['SystemPolicyAllFiles', 'Full Disk Access', 'full-disk-access'],
  ['EndpointSecurityClient', 'Full Disk Access (Endpoint Security)', 'full-disk-access'],
  ['Accessibility', 'Accessibility', 'accessibility'],
  ['PostEvent', 'Sending Keystrokes', 'accessibility'],
  ['AppleEvents', 'Automation', 'automation'],
  ['ScreenCapture', 'Screen Recording', 'screen-recording'],
  ['AudioCapture', 'System Audio Recording', 'screen-recording'],
  ['ListenEvent', 'Input Monitoring', 'input-monitoring'],
  ['DeveloperTool', 'Developer Tools', 'developer-tools'],
  ['SystemPolicyDesktopFolder', 'Desktop Folder', 'files-and-folders'],
  ['SystemPolicyDocumentsFolder', 'Documents Folder', 'files-and-folders'],
  ['SystemPolicyDownloadsFolder', 'Downloads Folder', 'files-and-folders'],
  ['SystemPolicyNetworkVolumes', 'Network Volumes', 'files-and-folders'],
  ['SystemPolicyRemovableVolumes', 'Removable Volumes', 'files-and-folders'],
  ['SystemPolicyAppData', "Other Apps' Data", 'files-and-folders'],
  ['FileProviderDomain', 'Cloud Storage', 'files-and-folders'],
  ['FileProviderPresence', 'File Provider Presence'],
  ['SystemPolicyAppBundles', 'App Management', 'app-management'],
  ['SystemPolicySysAdminFiles', 'System Administration Files'],
  ['Camera', 'Camera', 'camera'],
  ['Microphone', 'Microphone', 'microphone'],
  ['Photos', 'Photos', 'photos'],
  ['AddressBook', 'Contacts', 'contacts'],
  ['Calendar', 'Calendars', 'calendars'],
  ['Reminders', 'Reminders', 'reminders'],
  ['SpeechRecognition', 'Speech Recognition'],
  ['RemoteDesktop', 'Remote Desktop'],
  ['BluetoothAlways', 'Bluetooth'],
  ['MediaLibrary', 'Media & Apple Music'],
  ['FocusStatus', 'Focus'],
  ['Willow', 'HomeKit'],
  ['Liverpool', 'iCloud (CloudKit)'],
  ['Ubiquity', 'iCloud Drive'],
];
const BY_FOLDED_NAME = new Map(SERVICES.map((row) => [row[0].toLowerCase(), row]));

const shortName = (service: string): string =>
  service.startsWith(SERVICE_PREFIX) ? service.slice(SERVICE_PREFIX.length) : service;
const lookUp = (service: string): (typeof SERVICES)[number] | undefined =>
  BY_FOLDED_NAME.get(shortName(service).toLowerCase());

/** An Endpoint Security client sees every file too, and System Settings lists it in the same pane. */
export function isFdaService(service: string | null): boolean {
  return service === FDA || service === ENDPOINT_SECURITY;
}

const SYSTEM_WIDE = new Set(['Accessibility', 'PostEvent', 'ListenEvent', 'ScreenCapture', 'DeveloperTool']);

/** Which database holds a service's rows. */
export function databaseOf(service: string): 'system-db' | 'user-db' {
  return isFdaService(service) || SYSTEM_WIDE.has(shortName(service)) ? 'system-db' : 'user-db';
}

/** The full name, from any spelling that a profile uses. */
export function fullServiceName(service: string): string {
  return SERVICE_PREFIX + (lookUp(service)?.[0] ?? shortName(service));
}

/** A service that we do not know keeps its own name. */
export function serviceLabel(service: string): string {
  return lookUp(service)?.[1] ?? shortName(service);
}

export function paneOf(service: string): SettingsPane {
  return lookUp(service)?.[2] ?? 'privacy';
}
