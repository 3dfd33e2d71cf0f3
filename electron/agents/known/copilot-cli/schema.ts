import { BOOLEAN, oneOf, POSITIVE, SWITCH_TABLE, TABLE, TEXT, TEXTS, typedKeys } from '../../config/value-types.ts';

/** The keys whose wrong value was seen to make version 1.0.102 discard the user's whole file. */
export const TYPED_KEYS = typedKeys([
  [SWITCH_TABLE, '', 'sandbox'],
  [
    TABLE,
    '',
    `ahpEnvironment customAgents dynamicRetrieval enabledPlugins extensions extraKnownMarketplaces feature_flags
     footer hooks ide permissions statusLine subagents tabs workflows`,
  ],
  [
    TABLE,
    'sandbox',
    'auth userPolicy userPolicy.filesystem userPolicy.network userPolicy.network.proxy userPolicy.seatbelt',
  ],
  [
    BOOLEAN,
    '',
    `ahpEnvironment.acceptRemoteConnections ahpEnvironment.publishNewSessionsByDefault
     ahpEnvironment.requireConnectionBinding askUser autoUpdate bashEnv beep beepOnSchedule compactPaste connectors
     contextManagementTools continueOnAutoMode copyOnSelect customAgents.defaultLocalOnly disableAllHooks
     dynamicRetrieval.mcp dynamicRetrieval.skills enableAllGithubMcpTools experimental githubMcpInsiders
     ide.autoConnect ide.openDiffOnEdit imageGeneration imageGenerationWatermark includeCoAuthoredBy inlineImages
     memory mouse notifications pinnedPrompts remoteExport renderHexColors renderMarkdown respectGitignore
     screenReader scrollbar showReasoning showTimestamps showTipsOnStartup showToolDurations stayInAutopilot
     storeTokenPlaintext stream streamerMode tabs.enabled taskbarPresence terminalNotifications terminalProgress
     updateTerminalTitle workflows.logPhaseNames`,
  ],
  [
    BOOLEAN,
    'footer',
    `showAgent showAiUsed showBranch showCiStatus showCodeChanges showContextWindow showCustom showDirectory
     showModelEffort showPullRequest showQuota showSandbox showSchedules showUsername showYolo`,
  ],
  [
    BOOLEAN,
    'sandbox',
    `addCurrentWorkingDirectory allowBypass allowDevToolAccess auth.gh auth.git enabled sandboxLspServers
     sandboxMcpServers userPolicy.network.allowLocalNetwork userPolicy.network.allowOutbound
     userPolicy.seatbelt.keychainAccess`,
  ],
  [
    BOOLEAN,
    'sidebar',
    'accentActiveSession coloredHints enabled hoverFocus showCloseButton showHeaderButtons showResumableSessions',
  ],
  [
    TEXTS,
    '',
    `allowedUrls companyAnnouncements deniedUrls disabledHooks disabledMcpServers disabledSkills enabledMcpServers
     extensions.disabledExtensions feature_flags.enabled githubMcpTools githubMcpToolsets ignoredSkillsLocations
     powershellFlags skillDirectories tabs.hide tabs.sort`,
  ],
  [
    TEXTS,
    'sandbox',
    `userPolicy.filesystem.deniedPaths userPolicy.filesystem.readonlyPaths userPolicy.filesystem.readwritePaths
     userPolicy.network.allowedHosts userPolicy.network.blockedHosts`,
  ],
  [
    TEXT,
    '',
    `assistedApprovalInstructions model modelProviderId permissions.disableBypassPermissionsMode planModel
     planModelProviderId proxyKerberosServicePrincipal proxyUrl statusLine.command`,
  ],
  [TEXT, 'sandbox', 'userPolicy.network.proxy.url userPolicy.network.proxy.username'],
  [POSITIVE, '', 'subagents.maxConcurrency subagents.maxDepth workflows.maxConcurrentRuns'],
  [oneOf('stable', 'prerelease'), '', 'autoUpdatesChannel'],
  [oneOf('always', 'once', 'never'), '', 'banner'],
  [oneOf('mona', 'classic'), '', 'bannerStyle'],
  [oneOf('interactive', 'plan', 'autopilot'), '', 'defaultMode'],
  [oneOf('manual', 'assisted', 'allow-all'), '', 'defaultPermissionMode'],
  [oneOf('normal', 'vim'), '', 'editorMode'],
  [oneOf('disabled', 'load_only', 'load_and_augment'), '', 'extensions.mode'],
  [oneOf('on', 'off', 'busy'), '', 'keepAlive'],
  [oneOf('none', 'error', 'warning', 'info', 'debug', 'all', 'default'), '', 'logLevel'],
  [oneOf('rebase', 'merge'), '', 'mergeStrategy'],
  [oneOf('default', 'concise'), '', 'transcriptView'],
  [oneOf('head', 'defaultBranch'), '', 'worktreeBaseRef'],
]);
