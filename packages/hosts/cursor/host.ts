import {words} from '@skillfence/core'
import {hooksPart, serversPart} from '../claude/plugin.js'
import type {Host} from '../src/facts.js'
import {descriptive, harmless, namesFiles, remoteSource, restricts, under} from '../src/grant-facts.js'
import {inEachFolder} from '../src/loader.js'
import {documented, unconfirmed} from '../src/outcome.js'
import {hasValue, onRequest, type RuleFacts} from '../src/rule-facts.js'
import type {Shape} from '../src/shape.js'
import {lenientJson, readAsIn, usualServer} from '../src/usual-facts.js'
import {cursorHooks} from './hooks.js'
import {cursorPermissions} from './permissions.js'
import {cursorSettings, docs} from './settings.js'
import {writeHooks} from './write-hook.js'

const rules: RuleFacts = {
  basis: 'documented',
  folder: '.cursor/rules/',
  endings: ['.mdc'],
  wrongEndings: ['.md'],
  globKey: 'globs',
  alwaysKey: 'alwaysApply',
  fields: {
    outcome: unconfirmed('ignored'),
    keys: {alwaysApply: {is: ['boolean', 'empty']}, globs: {}, description: {}}
  },
  readsByLine: true,
  linkScheme: 'mdc:',
  attach(field) {
    const globs = field('globs')
    if (field('alwaysApply')?.value === true) return {when: 'start'}
    if (hasValue(globs)) return {when: 'touch', globs}
    if (hasValue(field('description'))) return onRequest('the model gets only its description, and must ask for it')
    // Cursor's own editor writes `alwaysApply: false` for a rule that is meant to be named by hand.
    return {
      when: 'never',
      why: 'it has no globs, description or alwaysApply, so it applies only when named with @',
      isUnmeant: !field('alwaysApply'),
      onRequest: true
    }
  }
}

// Users report "Config version must be a number", of a plugin's hooks too: https://github.com/astronomer/agents/pull/143
const versioned: Shape = {outcome: unconfirmed('voided'), keys: {version: {required: true, values: [1]}}}

const pluginGrants = [...namesFiles('hooks mcpServers'), ...harmless('rules agents skills commands publisher')]

export const cursor: Host = {
  id: 'cursor',
  name: 'Cursor',
  owns: ['.cursor/', '.cursor-plugin/', '.cursorrules'],
  strays: [
    {
      globs: ['**/.cursor/rules'],
      meant: (path, {tree}) => (tree.typeOf(path) === 'file' ? `${path}/project.mdc` : undefined)
    }
  ],
  sources: {
    skill: `${docs}skills`,
    agent: `${docs}subagents`,
    command: `${docs}reference/plugins`,
    instructions: `${docs}rules`,
    rules: `${docs}rules`,
    configs: `${docs}hooks`,
    hooks: `${docs}hooks`,
    servers: `${docs}mcp`,
    permissions: `${docs}cli/reference/permissions`,
    plugin: `${docs}reference/plugins`
  },
  skill: {
    basis: 'documented',
    folders: ['.cursor/skills/', '.agents/skills/', '.claude/skills/', '.codex/skills/'],
    fields: {},
    nested: ['.cursor/skills/', '.agents/skills/'],
    otherKeys: words('name description disable-model-invocation paths globs icon color metadata'),
    grants: harmless('disable-model-invocation paths globs'),
    hiddenBy: {model: 'disable-model-invocation', untilTouched: ['paths', 'globs']}
  },
  agent: {
    basis: 'documented',
    // Of two agents with one name, it takes the one in the first of these.
    folders: ['.cursor/agents/', '.claude/agents/', '.codex/agents/'],
    fields: {},
    otherKeys: words('name description model readonly is_background'),
    twin: {...documented('dropped'), isQuiet: true},
    grants: [...restricts('readonly', 'keeps it from changing anything'), ...harmless('model is_background')]
  },
  command: {basis: 'unconfirmed', folders: ['.cursor/commands/'], fields: {}, otherKeys: []},
  mayRead: [
    {path: '.claude/commands/', why: "its docs do not say whether it takes Claude Code's commands"},
    {path: '.codex/agents/', why: 'it reads .codex/agents/, but its docs show only agents in Markdown'}
  ],
  instructions: {
    basis: 'documented',
    // Its page on the CLI names CLAUDE.md: https://cursor.com/docs/cli/using
    names: ['AGENTS.md', 'CLAUDE.md', '.cursorrules'],
    load: inEachFolder({onlyAtRoot: ['CLAUDE.md', '.cursorrules']})
  },
  rules: [rules],
  configs: [
    {path: '.cursor/hooks.json', ...lenientJson, hooksAt: 'hooks', grants: harmless('version'), shape: versioned},
    {path: '.cursor/mcp.json', ...lenientJson, serversAt: 'mcpServers'},
    ...cursorSettings,
    {
      path: '.cursor-plugin/plugin.json',
      noun: 'plugin',
      grants: pluginGrants,
      broken: documented('refused'),
      shape: {
        outcome: documented('refused'),
        keys: {
          // Its schema also forbids capitals, but published plugins have them.
          name: {is: 'text', form: [/^[a-z\d.-]*$/i, 'use lower-case letters, digits, hyphens and dots']},
          hooks: {...versioned, outcome: unconfirmed('ignored')}
        }
      },
      manifest: {
        required: ['name'],
        pathKeys: ['rules', 'agents', 'skills', 'commands', 'hooks', 'mcpServers'],
        allowsBarePaths: true,
        defaultsMayBeAbsent: true
      }
    },
    {
      path: '.cursor-plugin/marketplace.json',
      noun: 'marketplace',
      grants: under('plugins[].', [remoteSource, ...harmless('rules skills'), ...descriptive]),
      broken: documented('refused'),
      manifest: {
        required: ['name', 'plugins', 'plugins[].name', 'plugins[].source'],
        pathKeys: ['plugins[].source'],
        bareNamesUnder: 'metadata.pluginRoot',
        allowsBarePaths: true
      }
    }
  ],
  hooks: cursorHooks,
  permissions: cursorPermissions,
  servers: {
    basis: 'documented',
    server: usualServer,
    variables: ['${env:V}', '${workspaceFolder}']
  },
  models: {aliases: [], family: /^composer-/},
  home: {
    folder: '.cursor/',
    inside: {
      ...readAsIn('.cursor/', 'skills agents commands hooks.json mcp.json permissions.json sandbox.json'),
      'cli-config.json': '.cursor/cli.json'
    },
    beside: readAsIn(
      '',
      '.agents/skills .claude/skills .codex/skills .claude/agents .codex/agents .claude/settings.json'
    )
  },
  pages: ['**/.cursor/BUGBOT.md', '<plugin>/rules/**/*.mdc'],
  plugin: {
    basis: 'documented',
    marks: ['.cursor-plugin/plugin.json'],
    parts: ['skill', 'agent', 'command'],
    files: [
      {...hooksPart, ...lenientJson, shape: versioned},
      {
        ...serversPart,
        ...lenientJson,
        path: 'mcp.json',
        servers: {variables: ['${V}', '${env:V}', '${workspaceFolder}']}
      }
    ]
  },
  writeHooks
}
