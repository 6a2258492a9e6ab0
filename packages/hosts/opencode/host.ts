import {childOf, type Field, Globs, parentOf, toList, whyTooCostly, words} from '@skillfence/core'
import {configRootOf} from '../src/config-values.js'
import type {Host} from '../src/facts.js'
import {documented, observed, unconfirmed} from '../src/outcome.js'
import {keysOf, requiredText, textList, textMap} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {opencodeConfigs} from './config.js'
import {agentGrants, commandGrants, executes, guardsWith, serverGrants} from './grants.js'
import {permission} from './permission-objections.js'
import {opencodePermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://opencode.ai/docs/'

const both = (name: string): string[] => [`.opencode/${name}s/`, `.opencode/${name}/`]

export const opencode: Host = {
  id: 'opencode',
  name: 'OpenCode',
  observedOn: '1.19.5',
  owns: ['.opencode/', 'opencode.json', 'opencode.jsonc'],
  sources: {
    agent: `${docs}agents`,
    command: `${docs}commands`,
    configs: `${docs}config`,
    servers: `${docs}mcp-servers`,
    permissions: `${docs}permissions`
  },
  skill: {
    basis: 'observed',
    folders: [...both('skill'), '.agents/skills/', '.claude/skills/'],
    unquoted: {colon: 'reads', brackets: 'skips'},
    looksInsideSkills: true,
    looksInDotFolders: true,
    fields: {
      outcome: observed('dropped'),
      keys: {
        name: requiredText,
        description: {...requiredText, also: [{outcome: observed('emptied'), notBlank: true}]}
      }
    },
    ...needsFrontmatter,
    twin: observed('dropped'),
    listing: {basis: 'observed', markup: 150}
  },
  agent: {
    basis: 'observed',
    folders: [...both('agent'), ...both('mode')],
    unquoted: {colon: 'reads'},
    grants: agentGrants,
    fields: {
      outcome: observed('fatal'),
      // The model picks other agents by their description, and a primary one is picked by the user.
      by: [
        (fields) => String(childOf(fields, 'mode')?.value === 'primary'),
        {false: {keys: {description: {outcome: observed('fallback'), required: true, notBlank: true}}}}
      ],
      keys: {
        description: {is: 'text'},
        tools: {is: 'map', advice: 'write a map, as in `tools: {write: false}`', each: {is: 'boolean'}},
        model: {is: 'text'},
        color: {
          is: 'text',
          form: [
            /^(?:#[\da-f]{6}|primary|secondary|accent|success|warning|error|info)$/i,
            'write a hex colour in quotes, as in "#336699"'
          ]
        },
        mode: {is: 'text', form: [/^(?:subagent|primary|all)$/, 'use subagent, primary or all']},
        temperature: {is: 'number'},
        permission: {...permission, values: undefined, form: [/^(?:allow|ask|deny)$/, 'use allow, ask or deny']}
      }
    },
    // The last four make it a file of OpenCode 2.
    otherKeys: words('name prompt top_p steps maxSteps disable hidden permissions request system disabled'),
    noFrontmatter: observed('fallback'),
    strayFrontmatter: observed('garbled'),
    twin: unconfirmed('dropped')
  },
  command: {
    basis: 'unconfirmed',
    folders: both('command'),
    executes,
    grants: commandGrants,
    fields: {
      outcome: unconfirmed('fatal'),
      keys: {...keysOf(['description', 'agent', 'model'], {is: 'text'}), subtask: {is: 'boolean'}}
    }
  },
  instructions: {
    basis: 'observed',
    names: ['AGENTS.md', 'CLAUDE.md'],
    listedIn: {files: ['opencode.json', 'opencode.jsonc'], key: 'instructions'},
    load(loader) {
      // Many projects have a CONTEXT.md that is meant for people, so it is not among the names that get a file checked.
      const names = [...loader.facts.names, 'CONTEXT.md']
      const {files = [], key = ''} = loader.facts.listedIn ?? {}
      const [first = [], ...hidden] = names
        .map((name) => loader.in(loader.chain.toReversed(), [name]))
        .filter((paths) => paths.length > 0)
      for (const path of first) loader.add(path, 'start')
      // OpenCode 2 chooses in each folder, so there a file is hidden only by one beside it.
      for (const path of hidden.flat())
        loader.never(
          path,
          `${first[0]} hides it${first.some((other) => parentOf(other) === parentOf(path)) ? '' : ' in OpenCode 1'}`
        )
      const configs = loader.in(loader.chain, files)
      for (const config of configs) {
        const globs = toList(childOf(configRootOf(loader.project.file(config)), key)?.value).map(
          (glob) => parentOf(config) + glob
        )
        for (const path of loader.project.listing.selectedBy(new Globs(globs.filter((glob) => !whyTooCostly(glob)))))
          loader.add(path, 'start', {via: config})
      }
      for (const [path, ...others] of loader.below.map((folder) => loader.in(folder, names))) {
        if (path !== undefined) loader.add(path, 'touch')
        for (const other of others) loader.never(other, `${path} hides it`)
      }
    }
  },
  configs: opencodeConfigs,
  servers: {
    basis: 'observed',
    offWhen: {enabled: false, disabled: true},
    server: {
      outcome: observed('fatal'),
      is: 'map',
      // An entry with only `enabled` turns on or off a server that another config defines.
      needsOneOf: ['type', 'enabled', 'disabled'],
      fill: (server: Field) =>
        Array.isArray(childOf(server, 'command')?.value) ? 'local' : childOf(server, 'url') && 'remote',
      advice: 'write "type": "local" with "command" as a list, or "type": "remote" with a "url"',
      keys: {type: {values: ['local', 'remote']}},
      by: [
        'type',
        {
          local: {
            keys: {
              command: {...textList, required: true},
              environment: textMap,
              env: {outcome: documented('ignored'), never: 'write "environment"'}
            }
          },
          remote: {keys: {url: requiredText}}
        }
      ]
    },
    variables: ['{env:V}'],
    grants: serverGrants,
    nested: {key: 'servers', beside: ['timeout']},
    timeoutInMilliseconds: 'timeout'
  },
  models: {aliases: [], family: /^[\w-]+\//, minds: 'all'},
  permissions: opencodePermissions,
  home: {
    folder: '.config/opencode/',
    movedBy: {variable: 'XDG_CONFIG_HOME', holds: 'opencode'},
    inside: {
      ...readAsIn('', 'AGENTS.md opencode.json opencode.jsonc'),
      ...readAsIn('.opencode/', 'skills agents commands plugins tools')
    },
    beside: {
      '.agents/skills': '.agents/skills',
      '.claude/CLAUDE.md': 'CLAUDE.md',
      '.claude/skills': '.claude/skills',
      '.opencode/skills': '.opencode/skill',
      '.opencode/agents': '.opencode/agent'
    }
  },
  code: [
    {glob: '.opencode/plugin{,s}/*.{js,ts}', words: 'as a plugin', guardsWith},
    {glob: '.opencode/tool{,s}/*.{js,ts}', words: 'as a tool'}
  ],
  unreadFiles: [
    {
      glob: 'package.json',
      holding: /"@opencode-ai\/plugin"/,
      keys: ['main', 'module', 'exports'],
      words: 'names the code of a plugin, which runs once this package is installed'
    }
  ],
  writeHooks
}
