import {childOf, parentOf, words} from '@skillfence/core'
import {configRootOf, type Relocation} from '../src/config-values.js'
import type {ConfigFacts, Host} from '../src/facts.js'
import {allows, harmless, mode, restricts, ruleList, turboWorkflows} from '../src/grant-facts.js'
import {inEachFolder} from '../src/loader.js'
import {documented, hearsay} from '../src/outcome.js'
import {attachByTrigger, type RuleFacts, triggers} from '../src/rule-facts.js'
import {keysOf, textList, textMap} from '../src/shape.js'
import {lenientJson, readAsIn} from '../src/usual-facts.js'
import {antigravityHooks, hooksIn} from './hooks.js'
import {antigravityPermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://antigravity.google/docs/'

/** It still reads the folder's earlier name. */
const inBoth = (name: string): string[] => [`.agents/${name}/`, `.agent/${name}/`]

// Other tools keep rules, workflows and agents in `.agents/` too, so those are not its own and show nothing.
const signs = words('.agents/hooks.json .agents/mcp_config.json .agent/rules/ .agent/workflows/')

const mostBytes = 24_000

const rules = inBoth('rules').map(
  (folder): RuleFacts => ({
    basis: 'documented',
    folder,
    flat: {unless: '.agents/rules.json'},
    endings: ['.md'],
    wrongEndings: ['.mdc'],
    globKey: 'globs',
    fields: {
      outcome: documented('dropped'),
      keys: {trigger: {required: true, values: triggers}, globs: {}, glob: {}, description: {}}
    },
    mostCharacters: mostBytes,
    attach: (field) =>
      triggers.includes(String(field('trigger')?.value))
        ? attachByTrigger((key) => field(key) ?? (key === 'globs' ? field('glob') : undefined))
        : {when: 'never', why: 'it has no valid trigger'}
  })
)

// Its docs do not say that it refuses comments in a config, so none is objected to.

/** A plugin in this folder is active in the project, with no install. */
const plugins = '.agents/plugins/'

const ofPlugin = {
  ...lenientJson,
  source: `${docs}plugins`,
  recognises: ({path}, {tree}) => tree.typeOf(`${parentOf(path)}plugin.json`) !== undefined
} satisfies Partial<ConfigFacts>

const withPlugins =
  (part: string): Relocation =>
  ({tree}, base, usual) => [
    ...usual,
    ...[...(tree.entries(base + plugins)?.keys() ?? [])]
      .filter((name) => tree.typeOf(`${base}${plugins}${name}/plugin.json`))
      .map((name) => `${plugins}${name}/${part}`)
  ]

export const antigravity: Host = {
  id: 'antigravity',
  name: 'Antigravity',
  owns: [...signs, '.agents/rules.json'],
  signs,
  sources: {
    skill: `${docs}skills`,
    agent: `${docs}subagents`,
    command: `${docs}rules-workflows`,
    instructions: `${docs}rules`,
    rules: `${docs}rules`,
    configs: `${docs}hooks`,
    hooks: `${docs}hooks`,
    permissions: `${docs}permissions`,
    servers: `${docs}mcp`
  },
  skill: {
    basis: 'documented',
    folders: inBoth('skills'),
    foldersFrom: withPlugins('skills/'),
    keepsToItself: true,
    fields: {}
  },
  agent: {
    basis: 'documented',
    folders: ['.agents/agents/'],
    foldersFrom: withPlugins('agents/'),
    depth: 1,
    fields: {
      outcome: documented('ignored'),
      keys: {
        ...keysOf(['name', 'description'], {outcome: documented('dropped'), required: true, is: 'text'}),
        ...keysOf(['tools', 'skills', 'plugins'], textList),
        ...keysOf(['mainAgent', 'subagent'], {is: 'boolean'}),
        model: {values: ['inherit', 'flash', 'pro']},
        commandExecutionPolicy: {values: ['off', 'auto', 'eager', 'sandbox']}
      }
    },
    noFrontmatter: documented('dropped'),
    otherKeys: ['mcpServers'],
    // Its docs do not say how an entry of `mcpServers` is written, so that key stays unknown.
    grants: [
      ruleList('tools', 'limits', 'is among its tools'),
      mode('commandExecutionPolicy', 'says which commands run without asking', {
        off: 'restricts',
        sandbox: 'default',
        auto: 'allows',
        eager: 'unguarded'
      }),
      ...allows('plugins', 'brings in a plugin'),
      ...harmless('mainAgent subagent model skills')
    ]
  },
  command: {
    basis: 'documented',
    folders: inBoth('workflows'),
    fields: {},
    sizeLimit: {most: 12_000, outcome: documented('cut')}
  },
  instructions: {
    basis: 'documented',
    names: ['AGENTS.md', 'GEMINI.md'],
    inlines: {
      basis: 'documented',
      in: ['AGENTS.md', 'GEMINI.md', ...inBoth('rules')],
      pattern: /@\[[^[\]\r\n]*\]\(([^()\s]+)(?=\))/g,
      hops: 1
    },
    mostBytes,
    load: inEachFolder({alsoIn: ['.agents/']})
  },
  rules,
  configs: [
    {
      path: '.agents/hooks.json',
      ...lenientJson,
      hooksIn,
      // Teams keep other hosts' hooks here too, and link to them. Those stand under `hooks`.
      recognises: (file, {hosts}) => hosts.named?.includes('antigravity') || !childOf(configRootOf(file), 'hooks')
    },
    {path: '.agents/mcp_config.json', source: `${docs}mcp`, ...lenientJson, serversAt: 'mcpServers'},
    {path: '.agents/rules.json', source: `${docs}rules`, ...lenientJson, grants: harmless('inherits entries')},
    {path: `${plugins}**/hooks.json`, ...ofPlugin, hooksIn},
    {path: `${plugins}**/mcp_config.json`, ...ofPlugin, serversAt: 'mcpServers'}
  ],
  hooks: antigravityHooks,
  permissions: antigravityPermissions,
  servers: {
    basis: 'documented',
    offWhen: {disabled: true},
    addressKey: 'serverUrl',
    server: {
      outcome: documented('dropped'),
      is: 'map',
      needsOneOf: ['command', 'serverUrl', 'url'],
      keys: {
        // Its page on MCP says that `url` does not work, and its later changelog that it does.
        ...keysOf(['command', 'serverUrl', 'url'], {is: 'text'}),
        args: textList,
        ...keysOf(['env', 'headers'], {...textMap, outcome: hearsay('dropped')})
      }
    },
    grants: [
      ...restricts('disabledTools', 'is withheld from the model'),
      ...allows('authProviderType', "sends the server the user's Google credentials")
    ]
  },
  home: {
    folder: '.gemini/',
    inside: {
      ...readAsIn('', 'AGENTS.md GEMINI.md'),
      ...readAsIn('.agents/', 'AGENTS.md GEMINI.md rules skills agents hooks.json mcp_config.json', 'config/'),
      'antigravity/global_workflows': '.agents/workflows'
    }
  },
  unreadFiles: [turboWorkflows('.agent{,s}/workflows/**')],
  writeHooks
}
