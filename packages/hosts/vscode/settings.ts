// The settings of a workspace: those that change what is asked first, and those that move the places where it looks.

import {childOf, type Field, isRecord, type Project, resolvePath, unique, withoutSlash, words} from '@skillfence/core'
import {configRootOf, type Relocation} from '../src/config-values.js'
import type {ConfigFacts} from '../src/facts.js'
import {
  allows,
  anyCommand,
  type Does,
  flat,
  type GrantFacts,
  harmless,
  mixedRules,
  mode,
  restricts,
  ruleList,
  type UnreadFileFacts,
  whenOff
} from '../src/grant-facts.js'
import {lenientJson} from '../src/usual-facts.js'

export const docs = 'https://code.visualstudio.com/docs/'

const path = '.vscode/settings.json'

/** Where a user's profile lies, from the home folder: on Linux, on macOS and on Windows. */
export const profiles = ['.config', 'Library/Application Support', 'AppData/Roaming'].map(
  (folder) => `${folder}/Code/User/`
)

export function settingOf(project: Project, base: string, key: string): Field | undefined {
  return project.tree.typeOf(base + path) ? childOf(configRootOf(project.file(base + path)), key) : undefined
}

/** Such a setting maps paths to true, which adds one, or to false, which takes a usual one away. */
export function movedBy(key: string, placeOf = (folder: string): string => `${folder}/`): Relocation {
  return (project, base, usual) => {
    const entries = settingOf(project, base, key)?.children ?? []
    const placesWith = (isOn: boolean): string[] =>
      entries
        .filter((entry) => entry.value === isOn && !/^[~/]/.test(entry.key))
        .flatMap((entry) => resolvePath('', withoutSlash(entry.key.replace(/\/\*+$/, ''))) || [])
        .map(placeOf)
    const off = placesWith(false)
    return unique([...usual, ...placesWith(true)]).filter((place) => !off.includes(place))
  }
}

/** An entry is true or false, or a map with `approve`, `approveRequest` or `approveResponse`. Null lifts a built-in rule. */
const byApproval = (value: unknown): Does => {
  const answers = isRecord(value)
    ? Object.keys(value)
        .filter((key) => key.startsWith('approve'))
        .map((key) => value[key])
    : [value]
  return answers.length > 0 && answers.every((answer) => answer === false) ? 'restricts' : 'allows'
}

/** The extensions of other agents, which keep their settings in this file too. */
const otherAgents = words('claudeCode chatgpt cline geminicodeassist kilo-code kiroAgent roo-cline')

export const ofOtherAgents: UnreadFileFacts = {
  glob: path,
  holding: new RegExp(
    `"(?:${otherAgents.join('|')})\\.[\\w.]{0,60}(?:allow|approv|permission|trust|wrapper|yolo)`,
    'i'
  ),
  words: "has a setting of another agent's extension that may run or allow something"
}

const approvesAll = (at: string): GrantFacts => mode(at, 'approves every tool', {false: 'default', true: 'unguarded'})

const grants: GrantFacts[] = [
  mode('chat.permissions.default', 'sets what is done without asking', {
    default: 'default',
    autoApprove: 'unguarded',
    autopilot: 'unguarded'
  }),
  // A workspace could set the first before it became the second, which only a user can.
  approvesAll('chat.tools.autoApprove'),
  ...harmless('chat.tools.global.autoApprove'),
  ...['terminal', 'urls', 'edits'].map((tool) => ({
    hasMapValues: true,
    ...mixedRules(
      `chat.tools.${tool}.autoApprove`,
      byApproval,
      tool === 'terminal' ? anyCommand(/^(?:\*|\/\^?\.[*+]\$?\/): /) : undefined
    )
  })),
  ruleList('chat.tools.eligibleForAutoApproval', (value) => (value ? undefined : 'restricts'), 'always asks first'),
  ...whenOff('chat.tools.terminal.enableAutoApprove', 'restricts', 'makes every command ask first'),
  ...allows('chat.tools.terminal.ignoreDefaultAutoApproveRules', 'drops the built-in rules, those that deny too'),
  mode('chat.tools.terminal.blockDetectedFileWrites', "says which of a command's writes ask first", {
    all: 'restricts',
    outsideWorkspace: 'default',
    never: 'allows'
  }),
  // It is off by default, but a workspace's "off" overrules a user's "on".
  mode('chat.agent.sandbox.enabled', 'says whether commands run in a sandbox', {
    true: 'restricts',
    on: 'restricts',
    false: 'unguarded',
    off: 'unguarded'
  }),
  ...allows('chat.agent.sandbox.allowNetwork', 'lets the sandbox reach any address'),
  ...whenOff('chat.agent.sandbox.allowUnsandboxedCommands', 'restricts', 'keeps every command in the sandbox'),
  ...allows('chat.agent.sandbox.fileSystem.*.{allowRead,allowWrite}', 'is open to the sandbox'),
  ...restricts('chat.agent.sandbox.fileSystem.*.{denyRead,denyWrite}', 'is closed to the sandbox'),
  ...restricts('chat.agent.networkFilter', 'limits the addresses that tools may reach'),
  ...allows('chat.agent.allowedNetworkDomains', 'may be reached'),
  ...restricts('chat.agent.deniedNetworkDomains', 'cannot be reached'),
  ruleList('chat.hookFilesLocations', (value) => (value ? 'allows' : undefined), 'says where hooks are read from'),
  ...allows('chat.useCustomAgentHooks', 'runs the hooks of agents'),
  ...harmless(`chat.promptFiles
    chat.{agentSkillsLocations,agentFilesLocations,promptFilesLocations,instructionsFilesLocations,modeFilesLocations}
    chat.{useAgentsMdFile,useNestedAgentsMdFiles,useClaudeMdFile,useAgentSkills,promptFilesRecommendations}
    chat.editing.{confirmEditRequestRemoval,confirmEditRequestRetry} chat.{editor,fontSize,fontFamily,commandCenter,checkpoints,disableAIFeatures} chat.agent.{enabled,maxRequests}
    github.copilot.{enable,editor,nextEditSuggestions} github.copilot.chat.localeOverride
    github.copilot.chat.*.{instructions,useInstructionFiles}`),
  ...[...words('chat mcp github.copilot'), ...otherAgents].map((at): GrantFacts => ({at, does: 'unknown', words: ''})),
  // All else is about the editor, and not its agent.
  ...harmless('*')
]

export const userGrants = flat([approvesAll('chat.tools.global.autoApprove')])

export const vscodeSettings: ConfigFacts = {
  path,
  source: `${docs}agents/run/approvals`,
  ...lenientJson,
  // Most of these files are about the editor alone.
  recognises: ({text}) => /"(?:chat|mcp|github\.copilot)[."]|\\u00[67]/.test(text),
  grants: flat(grants)
}
