import type {ConfigFacts, Host} from '../src/facts.js'
import {anyCommand, harmless, ignoreList, restricts, ruleList, turboWorkflows} from '../src/grant-facts.js'
import {documented, hearsay, unconfirmed} from '../src/outcome.js'
import {attachByTrigger, type RuleFacts, triggers} from '../src/rule-facts.js'
import {lenientJson, readAsIn} from '../src/usual-facts.js'
import {cascadeHooks, localHooks} from './hooks.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://docs.devin.ai/desktop/cascade/'
const localDocs = 'https://docs.devin.ai/cli/extensibility/'

const rules = ['.devin/rules/', '.windsurf/rules/'].map(
  (folder): RuleFacts => ({
    basis: 'unconfirmed',
    folder,
    endings: ['.md'],
    wrongEndings: ['.mdc'],
    globKey: 'globs',
    fields: {outcome: unconfirmed('ignored'), keys: {trigger: {values: triggers}, globs: {}, description: {}}},
    readsByLine: true,
    mostCharacters: 12_000,
    attach: attachByTrigger
  })
)

const workflows = ['.windsurf/workflows/', '.devin/workflows/']

/** A file of Devin Local, the editor's second agent, which we know only at second hand. */
const ofLocal = {...lenientJson, source: `${localDocs}configuration`, broken: hearsay('voided'), hooks: localHooks}

export const windsurf: Host = {
  id: 'windsurf',
  name: 'Windsurf',
  owns: ['.devin/', '.windsurf/', '.windsurfrules'],
  sources: {
    skill: `${docs}skills`,
    agent: 'https://docs.devin.ai/cli/subagents',
    command: `${docs}workflows`,
    instructions: `${docs}agents-md`,
    rules: `${docs}memories`,
    configs: `${docs}hooks`,
    hooks: `${docs}hooks`,
    servers: `${localDocs}mcp/configuration`
  },
  skill: {
    basis: 'documented',
    folders: ['.windsurf/skills/', '.devin/skills/', '.agents/skills/'],
    keepsToItself: true,
    fields: {}
  },
  agent: {basis: 'unconfirmed', folders: ['.devin/agents/'], fields: {}},
  command: {
    basis: 'documented',
    folders: workflows,
    nested: workflows,
    fields: {},
    sizeLimit: {most: 12_000, outcome: documented('cut')}
  },
  mayRead: [{path: '.claude/skills/', why: 'it reads .claude/skills/ only for a user who has turned that on'}],
  instructions: {
    basis: 'documented',
    names: ['AGENTS.md', '.windsurfrules'],
    load(loader) {
      for (const path of loader.in(loader.folder, ['.windsurfrules'])) loader.add(path, 'start')
      for (const folder of [...loader.chain, ...loader.below]) {
        for (const path of loader.in(folder, ['AGENTS.md']))
          loader.add(path, loader.chain.includes(folder) ? 'start' : 'touch')
        const facts = loader.rules.find((one) => loader.project.listing.has(folder + one.folder))
        if (facts) loader.addRules(folder, facts)
      }
    }
  },
  rules,
  configs: [
    ...['.windsurf/hooks.json', '.devin/hooks.json'].map((path) => ({path, ...lenientJson, hooksAt: 'hooks'})),
    {path: '.devin/hooks.v1.json', ...ofLocal, hooksIn: (events) => [{events}]},
    ...['', '.local'].flatMap((ending): ConfigFacts[] => [
      {path: `.devin/mcp_config${ending}.json`, ...ofLocal, serversAt: 'mcpServers', isPersonal: ending !== ''},
      {
        path: `.devin/config${ending}.json`,
        ...ofLocal,
        hooksAt: 'hooks',
        serversAt: 'mcpServers',
        isPersonal: ending !== '',
        grants: [
          ruleList('permissions.allow', 'allows', 'needs no approval', anyCommand(/^exec$|^Exec\(\*+\)$/)),
          ruleList('permissions.ask', 'restricts', 'always asks first'),
          ruleList('permissions.deny', 'restricts', 'is denied'),
          ...harmless('version')
        ]
      }
    ])
  ],
  hooks: cascadeHooks,
  servers: {
    basis: 'unconfirmed',
    offWhen: {disabled: true},
    addressKey: 'serverUrl',
    server: {outcome: hearsay('dropped'), is: 'map'},
    grants: restricts('disabledTools', 'is withheld from the model')
  },
  home: {
    folder: '.codeium/windsurf/',
    inside: {
      'memories/global_rules.md': '.windsurfrules',
      skills: '.windsurf/skills',
      global_workflows: '.windsurf/workflows',
      'hooks.json': '.windsurf/hooks.json',
      'mcp_config.json': '.devin/mcp_config.local.json'
    },
    beside: {
      '.agents/skills': '.agents/skills',
      '.devin/rules': '.devin/rules',
      '.config/devin/AGENTS.md': 'AGENTS.md',
      ...readAsIn('.devin/', 'skills agents config.json mcp_config.json', '.config/devin/')
    }
  },
  unreadFiles: [ignoreList('.{codeium,windsurf,devin}ignore'), turboWorkflows('.{windsurf,devin}/workflows/**')],
  writeHooks
}
