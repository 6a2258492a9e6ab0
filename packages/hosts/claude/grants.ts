// From https://code.claude.com/docs/en/settings-reference, and the pages on skills, subagents and plugins.

import {
  allows,
  anyCommand,
  descriptive,
  embeds,
  type GrantFacts,
  harmless,
  limits,
  mainAgent,
  mode,
  namesFiles,
  namesUsualParts,
  remoteSource,
  restricts,
  ruleList,
  runs,
  under,
  variables,
  whenOff
} from '../src/grant-facts.js'

/** A line or a block that runs as a skill or a command loads. A block may be indented, and may hold a backtick. */
export const executes = /!`(?<=(?:^|\s)..)([^`\r\n]+)`|```!([\s\S]*?)```/g

const anyShell = anyCommand(/^(?:Bash|PowerShell)(?:\((?:\*+|\*?:\*|(?:sudo|bash|sh|zsh|eval)[: ]\*)\))?$/)

const modeAt = (at: string): GrantFacts =>
  mode(at, 'sets what is done without asking', {
    plan: 'restricts',
    dontAsk: 'default',
    default: 'default',
    manual: 'default',
    acceptEdits: 'allows',
    // A project can no longer set it, but earlier versions let it.
    auto: 'allows',
    bypassPermissions: 'unguarded'
  })

export const promptGrants = [
  ruleList('allowed-tools', 'allows', 'needs no approval while this is in use', anyShell),
  ruleList('disallowed-tools', 'restricts', 'is withheld while this is in use'),
  ...harmless(`when_to_use argument-hint arguments disable-model-invocation user-invocable model effort context agent
    background paths shell default-enabled defaultEnabled fallback hide-from-slash-command-tool`)
]

export const agentGrants = [
  ...limits('tools', 'is among its tools'),
  ruleList('disallowedTools', 'restricts', 'is withheld from it'),
  modeAt('permissionMode'),
  ...allows('memory', 'gives it the tools to read and write files'),
  ...harmless('model effort maxTurns skills background isolation initialPrompt omitClaudeMd autoCompactWindow')
]

const sandbox = [
  mode('enabled', 'says whether commands run in a sandbox', {true: 'restricts', false: 'unguarded'}),
  ruleList('excludedCommands', 'allows', 'runs outside the sandbox'),
  ...whenOff('allowUnsandboxedCommands', 'restricts', 'keeps every command in the sandbox'),
  ...whenOff('autoAllowBashIfSandboxed', 'restricts', 'makes it ask before a command in the sandbox too'),
  ...restricts('failIfUnavailable', 'keeps it from starting without the sandbox'),
  ...restricts(
    'filesystem.{denyRead,denyWrite} network.deniedDomains credentials.{envVars,files}',
    'is kept from commands in the sandbox'
  ),
  ...allows(
    'filesystem.allow* network.{allowedDomains,allowUnixSockets,allowMachLookup}',
    'is open to commands in the sandbox'
  ),
  ...allows('enableWeaker* network.allow*', 'widens the sandbox'),
  ...harmless('ignoreViolations')
]

export const settingsGrants: GrantFacts[] = [
  ruleList('permissions.allow', 'allows', 'needs no approval', anyShell),
  ruleList('permissions.additionalDirectories', 'allows', 'is open to its tools'),
  ruleList('permissions.ask', 'restricts', 'needs approval'),
  ruleList('permissions.deny', 'restricts', 'is denied'),
  modeAt('permissions.defaultMode'),
  ...restricts('permissions.{disableBypassPermissionsMode,disableAutoMode} disableAutoMode', 'keeps the prompts on'),
  ...runs('{statusLine,subagentStatusLine}.command', 'for the status line'),
  ...runs('fileSuggestion.command', 'to suggest files'),
  ...runs('apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper', 'to get credentials'),
  ...harmless(`env.{BASH_*_TIMEOUT_MS,API_TIMEOUT_MS,MCP_TIMEOUT,MCP_TOOL_TIMEOUT,MAX_THINKING_TOKENS,MAX_MCP_OUTPUT_TOKENS}
    env.{CLAUDE_CODE_MAX_OUTPUT_TOKENS,CLAUDE_AUTOCOMPACT_PCT_OVERRIDE,CLAUDE_CODE_EFFORT_LEVEL,ENABLE_TOOL_SEARCH}
    env.{DISABLE_TELEMETRY,DISABLE_ERROR_REPORTING,DISABLE_AUTOUPDATER,CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC}`),
  ...variables('env.*', 'is set for all that it runs'),
  ...allows('enableAllProjectMcpServers', "starts the project's servers without asking"),
  ruleList('enabledMcpjsonServers', 'allows', 'starts without asking'),
  ...restricts('disabledMcpjsonServers deniedMcpServers', 'is a server that may not start'),
  ...limits('allowedMcpServers', 'is among the servers that may start'),
  ...limits('allowedHttpHookUrls httpHookAllowedEnvVars', 'is open to HTTP hooks'),
  ...allows('enabledPlugins.* extraKnownMarketplaces.*', 'brings in a plugin'),
  mainAgent('agent'),
  ...allows('disableAllHooks', 'turns every hook off, guards too'),
  ...allows('skipDangerousModePermissionPrompt skipWebFetchPreflight', 'leaves out a check'),
  ...allows('enableWorkflows ultracode remoteControlAtStartup', 'turns on a feature that acts unasked'),
  ...restricts(
    '{disableSkillShellExecution,disableWorkflows,disableRemoteControl,disableClaudeAiConnectors,disableArtifact}',
    'turns off a feature that acts unasked'
  ),
  ...restricts('isolatePeerMachines', 'makes it ask before it writes to another machine'),
  ...under('sandbox.', sandbox),
  ...harmless(`{statusLine,subagentStatusLine,fileSuggestion}.{type,padding,refreshInterval} model advisorModel
    fallbackModel availableModels enforceAvailableModels modelOverrides switchModelsOnFlag effortLevel fastMode
    fastModePerSessionOptIn alwaysThinkingEnabled showThinkingSummaries autoCompactEnabled autoCompactWindow
    autoMemoryEnabled attribution includeCoAuthoredBy includeGitInstructions claudeMdExcludes outputStyle language
    plansDirectory cleanupPeriodDays respectGitignore fileCheckpointingEnabled skillListingBudgetFraction
    skillListingMaxDescChars disableBundledSkills disableAgentView workflowSizeGuideline autoUpdatesChannel minimumVersion
    companyAnnouncements feedbackSurveyRate spinnerTipsEnabled spinnerTipsOverride spinnerVerbs theme tui verbose viewMode
    editorMode keybindingFlavor teammateMode voice voiceEnabled autoScrollEnabled awaySummaryEnabled axScreenReader
    emojiCompletionEnabled promptSuggestionEnabled prefersReducedMotion preferredNotifChannel agentPushNotifEnabled
    inputNeededNotifEnabled showClearContextOnPlanAccept showTurnDuration syntaxHighlightingDisabled respondToBashCommands
    terminalProgressBarEnabled terminalTitleFromRename wheelScrollAccelerationEnabled
    worktree.{baseRef,sparsePaths,symlinkDirectories}`)
]

export const launchGrants = [
  ...runs('configurations[].{runtimeExecutable,runtimeArgs,program,args}', 'for a preview'),
  ...harmless('autoVerify configurations[].{name,port,autoPort}')
]

export const serverGrants = [...runs('headersHelper', 'to get headers'), ...harmless('alwaysLoad oauth.callbackPort')]

export const pluginGrants = [
  ...runs('lspServers.*', 'as a language server'),
  ...runs('monitors[] experimental.monitors[]', 'as a monitor'),
  ...embeds('commands.*.content', executes),
  ...harmless('commands.*.{source,description,argumentHint,model}'),
  ...allows('commands.*.allowedTools', 'needs no approval while that command is in use'),
  ...namesFiles('hooks mcpServers lspServers experimental.monitors'),
  ...allows('dependencies', 'is a plugin that it brings in'),
  ...harmless('skills commands agents outputStyles experimental.themes userConfig defaultEnabled')
]

const usualPart = /^(?:\.\/)?(?:(?:commands|agents)(?:\/(?!.*\.\.)|$)|hooks\/hooks\.json$|\.(?:mcp|lsp)\.json$)/
const installed = 'once that plugin is installed'

/** An entry may hold all that a plugin's own manifest does. */
export const marketplaceGrants = under('plugins[].', [
  remoteSource,
  ...runs('hooks.*[].hooks[] mcpServers.*', installed),
  ...harmless('strict relevance'),
  ...pluginGrants.filter(({at}) => at.includes('.')),
  ...namesUsualParts('hooks mcpServers lspServers commands agents', usualPart),
  ...pluginGrants,
  ...descriptive
])
