import {parentOf, toList, withCommas} from '@skillfence/core'
import type {ConfigFacts, Host} from '../facts.js'
import {chainLimitOf} from '../instructions.js'
import {documented, observed} from '../outcome.js'
import {keysOf, textList, textMap} from '../shape.js'
import {hookTimeout} from '../write-hook.js'

const docs = 'https://learn.chatgpt.com/docs/'
const source = 'https://github.com/openai/codex/blob/main/codex-rs/'

const names = ['AGENTS.override.md', 'AGENTS.md']
const chain = {bytes: 32_768, file: '.codex/config.toml', key: 'project_doc_max_bytes'}

const hooksFile = {
  broken: observed('voided'),
  bom: observed('voided'),
  shape: {is: 'map', keys: {hooks: {}, description: {}}, otherKeys: observed('voided')},
  hooksAt: 'hooks'
} satisfies Partial<ConfigFacts>

export const codex: Host = {
  id: 'codex',
  name: 'Codex',
  observedOn: '0.177.3',
  owns: ['.codex/', '.codex-plugin/', '.agents/plugins/', 'AGENTS.override.md', 'agents/openai.yaml'],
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
    depth: 6,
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
    noFrontmatter: observed('dropped'),
    strayFrontmatter: observed('dropped'),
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
    names,
    chain,
    load(loader) {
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
      for (const path of loader.below.flatMap((folder) => loader.in(folder, names)))
        loader.never(path, 'it lies below the folder where the host was started')
    }
  },
  configs: [
    {
      path: '.codex/config.toml',
      broken: observed('fatal'),
      shape: {
        outcome: documented('fatal'),
        keys: {model: {is: 'text'}, project_doc_max_bytes: {is: 'number'}, project_doc_fallback_filenames: textList}
      },
      hooksAt: 'hooks',
      serversAt: 'mcp_servers'
    },
    {path: '.codex/hooks.json', ...hooksFile},
    {
      path: '.codex/agents/*.toml',
      source: `${docs}agent-configuration/subagents`,
      noun: 'agent',
      broken: documented('dropped'),
      shape: {
        outcome: documented('dropped'),
        keys: keysOf(['name', 'description', 'developer_instructions'], {required: true, notBlank: true, is: 'text'})
      },
      // An agent that config.toml declares is only a layer of settings, and needs none of these keys.
      recognises: ({path, name}, project) => !project.file(`${parentOf(parentOf(path))}config.toml`).text.includes(name)
    },
    {
      path: 'agents/openai.yaml',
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
      manifest: {pathKeys: ['skills', 'commands', 'mcpServers', 'apps', 'hooks'], defaultsMayBeAbsent: true}
    },
    {
      path: '.agents/plugins/marketplace.json',
      source: `${source}core-plugins/src/marketplace.rs`,
      noun: 'marketplace',
      broken: documented('refused'),
      shape: {
        outcome: documented('refused'),
        keys: {
          plugins: {
            is: 'list',
            each: {
              is: 'map',
              keys: {
                source: {
                  keys: {
                    source: {
                      outcome: {...documented('ignored'), mayBeNewer: true},
                      values: ['local', 'url', 'git-subdir']
                    }
                  }
                },
                policy: {
                  keys: {
                    installation: {values: ['AVAILABLE', 'NOT_AVAILABLE', 'INSTALLED_BY_DEFAULT']},
                    authentication: {values: ['ON_INSTALL', 'ON_USE']}
                  }
                }
              }
            }
          }
        }
      },
      manifest: {required: ['name', 'plugins', 'plugins[].name', 'plugins[].source'], pathKeys: ['plugins[].source']}
    }
  ],
  hooks: {
    basis: 'observed',
    layout: 'grouped',
    events: {
      ...Object.fromEntries(
        [
          'SessionEnd',
          'PreToolUse',
          'PermissionRequest',
          'PostToolUse',
          'PreCompact',
          'PostCompact',
          'SubagentStart',
          'SubagentStop',
          'Interrupt',
          'PreModelRequest',
          'PostModelRequest'
        ].map((name) => [name, {}])
      ),
      SessionStart: {matches: ['startup', 'resume', 'clear', 'compact']},
      UserPromptSubmit: {matches: 'nothing'},
      Stop: {matches: 'nothing'}
    },
    besideEvents: ['state'],
    malformed: {event: observed('voided'), group: observed('unrun'), matcher: observed('voided')},
    handler: {
      outcome: observed('voided'),
      is: 'map',
      keys: {
        type: {
          required: true,
          advice: 'write "type": "command"',
          values: ['command', 'mcp_tool', 'prompt', 'agent'],
          also: [{outcome: documented('unrun'), values: ['command', 'mcp_tool']}]
        },
        timeout: {is: 'number'}
      },
      by: ['type', {command: {keys: {command: {required: true, is: 'text'}}}}]
    },
    commandKeys: ['command', 'commandWindows'],
    timeout: {keys: ['timeout'], unit: 'seconds'},
    pluginVariable: 'PLUGIN_ROOT'
  },
  servers: {
    basis: 'observed',
    server: {
      outcome: observed('fatal'),
      is: 'map',
      needsOneOf: ['command', 'url'],
      keys: {command: {is: 'text'}, url: {is: 'text'}, args: textList, env: textMap, http_headers: textMap}
    },
    variables: [],
    variableAdvice: 'name the variable in env_vars, bearer_token_env_var or env_http_headers'
  },
  plugin: {
    basis: 'documented',
    marks: ['.codex-plugin/plugin.json'],
    installs: ['.claude-plugin/plugin.json'],
    parts: ['skill'],
    files: [{path: 'hooks/hooks.json', key: 'hooks', ...hooksFile}]
  },
  writeHooks: {
    codex: {
      path: '.codex/hooks.json',
      event: 'PostToolUse',
      entry: (command) => ({matcher: 'apply_patch', hooks: [{type: 'command', command, timeout: hookTimeout}]}),
      reminder: 'Codex runs it once the project is trusted and the hook is approved in /hooks.'
    }
  }
}
