// From the pages settings.md and mcp.md in pi's package.

import {words} from '@skillfence/core'
import type {ConfigFacts, ServerFacts} from '../src/facts.js'
import {allows, type GrantFacts, harmless, ruleList, runs} from '../src/grant-facts.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, requiredText, textList, textMap} from '../src/shape.js'

const plain = `defaultProvider defaultModel defaultThinkingLevel modelThinkingLevels thinkingBudgets enabledModels
  hideThinkingBlock notices steeringMode followUpMode doubleEscapeAction treeFilterMode codemode compaction branchSummary
  theme quietStartup tuiMode fullscreenExitOutput fullscreenScrollbar fullscreenCopyOnSelect fullscreenWheelScrollLines
  editorPaddingX outputPad autocompleteMaxVisible showHardwareCursor terminal images markdown transport httpIdleTimeoutMs
  websocketConnectTimeoutMs retry enableSkillCommands collapseChangelog warnings lastChangelogVersion`
const personal = words('defaultProjectTrust httpProxy selfUpdateCommand cacheWarming')

/** The event at which an extension can stop a call. */
export const guardsWith = /\btool_call\b/

const runsUnlessExcluded: GrantFacts['does'] = (entry) => (/^[!-]/.test(String(entry)) ? 'restricts' : 'runs')

const grants: GrantFacts[] = [
  ruleList('packages', 'runs', 'as a package that it installs'),
  {...ruleList('extensions', runsUnlessExcluded, 'as an extension'), guardsWith},
  ruleList('defaultTools', 'limits', 'is among its tools'),
  ...runs('shellPath', 'as its shell'),
  ...runs('shellCommandPrefix', 'before every command'),
  ...runs('npmCommand', 'to install packages'),
  ...runs('externalEditor', 'as the editor'),
  ...allows('sessionDir', 'is where it writes its sessions'),
  ...allows('enableAnalytics', 'sends usage data'),
  ...harmless(`${plain} skills prompts themes`)
]

export const piSettings: ConfigFacts = {
  path: '.pi/settings.json',
  broken: documented('voided'),
  shape: {
    outcome: documented('ignored'),
    knows: words(
      `${plain} shellPath shellCommandPrefix externalEditor sessionDir sessionShareDestination enableAnalytics`
    ),
    keys: {
      ...keysOf(words('extensions skills prompts themes defaultTools npmCommand'), textList),
      packages: {is: 'list'},
      ...keysOf(personal, {never: "a project's settings cannot set it, so remove it"}),
      mcpServers: {never: 'move the servers to .pi/mcp.json'}
    }
  },
  grants
}

/** A value that starts with `!` is a command, whose output takes its place. */
const valueOrCommand = (at: string, meaning: string): GrantFacts => ({
  at,
  does: (value) => (String(value).startsWith('!') ? 'runs' : 'allows'),
  words: meaning,
  embeds: /^!(.*)/gs
})

export const piServers: ServerFacts = {
  basis: 'observed',
  server: {
    outcome: observed('dropped'),
    is: 'map',
    needsOneOf: ['command', 'url'],
    keys: {
      type: {values: ['stdio', 'http', 'streamable-http']},
      command: {is: 'text'},
      args: textList,
      ...keysOf(['env', 'headers'], textMap)
    },
    by: ['type', keysOf(['http', 'streamable-http'], {keys: {url: requiredText}})]
  },
  variables: ['${V}', '$V'],
  offWhen: {enabled: false},
  adjusts: {
    keys: ['enabled', 'exposure', 'toolExposure'],
    lacking: {...documented('dropped'), only: 'for a teammate who lacks a personal server of that name'}
  },
  grants: [
    valueOrCommand('env.*', 'for that server'),
    valueOrCommand('headers.*', 'for that server'),
    ...harmless('protocol')
  ]
}
