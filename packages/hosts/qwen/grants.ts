// From Qwen Code's docs/users/configuration/settings.md, and the schema of its settings in its package.

import {agentGrants as claudeAgentGrants} from '../claude/grants.js'
import {
  allows,
  anyCommand,
  type GrantFacts,
  harmless,
  limits,
  mode,
  restricts,
  ruleList,
  runs,
  variables,
  whenOff
} from '../src/grant-facts.js'

const anyShell = anyCommand(/^(?:Bash|Shell|ShellTool|run_shell_command)(?:\(\*?\))?$/)

const modeAt = (at: string): GrantFacts =>
  mode(at, 'sets what is done without asking', {
    plan: 'restricts',
    default: 'restricts',
    'auto-edit': 'restricts',
    auto_edit: 'restricts',
    auto: 'default',
    yolo: 'unguarded'
  })

export const settingsGrants: GrantFacts[] = [
  ...['permissions.allow', 'tools.allowed'].map((at) => ruleList(at, 'allows', 'needs no approval', anyShell)),
  ruleList('permissions.ask', 'restricts', 'needs approval'),
  ...['permissions.deny', 'tools.exclude'].map((at) => ruleList(at, 'restricts', 'is denied')),
  modeAt('tools.approvalMode'),
  ...allows('permissions.autoMode.hints.allow', 'is what its classifier is told to approve'),
  ...restricts('permissions.autoMode.hints.{softDeny,hardDeny,deny}', 'is what its classifier is told to block'),
  ...restricts('permissions.autoMode.classifyAllShell', 'sends every command to its classifier'),
  // In Gemini CLI these two approve what they list. Here they only limit.
  ...limits('tools.core', 'is among its tools'),
  ...limits('mcp.allowed', 'is among the servers that may start'),
  ...restricts(
    'tools.disabled mcp.excluded skills.{disabled,defaultDisabled,disabledLevels} slashCommands.disabled',
    'is switched off'
  ),
  ...runs('mcp.serverCommand tools.discoveryCommand tools.callCommand', 'for its tools'),
  ...runs('tools.shell.pager', 'as the pager'),
  ...runs('ui.statusLine.command', 'for the status line'),
  ...runs('tools.sandboxImage', 'as its sandbox'),
  mode('tools.sandbox', 'says whether commands run in a sandbox', {
    true: 'restricts',
    docker: 'restricts',
    podman: 'restricts',
    false: 'unguarded'
  }),
  ...allows('disableAllHooks', 'turns every hook off, guards too'),
  ...variables('env.*', 'is set for all that it runs'),
  ...allows(
    'proxy security.auth.baseUrl model.baseUrl modelProviders.*[].baseUrl',
    'is where prompts and keys are sent'
  ),
  ...allows('context.includeDirectories', 'is open to its tools'),
  ...whenOff(
    'context.fileFiltering.{respectGitIgnore,respectQwenIgnore}',
    'allows',
    'opens ignored files to its tools'
  ),
  ...limits('security.allowedHttpHookUrls', 'is open to HTTP hooks'),
  ...allows('memory.enableTeamMemorySync', 'makes it commit and push its notes'),
  ...allows('review.comment', 'makes it post each review'),
  ...harmless(`$version ui output ide privacy review plansDirectory stopHookBlockingCap fastModel advisorModel visionModel
    compactionModel imageModel voiceModel modelFallbacks modelPricing skills.enabled mcp.toolIdleTimeoutMs
    general.{vimMode,outputStyle,language,outputLanguage,gitCoAuthor,enableAutoUpdate,terminalBell,defaultFileEncoding,checkpointing}
    model.{name,reasoningEffort,max*,sessionTokenLimit,chatCompression,skip*} modelProviders.*[].{id,name,description}
    context.{fileName,importFormat,autoCompactThreshold,clearContextOnIdle} context.fileFiltering.enable*
    memory.{enableManagedAuto*,enableAutoSkill,agent*} tools.{visible,eager,toolSearch,listDirectory,todoWrite,use*,truncate*}
    tools.shell.{enableInteractiveShell,showColor,defaultTimeoutMs,heartbeatIntervalMs} advanced.{autoConfigureMemory,dnsResolutionOrder}`)
]

export const skillGrants = [
  ruleList('allowedTools', 'allows', 'needs no approval once this has been used', anyShell),
  ...harmless('when_to_use argument-hint disable-model-invocation user-invocable model paths priority source')
]

export const agentGrants = [
  modeAt('approvalMode'),
  ...runs('executor', 'in place of its model'),
  ...claudeAgentGrants,
  ...harmless('modelConfig runConfig')
]
