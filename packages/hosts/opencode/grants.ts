// From OpenCode's published schema, and https://opencode.ai/docs/config

import {isRecord} from '@skillfence/core'
import {
  allows,
  anyCommand,
  type Does,
  descriptive,
  embeds,
  type GrantFacts,
  harmless,
  limits,
  mainAgent,
  mixedRules,
  mode,
  restricts,
  ruleList,
  runs,
  under,
  variables
} from '../src/grant-facts.js'

export const executes = /!`([^`\r\n]+)`/g

const byAction = (value: unknown): Does =>
  value === 'allow' || value === true || (isRecord(value) && value.effect === 'allow') ? 'allows' : 'restricts'

const permissionGrants = [
  mixedRules('{permission,permissions}', byAction, anyCommand(/^(?:(?:bash|\*): (?:\*: )?)?allow$/)),
  mixedRules('tools', byAction)
]

/** In an agent's own file, or under a key of the config. */
export const agentGrants = [
  ...permissionGrants,
  ...restricts('disable disabled', 'is switched off'),
  ...harmless('model variant mode prompt system temperature top_p steps maxSteps hidden reasoningEffort')
]

export const commandGrants = harmless('agent model subtask')

/** The events at which a plugin can stop a call. */
export const guardsWith = /execute\.before|permission\.ask/

const plugins = {...ruleList('{plugin,plugins}', 'runs', 'as a plugin'), guardsWith}

export const configGrants: GrantFacts[] = [
  ...permissionGrants,
  ...under('{agent,agents,mode}.*.', [...agentGrants, ...descriptive]),
  ...under('{command,commands}.*.', [...embeds('template', executes), ...commandGrants, ...descriptive]),
  plugins,
  ...runs('shell', 'as its shell'),
  ...runs('formatter.*.command', 'as a formatter'),
  ...runs('lsp.*.command', 'as a language server'),
  ...restricts('{formatter,lsp}.*.disabled disabled_providers', 'is switched off'),
  ...harmless('{formatter,lsp}.*.extensions'),
  ...['formatter', 'lsp'].map((at) =>
    mode(at, 'says whether its built-in ones run', {false: 'restricts', true: 'allows'})
  ),
  ...runs('provider.*.npm providers.*.package', 'to reach the model'),
  ...allows('provider.*.options.baseURL', 'is where prompts and keys are sent'),
  ...limits('enabled_providers', 'is among the providers that it may use'),
  ...allows('skills.urls', 'brings in skills from elsewhere'),
  {
    at: 'instructions',
    does: (value) => (String(value).includes('://') ? 'allows' : undefined),
    words: 'brings in instructions from elsewhere'
  },
  mode('share', 'says whether sessions are published', {disabled: 'restricts', manual: 'default', auto: 'allows'}),
  ...allows('autoshare', 'publishes each session'),
  mainAgent('default_agent'),
  ...harmless(`model small_model username logLevel watcher snapshot autoupdate layout attachment tool_output compaction
    subagent_depth theme keybinds tui provider.*.{name,whitelist,blacklist} provider.*.options.timeout
    provider.*.models.*.{name,limit,cost,modalities,reasoning,temperature,tool_call,attachment}`)
]

export const tuiGrants = [plugins, ...harmless('theme keybinds scroll_* diff_style mouse')]

export const serverGrants = variables('environment.*', 'is set for it')
