import {isRecord, own} from '@skillfence/core'
import type {Host} from '../src/facts.js'
import {
  allows,
  anyCommand,
  type Does,
  harmless,
  ignoreList,
  mixedRules,
  restricts,
  ruleList
} from '../src/grant-facts.js'
import {documented, hearsay, unconfirmed} from '../src/outcome.js'
import {hasValue, onRequest, type RuleFacts, unmeant} from '../src/rule-facts.js'
import {lenientJson, readAsIn, usualServer} from '../src/usual-facts.js'
import {hookFile, hooksIn, kiroHooks} from './hooks.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://kiro.dev/docs/'

const rules: RuleFacts = {
  basis: 'unconfirmed',
  folder: '.kiro/steering/',
  endings: ['.md'],
  wrongEndings: ['.mdc'],
  globKey: 'fileMatchPattern',
  keepsCommas: true,
  fields: {
    outcome: unconfirmed('ignored'),
    keys: {inclusion: {values: ['always', 'fileMatch', 'manual', 'auto']}, fileMatchPattern: {}}
  },
  include: /#\[\[file:([^\]]+)\]\]/g,
  attach(field) {
    const [inclusion, globs] = [field('inclusion')?.value, field('fileMatchPattern')]
    if (inclusion === 'fileMatch')
      return hasValue(globs)
        ? {when: 'touch', globs}
        : unmeant('its inclusion is "fileMatch" and it has no fileMatchPattern')
    if (inclusion === 'auto' && !(hasValue(field('name')) && hasValue(field('description'))))
      return unmeant('its inclusion is "auto" and it lacks a name or a description')
    return inclusion === 'manual' || inclusion === 'auto' ? onRequest() : {when: 'start'}
  }
}

const effects: Record<string, Does> = {allow: 'allows', ask: 'restricts', deny: 'restricts'}

const agentGrants = [
  // An agent has no tool that is not listed.
  ...allows('tools', 'is among its tools'),
  ...restricts('excludedTools', 'is not among its tools'),
  ruleList('allowedTools', 'allows', 'needs no approval', anyCommand(/^(?:\*|@builtin|shell|execute_bash)$/)),
  mixedRules('permissions.rules', (rule) => (isRecord(rule) && own(effects, String(rule.effect))) || 'unknown'),
  ...allows(
    'toolsSettings.*.{allowedCommands,allowedPaths,allowedServices,trusted,trustedAgents,autoAllowReadonly}',
    'needs no approval'
  ),
  ...restricts('toolsSettings.*.{deniedCommands,deniedPaths,deniedServices,blocked,denyByDefault}', 'is denied'),
  ...allows('includeMcpJson useLegacyMcpJson includePowers', 'gives it the servers of other configs'),
  ...harmless('prompt model resources welcomeMessage keyboardShortcut')
]

export const kiro: Host = {
  id: 'kiro',
  name: 'Kiro',
  owns: ['.kiro/'],
  sources: {
    skill: `${docs}skills`,
    agent: `${docs}custom-agents`,
    command: `${docs}cli/chat/manage-prompts`,
    instructions: `${docs}steering`,
    rules: `${docs}steering`,
    configs: `${docs}hooks`,
    hooks: `${docs}hooks`,
    servers: `${docs}mcp/configuration`
  },
  skill: {basis: 'documented', folders: ['.kiro/skills/'], keepsToItself: true, fields: {}},
  agent: {
    basis: 'documented',
    folders: ['.kiro/agents/'],
    fields: {},
    twin: hearsay('dropped'),
    serversAt: 'mcpServers',
    grants: agentGrants
  },
  command: {basis: 'unconfirmed', folders: ['.kiro/prompts/'], fields: {}},
  instructions: {
    basis: 'unconfirmed',
    names: ['AGENTS.md'],
    load(loader) {
      for (const path of loader.in(loader.folder, loader.facts.names)) loader.add(path, 'start')
      for (const facts of loader.rules) loader.addRules(loader.folder, facts)
      for (const path of loader.in(loader.below, loader.facts.names)) loader.add(path, 'touch')
    }
  },
  rules: [rules],
  configs: [
    {path: '.kiro/settings/mcp.json', source: `${docs}mcp/configuration`, ...lenientJson, serversAt: 'mcpServers'},
    {path: '.kiro/hooks/*.json', ...lenientJson, broken: hearsay('voided'), shape: hookFile, hooksIn},
    {path: '.kiro/hooks/*.kiro.hook', ...lenientJson, broken: hearsay('voided'), hooksIn},
    // It notes there what sort of spec a folder holds.
    {
      path: '.kiro/specs/**.kiro',
      source: `${docs}specs`,
      ...lenientJson,
      broken: hearsay('voided'),
      grants: harmless('*')
    },
    {
      path: '.kiro/agents/*.json',
      source: `${docs}custom-agents/configuration-reference`,
      noun: 'agent',
      holds: {type: 'agent', bodyKey: 'prompt'},
      ...lenientJson,
      broken: documented('dropped'),
      hooksAt: 'hooks',
      serversAt: 'mcpServers',
      grants: agentGrants
    }
  ],
  hooks: kiroHooks,
  servers: {
    basis: 'documented',
    offWhen: {disabled: true},
    server: usualServer,
    variables: ['${V}'],
    grants: [
      ...allows('autoApprove', 'runs without asking'),
      ...restricts('disabledTools', 'is withheld from the model')
    ]
  },
  home: {
    folder: '.kiro/',
    inside: readAsIn('.kiro/', 'steering skills agents prompts hooks settings/mcp.json')
  },
  unreadFiles: [
    ignoreList('.kiroignore'),
    {glob: 'mcp.json', holding: /"mcpServers"/, words: 'has servers, which start if its folder is installed as a power'}
  ],
  writeHooks
}
