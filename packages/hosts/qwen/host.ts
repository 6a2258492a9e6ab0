// Qwen Code is a fork of Gemini CLI that has since taken its hooks, agents, rules and permissions from Claude Code.

import {words} from '@skillfence/core'
import {serverGrants as claudeServerGrants} from '../claude/grants.js'
import {claudeRules} from '../claude/host.js'
import {executes} from '../gemini/grants.js'
import {gemini, namesChosenBy} from '../gemini/host.js'
import type {ConfigFacts, Host} from '../src/facts.js'
import {harmless} from '../src/grant-facts.js'
import type {InstructionFacts} from '../src/loader.js'
import {documented, observed} from '../src/outcome.js'
import {filledText, keysOf, type Shape, textList} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {agentGrants, settingsGrants, skillGrants} from './grants.js'
import {qwenHooks} from './hooks.js'
import {qwenPermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://github.com/QwenLM/qwen-code/blob/main/docs/users/'

const {instructions, servers, configs} = gemini as Required<Host> & {instructions: Required<InstructionFacts>}
const tomlCommands = configs.find(({holds}) => holds?.type === 'command') as ConfigFacts

const namesSetting = {...instructions.namesSetting, file: '.qwen/settings.json'}
const usualNames = ['QWEN.md', 'AGENTS.md']
const personalName = '.qwen/QWEN.local.md'

const settings: ConfigFacts = {
  path: namesSetting.file,
  allows: ['comments'],
  broken: observed('voided'),
  shape: {
    outcome: documented('ignored'),
    knows:
      words(`hooks mcpServers disableAllHooks modelProviders model env general ui context memory skills slashCommands
      tools mcp security advanced agents experimental telemetry privacy`),
    keys: {permissions: {is: 'map', knows: ['autoMode'], keys: keysOf(['allow', 'ask', 'deny'], textList)}}
  },
  hooksAt: 'hooks',
  serversAt: 'mcpServers',
  grants: settingsGrants
}

const oneLine: Shape = {
  outcome: {...observed('cut'), only: 'once its listing passes 8,000 characters'},
  form: [/^.*\s*$/, 'write it on one line, or after `>-`']
}

const described = (...more: Shape[]): Shape => ({
  ...filledText,
  is: ['scalar', 'list'],
  also: [{outcome: observed('fallback'), is: 'scalar'}, ...more]
})

/** What it does alike with skills and agents. */
const strict = {
  basis: 'observed',
  ...needsFrontmatter,
  spacedFence: observed('dropped'),
  twin: documented('dropped'),
  hasHooks: true
} as const

const listing = {basis: 'observed', markup: 100} as const

export const qwen: Host = {
  id: 'qwen',
  name: 'Qwen Code',
  observedOn: '0.24.4',
  owns: ['.qwen/', 'QWEN.md', '.qwenignore'],
  sources: {
    skill: `${docs}features/skills.md`,
    agent: `${docs}features/sub-agents.md`,
    command: `${docs}features/commands.md`,
    instructions: `${docs}features/memory.md`,
    rules: `${docs}features/rules.md`,
    configs: `${docs}configuration/settings.md`,
    hooks: `${docs}features/hooks.md`,
    servers: `${docs}features/mcp.md`,
    permissions: `${docs}configuration/settings.md`
  },
  skill: {
    ...strict,
    folders: ['.qwen/skills/', '.agents/skills/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    depth: 1,
    keepsToItself: true,
    fields: {
      outcome: observed('dropped'),
      keys: {
        name: {required: true, notBlank: true, form: [/^[\p{L}\p{N}_:.-]+$/u, 'use letters, digits and hyphens']},
        description: described(oneLine),
        model: {is: ['text', 'empty']},
        paths: {is: ['list', 'empty']}
      }
    },
    grants: skillGrants,
    hiddenBy: {when: [true, 'true'], model: 'disable-model-invocation', user: 'user-invocable', untilTouched: 'paths'},
    listing
  },
  agent: {
    ...strict,
    folders: ['.qwen/agents/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    depth: 0,
    fields: {
      outcome: observed('dropped'),
      keys: {
        name: {
          required: true,
          notBlank: true,
          most: 50,
          form: [
            /^(?!(?:self|system|user|model|tool|config|default|main)$)[\p{L}\p{N}][\p{L}\p{N}_-]*[\p{L}\p{N}]$/iu,
            'use letters and digits with hyphens between them, and no name that it reserves'
          ]
        },
        description: described(),
        ...keysOf(['model', 'maxTurns'], {is: ['scalar', 'list', 'empty']})
      }
    },
    body: {least: 10, outcome: observed('dropped')},
    grants: agentGrants,
    serversAt: 'mcpServers'
  },
  command: {
    basis: 'observed',
    folders: ['.qwen/commands/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    joinsFolders: ':',
    executes,
    fields: {
      outcome: observed('dropped'),
      keys: {
        description: {
          is: ['text', 'empty'],
          also: [{outcome: {...observed('fallback'), isQuiet: true}, required: true, notBlank: true}, oneLine]
        },
        ...keysOf(['argument-hint', 'when_to_use'], {is: ['text', 'empty']}),
        'disable-model-invocation': {is: ['boolean', 'empty']}
      }
    },
    grants: harmless('argument-hint when_to_use disable-model-invocation'),
    noFrontmatter: {...observed('fallback'), isQuiet: true},
    strayFrontmatter: observed('garbled'),
    spacedFence: observed('garbled'),
    hiddenBy: {model: 'disable-model-invocation'},
    listing
  },
  instructions: {
    ...instructions,
    names: [...usualNames, personalName],
    namesSetting,
    imports: {...instructions.imports, in: [...usualNames, 'QWEN.local.md']},
    load(loader) {
      // Here the setting takes the place of the usual names, and nothing is loaded from the folders below.
      const chosen = namesChosenBy(loader, namesSetting)
      const names = chosen.length > 0 ? chosen : usualNames
      for (const name of names) for (const path of loader.in(loader.chain, [name])) loader.add(path, 'start')
      for (const path of loader.in('', [personalName])) loader.add(path, 'start')
      for (const facts of loader.rules) loader.addRules('', facts)
      const leftOut = usualNames.filter((name) => !names.includes(name))
      for (const path of loader.in(loader.folder, leftOut))
        loader.never(path, `it is not in ${namesSetting.key.join('.')}`)
    }
  },
  rules: [{...claudeRules, folder: '.qwen/rules/'}],
  configs: [
    settings,
    {...tomlCommands, path: '.qwen/commands/**.toml', source: `${docs}features/commands.md`},
    {
      path: '.mcp.json',
      allows: ['comments'],
      needsUse: true,
      broken: documented('voided'),
      serversAt: 'mcpServers',
      servers: {server: {}, variables: undefined, grants: [...(servers.grants ?? []), ...claudeServerGrants]}
    }
  ],
  onlyWhereStarted: [settings.path, ...words('.qwen/skills/ .qwen/agents/ .qwen/commands/ .agents/skills/ .mcp.json')],
  switches: [
    {at: 'disableAllHooks', type: 'hook', offWhen: true},
    ...(gemini.switches ?? []).filter(({at}) => at.startsWith('mcp.') || at === 'skills.disabled')
  ],
  hooks: qwenHooks,
  servers: {...servers, adjusts: undefined},
  permissions: qwenPermissions,
  executesInToml: executes,
  home: {
    folder: '.qwen/',
    movedBy: {variable: 'QWEN_HOME'},
    inside: {...readAsIn('', usualNames), ...readAsIn('.qwen/', 'rules skills agents commands settings.json')},
    beside: {'.agents/skills': '.agents/skills'}
  },
  pages: ['**/.qwen/system.md', '**/.qwen/output-styles/*.md'],
  code: gemini.code?.map((facts) => ({...facts, glob: facts.glob.replace('.gemini/', '.qwen/')})),
  unreadFiles: [
    {glob: 'qwen-extension.json', words: 'makes its folder an extension, with servers and hooks of its own'}
  ],
  writeHooks
}
