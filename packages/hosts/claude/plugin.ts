import {words} from '@skillfence/core'
import type {ConfigFacts, ManifestFormat, PluginFacts} from '../src/facts.js'
import {allows, ruleList, runs} from '../src/grant-facts.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, requiredText, type Shape, textList, textOrList} from '../src/shape.js'
import {marketplaceGrants, pluginGrants} from './grants.js'

const commandKeys = ['command', 'args']

export const marketplaceFormat: ManifestFormat = {
  required: ['name', 'owner.name', 'plugins', 'plugins[].name', 'plugins[].source'],
  pathKeys: ['plugins[].source'],
  bareNamesUnder: 'metadata.pluginRoot'
}

/** Other hosts' plugins have these two files too. */
export const hooksPart = {path: 'hooks/hooks.json', key: 'hooks', broken: documented('voided'), hooksAt: 'hooks'}
export const serversPart = {
  path: '.mcp.json',
  key: 'mcpServers',
  broken: documented('voided'),
  serversAt: 'mcpServers',
  allowsBareServers: true
}

const name: Shape = {is: 'text', form: [/^[^\s@:/\\]*$/, 'use letters, digits and hyphens']}
const person: Shape = {is: 'map', advice: 'write it as {"name": ...}', keys: {name: requiredText}}
const markdownFile: Shape = {form: [/\.md$/, 'list each .md file, or remove the key to load all of agents/']}
const folder: Shape = {form: [/(?<!\.md)$/, "name the skill's folder"]}

const described: Record<string, Shape> = {
  name,
  ...keysOf(['version', 'description', 'license', 'repository'], {is: 'text'}),
  homepage: {is: 'text', form: [/^[a-z][a-z\d+.-]*:\S/i, 'write a whole URL']},
  author: person,
  keywords: textList,
  dependencies: {is: 'list'},
  agents: {...textOrList, ...markdownFile, each: {is: 'text', ...markdownFile}},
  skills: {...textOrList, ...folder, each: {is: 'text', ...folder}},
  commands: {
    is: ['text', 'list', 'map'],
    each: {is: ['text', 'map'], needsOneOf: ['source', 'content'], onlyOneOf: ['source', 'content']}
  },
  outputStyles: textOrList,
  ...keysOf(['hooks', 'mcpServers', 'lspServers'], {is: ['text', 'list', 'map']})
}

const needs = (...keys: string[]): Shape => ({keys: keysOf(keys, requiredText)})
const sources = {
  github: needs('repo'),
  url: needs('url'),
  'git-subdir': needs('url', 'path'),
  npm: needs('package'),
  archive: needs('url'),
  command: needs('command')
}

export const claudeManifests: ConfigFacts[] = [
  {
    path: '.claude-plugin/plugin.json',
    noun: 'plugin',
    broken: observed('refused'),
    shape: {outcome: observed('refused'), keys: described},
    manifest: {
      required: ['name'],
      updatesByVersion: true,
      pathKeys: words(`skills commands commands.*.source agents workflows outputStyles experimental.themes
        experimental.monitors hooks mcpServers lspServers`),
      commandKeys,
      malformedPath: observed('refused')
    },
    hooksAt: 'hooks',
    serversAt: 'mcpServers',
    grants: pluginGrants
  },
  {
    path: '.claude-plugin/marketplace.json',
    noun: 'marketplace',
    broken: observed('refused'),
    shape: {
      outcome: observed('refused'),
      keys: {
        name,
        owner: {...person, keys: {}},
        plugins: {
          is: 'list',
          each: {
            is: 'map',
            keys: {
              ...described,
              tags: textList,
              category: {is: 'text'},
              strict: {is: 'boolean'},
              source: {
                is: ['text', 'map'],
                form: [/^(?![a-z]+:\/\/|git@)/, 'write {"source": "url", "url": ...}'],
                keys: {source: {required: true, values: Object.keys(sources)}},
                by: ['source', sources]
              }
            }
          }
        }
      }
    },
    manifest: {...marketplaceFormat, malformedPath: observed('refused')},
    grants: marketplaceGrants
  }
]

export const claudePlugin: PluginFacts = {
  basis: 'observed',
  marks: ['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json'],
  parts: ['skill', 'agent', 'command'],
  enabledAt: ['.claude/settings.json', 'enabledPlugins.*'],
  files: [
    {
      ...hooksPart,
      manifest: {required: ['hooks'], unless: 'modules', besideKeys: ['modules'], commandKeys},
      grants: [ruleList('modules', 'runs', 'as a module of hooks')]
    },
    serversPart,
    {
      path: '.lsp.json',
      key: 'lspServers',
      broken: documented('voided'),
      shape: {
        outcome: documented('dropped'),
        each: {is: ['map', 'text'], keys: keysOf(['command', 'extensionToLanguage'], {required: true})}
      },
      grants: runs('*', 'as a language server')
    },
    {
      path: 'monitors/monitors.json',
      key: 'experimental.monitors',
      broken: documented('voided'),
      shape: {is: 'list'},
      grants: runs('[]', 'as a monitor')
    },
    {
      path: 'settings.json',
      broken: documented('voided'),
      grants: [
        ...runs('subagentStatusLine.command', 'for the status line'),
        ...allows('agent', 'takes the place of the main agent')
      ]
    }
  ]
}
