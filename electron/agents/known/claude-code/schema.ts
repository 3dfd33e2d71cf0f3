import { isTable, type Setting } from '../../config/setting.ts';

interface ValueType {
  name: string;
  accepts: (setting: Setting) => boolean;
  /** What a wrong value plainly stands for, if anything. */
  repair?: (value: unknown) => unknown;
}

/** A value that fails Claude Code's schema. */
export interface Mistyped {
  at: Setting;
  expected: string;
  /** Undefined if the intent is not plain. */
  repaired: unknown;
}

const spelled = (value: unknown): string | null => (typeof value === 'string' ? value.toLowerCase() : null);
const among = <T>(choices: T[], value: unknown): T | undefined =>
  choices.find((choice) => String(choice).toLowerCase() === spelled(value));
const asList = (value: unknown): unknown => (typeof value === 'string' ? [value] : undefined);

const TEXT: ValueType = { name: 'a string', accepts: ({ text }) => text !== null };
const TABLE: ValueType = { name: 'an object', accepts: ({ value }) => isTable(value) };
const BOOLEAN: ValueType = {
  name: 'true or false, without quotes',
  accepts: ({ value }) => typeof value === 'boolean',
  repair: (value) => among([true, false], value),
};
const orNull = (type: ValueType): ValueType => ({ ...type, accepts: (at) => at.value === null || type.accepts(at) });
const POSITIVE: ValueType = {
  name: 'a number above 0',
  accepts: ({ value }) => typeof value === 'number' && value > 0,
  repair: (value) => (/^[1-9]\d*$/.test(spelled(value) ?? '') ? Number(value) : undefined),
};
const PORT: ValueType = { ...POSITIVE, name: 'a number', accepts: ({ value }) => typeof value === 'number' };
const LIST: ValueType = { name: 'a list', accepts: ({ value }) => Array.isArray(value), repair: asList };
const listOf = (name: string, accepts: ValueType['accepts']): ValueType => ({
  name: `a list of ${name}`,
  accepts: (at) => LIST.accepts(at) && at.items.every(accepts),
});
const TEXTS: ValueType = { ...listOf('strings', TEXT.accepts), repair: asList };
const oneOf = (...choices: string[]): ValueType => ({
  name: `one of ${choices.join(', ')}`,
  accepts: ({ text }) => choices.includes(text ?? ''),
  repair: (value) => among(choices, value),
});
const COMMAND: ValueType = {
  name: 'an object with type "command" and a command',
  accepts: (at) => at.get('type').text === 'command' && TEXT.accepts(at.get('command')),
};
const PATH_ENTRIES: ValueType = {
  ...listOf('paths', (entry) => [entry, entry.get('path'), entry.get('path', 0)].some(TEXT.accepts)),
  repair: asList,
};
const CREDENTIAL_FILES = listOf('objects with a path and a mode', (entry) => {
  const [path, mode] = [entry.get('path').text, entry.get('mode').text];
  return Boolean(path) && (mode === 'deny' || (mode === 'mask' && !path?.endsWith('/')));
});
/** Broken hooks of other events are dropped singly; these can refuse a tool call, so Claude Code will not go on without them. */
const GUARD_HOOKS = listOf(
  'matchers, each with a list of hooks that have a type',
  (entry) =>
    (!entry.get('matcher').isSet || TEXT.accepts(entry.get('matcher'))) &&
    listOf('hooks', (hook) => TEXT.accepts(hook.get('type'))).accepts(entry.get('hooks')),
);

/** The keys whose wrong type was seen to make version 2.1.358 discard a file. Outer keys come first. */
const TYPES: [type: ValueType, parent: string, keys: string][] = [
  [{ ...TABLE, repair: (value) => (typeof value === 'boolean' ? { enabled: value } : undefined) }, '', 'sandbox'],
  [
    TABLE,
    '',
    'permissions env worktree remote voice autoMode modelOverrides skillOverrides enabledPlugins pluginConfigs',
  ],
  [COMMAND, '', 'statusLine fileSuggestion'],
  [POSITIVE, '', 'cleanupPeriodDays skillListingMaxDescChars'],
  [
    TEXTS,
    '',
    'fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars companyAnnouncements claudeMdExcludes',
  ],
  [
    TEXT,
    '',
    `$schema model apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
     processWrapper prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent minimumVersion
     plansDirectory timeFormat timeZone autoMemoryDirectory claudeMd`,
  ],
  [
    BOOLEAN,
    '',
    `respectGitignore includeCoAuthoredBy includeGitInstructions disableAllHooks respondToBashCommands verbose fastMode
     spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled promptSuggestionEnabled
     emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion autoMemoryEnabled autoDreamEnabled
     showThinkingSummaries autoCompactEnabled autoScrollEnabled showTurnDuration showMessageTimestamps voiceEnabled
     terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled`,
  ],
  [
    orNull(BOOLEAN),
    '',
    `enableAllProjectMcpServers disableClaudeAiConnectors disableBundledSkills disableRemoteControl disableWorkflows
     allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly skipWebFetchPreflight
     skipDangerousModePermissionPrompt fileCheckpointingEnabled remoteControlAtStartup skipAutoPermissionPrompt`,
  ],
  [oneOf('bash', 'powershell'), '', 'defaultShell'],
  [oneOf('latest', 'stable', 'rc'), '', 'autoUpdatesChannel'],
  [oneOf('default', 'fullscreen'), '', 'tui'],
  [TEXT, 'attribution', 'commit pr'],
  [orNull(GUARD_HOOKS), 'hooks', 'PreToolUse PermissionRequest'],
  [LIST, 'permissions', 'allow deny ask'],
  [TEXTS, 'permissions', 'additionalDirectories'],
  [
    BOOLEAN,
    'permissions',
    'blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting',
  ],
  [
    oneOf('default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'),
    'permissions',
    'defaultMode',
  ],
  [oneOf('disable'), 'permissions', 'disableBypassPermissionsMode disableAutoMode'],
  [TABLE, 'sandbox', 'network filesystem credentials ignoreViolations'],
  [TEXTS, 'sandbox', 'excludedCommands'],
  [
    BOOLEAN,
    'sandbox',
    `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands allowAppleEvents allowNewRepositories
     enableWeakerNestedSandbox enableWeakerNetworkIsolation allowManagedExcludedCommandsOnly`,
  ],
  [BOOLEAN, 'sandbox.network', 'strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding'],
  [TEXTS, 'sandbox.network', 'allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup'],
  [PORT, 'sandbox.network', 'httpProxyPort socksProxyPort'],
  [BOOLEAN, 'sandbox.filesystem', 'disabled allowManagedReadPathsOnly'],
  [TEXTS, 'sandbox.filesystem', 'allowWrite denyWrite denyRead allowRead'],
  [PATH_ENTRIES, 'sandbox.filesystem', 'deny'],
  [oneOf('standard', 'none'), 'sandbox.credentials', 'preset'],
  [CREDENTIAL_FILES, 'sandbox.credentials', 'files'],
  [listOf('objects', TABLE.accepts), 'sandbox.credentials', 'envVars'],
];

export const TYPED_KEYS = TYPES.flatMap(([type, parent, keys]) =>
  keys.split(/\s+/).map((key) => ({ type, path: [...parent.split('.').filter(Boolean), key] })),
);

export function mistypedIn(settings: Setting): Mistyped[] {
  return TYPED_KEYS.flatMap(({ type, path }) => {
    const at = settings.get(...path);
    return at.isSet && !type.accepts(at) ? [{ at, expected: type.name, repaired: type.repair?.(at.value) }] : [];
  });
}
