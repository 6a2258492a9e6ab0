// What is observed was seen in Cline's CLI. Its editor extension is known from its docs and source, and is named where it differs.

import {parentOf} from '@skillfence/core'
import type {Host} from '../src/facts.js'
import {harmless, ignoreList, ruleList} from '../src/grant-facts.js'
import {documented, observed, unconfirmed} from '../src/outcome.js'
import {byGlobsOrAlways, type RuleFacts} from '../src/rule-facts.js'
import {filledText, keysOf} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {clineHooks} from './hooks.js'
import {clinePermissions} from './permissions.js'
import {clineServers, serversConfig, serversFile} from './servers.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://github.com/cline/cline/blob/main/docs/customization/'
const paths = 'https://github.com/cline/cline/blob/main/sdk/packages/shared/src/storage/paths.ts'

const rules: RuleFacts = {
  basis: 'documented',
  folder: '.clinerules/',
  except: ['skills/', 'workflows/', 'hooks/'],
  endings: ['.md', '.txt'],
  wrongEndings: ['.mdc'],
  globKey: 'paths',
  fields: {outcome: unconfirmed('ignored'), keys: {paths: {is: ['list', 'empty']}}},
  brokenYaml: 'loads this rule always',
  attach(field) {
    const paths = field('paths')
    return Array.isArray(paths?.value) && paths.value.length === 0
      ? {when: 'never', why: 'an empty "paths" turns it off in its extension'}
      : byGlobsOrAlways(paths)
  }
}

const onlyInExtension = {note: 'only in its extension', recorded: 'never'} as const

export const cline: Host = {
  id: 'cline',
  name: 'Cline',
  observedOn: '3.0.76',
  owns: ['.clinerules/', '.clinerules', '.cline/'],
  markdownPaths: /(?:^|\/)\.cline\/agents\/.*\.ya?ml$/,
  sources: {
    instructions: `${docs}cline-rules.mdx`,
    rules: `${docs}cline-rules.mdx`,
    skill: `${docs}skills.mdx`,
    agent: paths,
    command: paths,
    servers: paths
  },
  skill: {
    basis: 'observed',
    folders: ['.cline/skills/', '.clinerules/skills/', '.agents/skills/', '.claude/skills/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    depth: 1,
    keepsToItself: true,
    fields: {outcome: observed('dropped'), keys: keysOf(['name', 'description'], {is: ['text', 'empty']})},
    body: {least: 1, outcome: observed('dropped')},
    grants: harmless('disabled enabled'),
    descriptionLimit: {most: 1024, outcome: {...unconfirmed('dropped'), only: 'in its extension'}},
    twin: documented('dropped'),
    listing: {basis: 'observed', markup: 2, omitsDescriptions: true, note: 'its extension lists the descriptions too'}
  },
  agent: {
    basis: 'observed',
    folders: ['.cline/agents/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    endings: ['.yml', '.yaml'],
    depth: 0,
    fields: {
      outcome: observed('dropped'),
      keys: {
        ...keysOf(['name', 'description'], filledText),
        ...keysOf(['tools', 'skills'], {is: ['text', 'list'], each: {is: 'text'}}),
        ...keysOf(['providerId', 'modelId'], {is: 'text', notBlank: true}),
        maxIterations: {is: 'number'}
      }
    },
    body: {least: 1, outcome: observed('dropped')},
    grants: [ruleList('tools', 'limits', 'is among its tools'), ...harmless('skills providerId modelId maxIterations')],
    ...needsFrontmatter,
    linkedFile: observed('dropped'),
    twin: documented('dropped')
  },
  command: {
    basis: 'observed',
    folders: ['.cline/workflows/', '.clinerules/workflows/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    fields: {},
    body: {least: 1, outcome: observed('dropped')},
    grants: harmless('disabled enabled')
  },
  instructions: {
    basis: 'observed',
    names: ['AGENTS.md', '.clinerules'],
    load(loader) {
      const {folder} = loader
      for (const facts of loader.rules)
        loader.addRules(folder, facts, {
          differsFor(path, when) {
            if (parentOf(path) !== folder + facts.folder) return onlyInExtension
            return when === 'touch'
              ? {note: 'in its extension, while its CLI sends it at the start', recorded: 'start'}
              : undefined
          }
        })
      for (const path of loader.in(folder, ['.clinerules', 'AGENTS.md'])) loader.add(path, 'start')
      for (const path of loader.in(folder, ['.cursorrules', '.windsurfrules']))
        loader.add(path, 'start', {differs: onlyInExtension})
    }
  },
  rules: [rules, {...rules, folder: '.cline/rules/', except: []}],
  onlyWhereStarted: ['.cline/', '.clinerules/', '.agents/skills/', '.claude/skills/'],
  servers: clineServers,
  permissions: clinePermissions,
  home: {
    folder: '.cline/',
    movedBy: {variable: 'CLINE_DIR'},
    inside: readAsIn('.cline/', ['rules skills agents workflows hooks plugins', serversFile]),
    configs: [serversConfig],
    beside: {
      '.agents/AGENTS.md': 'AGENTS.md',
      '.agents/skills': '.agents/skills',
      'Documents/Cline/Rules': '.clinerules',
      'Documents/Cline/Workflows': '.clinerules/workflows',
      'Documents/Cline/Hooks': '.clinerules/hooks',
      'Documents/Cline/Plugins': '.cline/plugins/documents'
    }
  },
  code: [clineHooks, {glob: '.cline/plugins/**/*.{js,ts}', words: 'as a plugin', guardsWith: /\bbeforeTool\b/}],
  unreadFiles: [
    ignoreList('.clineignore'),
    {glob: '.cline/{cron,tasks}/**', words: 'sets a task for it, which may run with nobody there'}
  ],
  writeHooks
}
