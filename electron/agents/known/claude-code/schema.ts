import {
  asList,
  BOOLEAN,
  LIST,
  listOf,
  oneOf,
  POSITIVE,
  SWITCH_TABLE,
  TABLE,
  TEXT,
  TEXTS,
  typedKeys,
  type ValueType,
} from '../../config/value-types.ts';

const orNull = (type: ValueType): ValueType => ({ ...type, accepts: (at) => at.value === null || type.accepts(at) });
const PORT: ValueType = { ...POSITIVE, name: 'a number', accepts: ({ value }) => typeof value === 'number' };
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

/** The keys whose wrong type was seen to make version 2.1.358 discard a file. */
export const TYPED_KEYS = typedKeys([
  [SWITCH_TABLE, '', 'sandbox'],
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
]);
