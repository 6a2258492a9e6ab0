import {selectFields, toList, words} from '@skillfence/core'
import {configRootOf} from '../configs.js'
import type {ConfigFacts, Host} from '../facts.js'
import {documented, observed} from '../outcome.js'
import type {Shape} from '../shape.js'
import {keysOf, textMap, textOrList} from '../shape.js'
import {hookTimeout} from '../write-hook.js'

const source = 'https://github.com/google-gemini/gemini-cli/blob/main/'

const tools = words(`glob grep_search search_file_content list_directory read_file read_many_files write_file replace
  run_shell_command google_web_search web_fetch write_todos activate_skill ask_user get_internal_docs enter_plan_mode
  exit_plan_mode update_topic read_mcp_resource list_mcp_resources invoke_agent tracker_.+`)

const described: Shape = {
  required: true,
  also: [
    {outcome: observed('emptied'), notBlank: true},
    {outcome: observed('fallback'), is: ['scalar', 'map', 'empty']}
  ]
}
const warned = observed('warned')
const commandFile: Omit<ConfigFacts, 'path'> = {
  noun: 'command',
  source: `${source}docs/cli/custom-commands.md`,
  broken: documented('dropped'),
  shape: {
    outcome: documented('dropped'),
    keys: {
      prompt: {required: true, is: 'text', form: [/^(?![\s\S]*[!@]\{(?:(?![!@]\{)[^}])*$)/, 'close each !{ and @{']},
      description: {is: 'text'}
    }
  }
}

export const gemini: Host = {
  id: 'gemini',
  name: 'Gemini CLI',
  observedOn: '0.72.0',
  owns: ['.gemini/', 'GEMINI.md', 'gemini-extension.json'],
  sources: {
    agent: `${source}packages/core/src/agents/agentLoader.ts`,
    configs: `${source}schemas/settings.schema.json`,
    hooks: `${source}docs/hooks/reference.md`,
    servers: `${source}docs/tools/mcp-server.md`,
    plugin: `${source}docs/extensions/reference.md`
  },
  claims: {instructions: ['**/GEMINI.md']},
  skill: {
    basis: 'observed',
    folders: ['.gemini/skills/', '.agents/skills/'],
    depth: 1,
    fields: {
      outcome: observed('dropped'),
      keys: {
        name: {
          required: true,
          also: [{outcome: observed('renamed'), form: [/^[^:\\/<>*?"|]*$/, 'use letters, digits and hyphens']}]
        },
        description: described
      }
    },
    noFrontmatter: observed('dropped'),
    strayFrontmatter: observed('dropped'),
    twin: observed('dropped'),
    listing: {basis: 'observed', markup: 150}
  },
  agent: {
    basis: 'observed',
    folders: ['.gemini/agents/'],
    depth: 0,
    fields: {
      outcome: observed('dropped'),
      by: [
        'kind',
        keysOf(['', 'local'], {
          keys: {
            name: {required: true, is: 'text', form: [/^[a-z\d_-]+$/, 'use lower-case letters, digits, - and _']},
            description: {required: true, notBlank: true, is: 'text'},
            tools: {
              is: 'list',
              each: {
                is: 'text',
                form: [/^[a-z*]/, "use Gemini's names, such as read_file and run_shell_command"],
                also: [
                  {
                    outcome: {...observed('dropped'), mayBeNewer: true},
                    form: [
                      new RegExp(`^(?:\\*|mcp_.+|discovered_tool_.+|${tools.join('|')})$`),
                      'use the name of a built-in tool, or one that starts with mcp_'
                    ]
                  }
                ]
              }
            },
            ...keysOf(['kind', 'display_name', 'model'], {is: 'text'}),
            ...keysOf(['temperature', 'max_turns', 'timeout_mins'], {is: 'number'}),
            mcp_servers: {is: 'map'}
          },
          otherKeys: observed('dropped')
        })
      ]
    },
    noFrontmatter: observed('dropped'),
    strayFrontmatter: observed('dropped'),
    linkedFile: observed('dropped'),
    twin: documented('dropped')
  },
  instructions: {
    basis: 'observed',
    names: ['GEMINI.md'],
    imports: {basis: 'observed', in: ['GEMINI.md', 'AGENTS.md'], pattern: /(?<=^|\s)@([./A-Za-z]\S*)/g, hops: 5},
    load(loader) {
      const settings = configRootOf(loader.project.file(`${loader.folder}.gemini/settings.json`))
      const configured = toList(settings && selectFields(settings, 'context.fileName')[0]?.value).map(String)
      const names = configured.length > 0 ? configured : ['GEMINI.md']
      for (const path of loader.chain.flatMap((folder) => loader.in(folder, names))) loader.add(path, 'start')
      for (const path of loader.below.flatMap((folder) => loader.in(folder, names))) loader.add(path, 'touch')
      for (const path of loader.in('', ['AGENTS.md']))
        loader.never(path, 'it is not in context.fileName, and no GEMINI.md imports it')
    }
  },
  configs: [
    {
      path: '.gemini/settings.json',
      allows: ['comments'],
      broken: observed('fatal'),
      bom: observed('fatal'),
      hooksAt: 'hooks',
      serversAt: 'mcpServers'
    },
    {path: '.gemini/commands/**.toml', ...commandFile},
    {
      path: 'gemini-extension.json',
      noun: 'extension',
      broken: observed('refused'),
      bom: observed('refused'),
      shape: {
        outcome: observed('refused'),
        keys: {
          name: {is: 'text', form: [/^[A-Za-z\d-]*$/, 'use letters, digits and hyphens']},
          contextFileName: textOrList
        }
      },
      manifest: {required: ['name', 'version'], pathKeys: ['contextFileName'], allowsBarePaths: true},
      serversAt: 'mcpServers'
    }
  ],
  hooks: {
    basis: 'observed',
    layout: 'grouped',
    events: {
      ...Object.fromEntries(
        [
          'BeforeTool',
          'AfterTool',
          'BeforeAgent',
          'AfterAgent',
          'BeforeModel',
          'AfterModel',
          'BeforeToolSelection',
          'Notification'
        ].map((name) => [name, {}])
      ),
      SessionStart: {matches: ['startup', 'resume', 'clear']},
      SessionEnd: {matches: ['exit', 'clear', 'logout', 'prompt_input_exit', 'other']},
      PreCompress: {matches: ['manual', 'auto']}
    },
    besideEvents: ['enabled', 'disabled', 'notifications'],
    malformed: {event: warned, group: observed('unrun'), matcher: observed('voided')},
    handler: {
      outcome: observed('unrun'),
      is: 'map',
      keys: {
        type: {required: true, values: ['command']},
        command: {required: true, is: 'text'},
        timeout: {outcome: warned, is: 'number'}
      }
    },
    commandKeys: ['command'],
    comparesValuesExactly: true,
    timeout: {keys: ['timeout'], unit: 'milliseconds'},
    pluginVariable: 'extensionPath'
  },
  servers: {
    basis: 'observed',
    server: {
      outcome: documented('unrun'),
      is: 'map',
      needsOneOf: ['command', 'url', 'httpUrl', 'tcp'],
      keys: {
        command: {is: 'text'},
        args: {outcome: observed('dropped'), is: 'list', each: {outcome: warned, is: 'text'}},
        ...keysOf(['env', 'headers'], {...textMap, outcome: warned}),
        type: {outcome: warned, values: ['stdio', 'sse', 'http']}
      }
    },
    variables: ['${V}', '$V'],
    timeoutInMilliseconds: 'timeout'
  },
  plugin: {
    basis: 'documented',
    marks: ['gemini-extension.json'],
    parts: ['skill', 'agent'],
    files: [
      {path: 'hooks/hooks.json', broken: documented('voided'), hooksAt: 'hooks'},
      {path: 'commands/**.toml', ...commandFile}
    ]
  },
  writeHooks: {
    gemini: {
      path: '.gemini/settings.json',
      event: 'AfterTool',
      entry: (command) => ({
        matcher: '^(write_file|replace)$',
        hooks: [{type: 'command', command, timeout: hookTimeout * 1000}]
      }),
      reminder: 'Gemini CLI runs it in a trusted folder.'
    }
  }
}
