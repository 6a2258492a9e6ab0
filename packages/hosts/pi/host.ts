import {childOf, resolvePath, toList} from '@skillfence/core'
import {configRootOf, type Relocation} from '../src/config-values.js'
import type {Host} from '../src/facts.js'
import {harmless} from '../src/grant-facts.js'
import {documented, observed} from '../src/outcome.js'
import {filledText} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {piPermissions} from './permissions.js'
import {guardsWith, piServers, piSettings} from './settings.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://github.com/earendil-works/pi/blob/main/packages/coding-agent/docs/'

/** It takes the first of these in each folder. */
const contextNames = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md']
const promptNames = ['.pi/SYSTEM.md', '.pi/APPEND_SYSTEM.md']

/** A list in its settings names more folders, from `.pi/`. An entry with a sign or a star in it only filters. */
function addedBy(key: string): Relocation {
  return (project, base, usual) => {
    const entries = toList(childOf(configRootOf(project.file(base + piSettings.path)), key)?.value).map(String)
    const added = entries
      .filter((entry) => !/^[!+~/-]|\*/.test(entry))
      .flatMap((entry) => resolvePath('.pi/', entry) || [])
    return [...usual, ...added.map((folder) => folder.replace(/\/?$/, '/'))]
  }
}

export const pi: Host = {
  id: 'pi',
  name: 'pi',
  observedOn: '1.11.0',
  owns: ['.pi/'],
  sources: {
    skill: `${docs}skills.md`,
    command: `${docs}prompt-templates.md`,
    instructions: `${docs}configuration.md`,
    configs: `${docs}settings.md`,
    servers: `${docs}mcp.md`,
    permissions: `${docs}security.md`
  },
  skill: {
    basis: 'observed',
    folders: ['.pi/skills/', '.agents/skills/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    foldersFrom: addedBy('skills'),
    takesLooseFilesIn: ['.pi/skills/'],
    keepsToItself: true,
    fields: {outcome: observed('dropped'), keys: {description: filledText}},
    grants: harmless('allowed-tools disable-model-invocation'),
    ...needsFrontmatter,
    twin: documented('dropped'),
    hiddenBy: {model: 'disable-model-invocation', when: [true]},
    listing: {basis: 'observed', markup: 150}
  },
  command: {
    basis: 'observed',
    folders: ['.pi/prompts/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    joinsFolders: '/',
    foldersFrom: addedBy('prompts'),
    depth: 0,
    fields: {},
    grants: harmless('argument-hint')
  },
  instructions: {
    basis: 'observed',
    names: [...contextNames, ...promptNames],
    load(loader) {
      for (const path of loader.in(loader.folder, promptNames)) loader.add(path, 'start')
      for (const [path, ...others] of loader.chain.map((folder) => loader.in(folder, contextNames))) {
        if (path !== undefined) loader.add(path, 'start')
        for (const other of others) loader.never(other, `${path} hides it`)
      }
    }
  },
  configs: [
    piSettings,
    {path: '.pi/mcp.json', source: `${docs}mcp.md`, broken: observed('voided'), serversAt: 'mcpServers'},
    {
      path: '.pi/themes/*.json',
      source: `${docs}themes.md`,
      noun: 'theme',
      broken: documented('dropped'),
      grants: harmless('*')
    }
  ],
  onlyWhereStarted: ['.pi/'],
  servers: piServers,
  permissions: piPermissions,
  home: {
    folder: '.pi/agent/',
    movedBy: {variable: 'PI_CODING_AGENT_DIR'},
    inside: {
      ...readAsIn('', contextNames),
      ...readAsIn('.pi/', 'SYSTEM.md APPEND_SYSTEM.md skills prompts extensions settings.json mcp.json')
    },
    beside: {'.agents/skills': '.agents/skills'}
  },
  code: ['*', '*/index'].map((name) => ({
    glob: `.pi/extensions/${name}.{js,ts}`,
    words: 'as an extension',
    guardsWith
  })),
  unreadFiles: [
    {
      glob: 'package.json',
      keys: ['pi.extensions'],
      words: 'names extensions, which run once this package is installed'
    },
    {
      glob: 'package.json',
      holding: /"pi-package"/,
      keys: ['keywords'],
      words: 'marks a package, whose extensions/ folder runs once it is installed'
    }
  ],
  writeHooks
}
