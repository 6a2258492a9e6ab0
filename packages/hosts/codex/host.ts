import {parentOf, toList, withCommas} from '@skillfence/core'
import {serversPart} from '../claude/plugin.js'
import {chainLimitOf} from '../src/config-values.js'
import type {ConfigFacts, Host} from '../src/facts.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, type Shape, textList} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {codexAgent, codexConfig, codexPluginServers, codexRules, codexServers} from './config.js'
import {marketplaceGrants, pluginGrants, skillMetadataGrants} from './grants.js'
import {codexHooks} from './hooks.js'
import {codexPermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://learn.chatgpt.com/docs/'
const source = 'https://github.com/openai/codex/blob/main/codex-rs/'

const usualChain = {bytes: 32_768, file: '.codex/config.toml', key: 'project_doc_max_bytes'}

const hooksFile = {
  broken: observed('voided'),
  bom: observed('voided'),
  shape: {is: 'map', keys: {hooks: {}, description: {}}, otherKeys: observed('voided')},
  hooksAt: 'hooks'
} satisfies Partial<ConfigFacts>

const marketplaceEntry: Shape = {
  is: 'map',
  keys: {
    source: {
      keys: {source: {outcome: {...documented('ignored'), mayBeNewer: true}, values: ['local', 'url', 'git-subdir']}}
    },
    policy: {
      keys: {
        installation: {values: ['AVAILABLE', 'NOT_AVAILABLE', 'INSTALLED_BY_DEFAULT']},
        authentication: {values: ['ON_INSTALL', 'ON_USE']}
      }
    }
  }
}

export const codex: Host = {
  id: 'codex',
  name: 'Codex',
  observedOn: '0.177.3',
  owns: ['.codex/', '.codex-plugin/', '.agents/plugins/', 'AGENTS.override.md', 'agents/openai.yaml'],
  strays: [
    {
      globs: ['AGENT.md', '{a,A}gents.md'],
      meant: (_, {listing}) => (listing.has('AGENTS.md') ? undefined : 'AGENTS.md')
    }
  ],
  sources: {
    agent: `${docs}agent-configuration/subagents`,
    configs: `${source}core/config.schema.json`,
    hooks: `${docs}hooks`,
    servers: `${source}config/src/mcp_types.rs`,
    plugin: `${source}core-plugins/src/manifest.rs`
  },
  skill: {
    basis: 'observed',
    folders: ['.agents/skills/', '.codex/skills/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    depth: 6,
    ownsShared: true,
    looksInsideSkills: true,
    fields: {
      outcome: observed('dropped'),
      keys: {
        name: {is: ['scalar', 'empty'], most: 64},
        description: {required: true, notBlank: true, is: ['scalar', 'map']},
        metadata: {is: ['map', 'empty'], keys: {'short-description': {is: ['scalar', 'empty']}}}
      }
    },
    namedByPath: true,
    offeredBy: {path: 'agents/openai.yaml', flag: 'policy.allow_implicit_invocation'},
    ...needsFrontmatter,
    bom: observed('dropped'),
    notUtf8: observed('dropped'),
    linkedFile: observed('dropped'),
    descriptionLimit: {most: 1024, outcome: observed('cut')},
    listing: {
      basis: 'observed',
      markup: 30,
      omitsDescriptions: true,
      note: 'it sends names and no descriptions, unless omit_skill_descriptions is off'
    }
  },
  instructions: {
    basis: 'observed',
    // In each folder, the first of these hides the other.
    names: ['AGENTS.override.md', 'AGENTS.md'],
    chain: usualChain,
    load(loader) {
      const {names, chain = usualChain} = loader.facts
      const limit = chainLimitOf(loader.project, chain, loader.folder)
      const fallbacks = loader.chain.flatMap((folder) =>
        toList(loader.project.file(folder + chain.file).field('project_doc_fallback_filenames')?.value)
      )
      let left = limit
      for (const folder of loader.chain) {
        const [path, ...hidden] = loader.in(folder, [...names, ...fallbacks.map(String)])
        if (path === undefined) continue
        const bytes = Buffer.from(loader.project.file(path).text.replaceAll('\r\n', '\n'))
        const cut = {
          text: bytes.toString('utf8', 0, left),
          cutFrom: bytes.length,
          why: `the files on the way here share ${withCommas(limit)} bytes`
        }
        if (left <= 0) loader.never(path, `the files above it use up all ${withCommas(limit)} bytes`, 'budget')
        else loader.add(path, 'start', bytes.length > left ? cut : {})
        left -= bytes.length
        for (const other of hidden) loader.never(other, `${path} hides it`)
      }
      for (const path of loader.filesBelow(names))
        loader.never(path, 'it lies below the folder where the host was started')
    }
  },
  configs: [
    codexConfig,
    {path: '.codex/hooks.json', ...hooksFile},
    codexAgent,
    {
      path: 'agents/openai.yaml',
      grants: skillMetadataGrants,
      source: 'https://json.schemastore.org/codex-skill-metadata.json',
      broken: documented('voided'),
      shape: {
        outcome: documented('voided'),
        keys: {
          interface: {is: 'map', each: {is: ['scalar', 'empty']}},
          policy: {is: 'map', keys: {allow_implicit_invocation: {is: 'boolean'}}},
          dependencies: {
            is: 'map',
            keys: {
              tools: {
                is: 'list',
                each: {is: 'map', keys: keysOf(['type', 'value'], {required: true, outcome: documented('ignored')})}
              }
            }
          }
        }
      },
      recognises: ({path}, {tree}) => tree.typeOf(`${parentOf(parentOf(path))}SKILL.md`) !== undefined
    },
    {
      path: '.codex-plugin/plugin.json',
      grants: pluginGrants,
      noun: 'plugin',
      broken: documented('refused'),
      shape: {
        outcome: documented('refused'),
        keys: {
          ...keysOf(['name', 'version', 'description'], {is: 'text'}),
          keywords: textList,
          interface: {is: 'map', keys: {defaultPrompt: {outcome: documented('ignored'), most: 128, each: {most: 128}}}}
        }
      },
      manifest: {
        pathKeys: ['skills', 'commands', 'mcpServers', 'apps', 'hooks'],
        defaultsMayBeAbsent: true,
        updatesByVersion: true
      }
    },
    {
      path: '.agents/plugins/marketplace.json',
      grants: marketplaceGrants,
      source: `${source}core-plugins/src/marketplace.rs`,
      noun: 'marketplace',
      broken: documented('refused'),
      shape: {outcome: documented('refused'), keys: {plugins: {is: 'list', each: marketplaceEntry}}},
      manifest: {required: ['name', 'plugins', 'plugins[].name', 'plugins[].source'], pathKeys: ['plugins[].source']}
    }
  ],
  hooks: codexHooks,
  servers: codexServers,
  plugin: {
    basis: 'documented',
    marks: ['.codex-plugin/plugin.json'],
    installs: ['.claude-plugin/plugin.json'],
    parts: ['skill'],
    files: [
      {path: 'hooks/hooks.json', key: 'hooks', keyReplaces: true, ...hooksFile},
      {...serversPart, source: `${source}codex-mcp/src/plugin_config.rs`, servers: codexPluginServers},
      {path: '.app.json', key: 'apps', broken: documented('voided')}
    ]
  },
  models: {aliases: [], family: /^(?:gpt-|o\d|codex-)/, minds: 'aliases'},
  permissions: codexPermissions,
  home: {
    folder: '.codex/',
    movedBy: {variable: 'CODEX_HOME'},
    inside: {
      ...readAsIn('', 'AGENTS.md AGENTS.override.md'),
      ...readAsIn('.codex/', 'skills agents rules hooks.json config.toml')
    },
    beside: {'.agents/skills': '.agents/skills'}
  },
  code: [codexRules],
  writeHooks
}
