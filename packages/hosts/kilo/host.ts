// Kilo Code is a fork of OpenCode. Its CLI was recorded, and its editor extensions run that same program.

import {nameOf, namesUnder, words} from '@skillfence/core'
import {opencode} from '../opencode/host.js'
import type {Host} from '../src/facts.js'
import type {Loader} from '../src/loader.js'
import {observed} from '../src/outcome.js'
import type {RuleFacts} from '../src/rule-facts.js'
import {readAsIn} from '../src/usual-facts.js'
import {configNames, folders, kiloConfigs} from './config.js'
import {ignoreFile, kiloPermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const pages = 'https://github.com/Kilo-Org/kilocode/blob/main/packages/kilo-docs/pages/'
const docs = `${pages}customize/`

const {skill, agent, command, instructions, servers} = opencode as Required<Host>

const both = (name: string): string[] => folders.flatMap((folder) => [`${folder}${name}s/`, `${folder}${name}/`])

/** Those that are named for a mode are sent in every mode too. */
const rules = ['', ...words('-code -architect -ask -debug -orchestrator')].flatMap((mode) =>
  folders.map(
    (folder): RuleFacts => ({
      basis: 'observed',
      folder: `${folder}rules${mode}/`,
      endings: ['.md'],
      wrongEndings: ['.mdc'],
      flat: {},
      globKey: '',
      fields: {},
      readsByLine: true,
      attach: () => ({when: 'start'})
    })
  )
)

/** A file in the older folder gives way to one of the same name in the newer. */
function addRules(loader: Loader, facts: RuleFacts): void {
  const {folder, project} = loader
  const newer = facts.folder.replace(/^\.kilocode/, '.kilo')
  const names = newer === facts.folder ? [] : namesUnder(project, folder + newer)
  for (const path of loader.in(folder + facts.folder, names))
    loader.never(path, `${folder + newer + nameOf(path)} hides it`)
  loader.addRules(folder, {...facts, except: names})
}

export const kilo: Host = {
  id: 'kilo',
  name: 'Kilo Code',
  observedOn: '7.7.7',
  owns: [...folders, 'kilo.json', 'kilo.jsonc', ignoreFile, '.kilocodemodes', '.kilocoderules'],
  sources: {
    agent: `${docs}custom-subagents.md`,
    command: `${docs}workflows.md`,
    configs: `${pages}getting-started/settings/index.md`,
    servers: `${pages}automate/mcp/using-in-kilo-code.md`,
    permissions: `${docs}agent-permissions.md`
  },
  skill: {...skill, folders: [...both('skill'), '.agents/skills/', '.claude/skills/'], keepsToItself: true},
  agent: {
    ...agent,
    folders: [...both('agent'), ...both('mode')],
    fields: {
      ...agent.fields,
      outcome: observed('dropped'),
      keys: {
        ...agent.fields.keys,
        description: {is: ['text', 'empty']},
        model: {is: ['text', 'empty']},
        temperature: {is: ['number', 'empty']}
      }
    }
  },
  command: {
    ...command,
    basis: 'observed',
    folders: [...both('command'), ...folders.map((folder) => `${folder}workflows/`)],
    unquoted: {colon: 'reads'},
    fields: {outcome: observed('dropped'), keys: {...command.fields.keys, name: {notBlank: true}}}
  },
  instructions: {
    ...instructions,
    listedIn: {files: configNames, key: 'instructions'},
    load(loader) {
      instructions.load(loader)
      for (const facts of loader.rules) addRules(loader, facts)
      for (const path of loader.in(loader.folder, ['.kilocoderules'])) loader.add(path, 'start')
    }
  },
  rules,
  configs: kiloConfigs,
  onlyWhereStarted: folders.flatMap((folder) => [`${folder}mcp.json`, `${folder}workflows/`]),
  servers: {
    ...servers,
    server: {...servers.server, outcome: observed('voided')},
    offWhen: {enabled: false},
    variables: undefined,
    nested: undefined
  },
  permissions: kiloPermissions,
  models: opencode.models,
  home: {
    folder: '.config/kilo/',
    movedBy: {variable: 'XDG_CONFIG_HOME', holds: 'kilo'},
    inside: {
      ...readAsIn('', ['AGENTS.md', ...configNames]),
      ...readAsIn('.kilo/', 'skills agents commands plugins tools')
    },
    beside: {
      '.agents/skills': '.agents/skills',
      '.claude/CLAUDE.md': 'CLAUDE.md',
      '.claude/skills': '.claude/skills',
      '.kilo/skills': '.kilo/skill',
      '.kilo/agents': '.kilo/agent',
      ...readAsIn('', '.kilo/rules .kilo/workflows .kilocode/rules .kilocode/skills .kilocode/workflows')
    }
  },
  code: [
    {
      glob: '.kilo{,code}/plugin{,s}/*.{js,ts}',
      words: 'as a plugin',
      guardsWith: /tool\.execute\.before|permission\.ask/
    },
    {glob: '.kilo{,code}/tool{,s}/*.{js,ts}', words: 'as a tool'},
    {glob: '.kilocodemodes', words: 'as agents, with the tools that it gives them'},
    {glob: '.kilo{,code}/{setup,run}-script*', words: 'in each work tree that its editor extension makes'}
  ],
  writeHooks
}
