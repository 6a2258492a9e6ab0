import {childOf, textOfField, toList, unique, words} from '@skillfence/core'
import {configRootOf} from '../src/config-values.js'
import type {ConfigFacts, Host} from '../src/facts.js'
import type {Loader} from '../src/loader.js'
import {documented, observed} from '../src/outcome.js'
import {filledText, keysOf, requiredText, type Shape, textMap, textOrList} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {agentGrants, executes, extensionGrants, serverGrants} from './grants.js'
import {geminiHooks, geminiTools} from './hooks.js'
import {geminiPermissions} from './permissions.js'
import {geminiSettings} from './settings.js'
import {writeHooks} from './write-hook.js'

const source = 'https://github.com/google-gemini/gemini-cli/blob/main/'

const described: Shape = {
  required: true,
  also: [
    {outcome: observed('emptied'), notBlank: true},
    {outcome: observed('fallback'), is: ['scalar', 'map', 'empty']}
  ]
}
const warned = observed('warned')
const cards = ['agent_card_url', 'agent_card_json']

const remote: Shape = {
  outcome: documented('dropped'),
  is: 'map',
  needsOneOf: cards,
  keys: {name: requiredText, ...keysOf([...cards, 'kind', 'description', 'display_name', 'auth'], {})},
  otherKeys: documented('dropped')
}

const tool: Shape = {
  is: 'text',
  form: [/^[a-z*]/, "use Gemini's names, such as read_file and run_shell_command"],
  also: [
    {
      outcome: {...observed('dropped'), mayBeNewer: true},
      form: [
        new RegExp(`^(?:\\*|mcp_.+|discovered_tool_.+|tracker_.+|${geminiTools.join('|')})$`),
        'use the name of a built-in tool, or one that starts with mcp_'
      ]
    }
  ]
}

const local: Shape = {
  keys: {
    name: {...requiredText, form: [/^[a-z\d_-]+$/, 'use lower-case letters, digits, - and _']},
    description: filledText,
    tools: {is: 'list', each: tool},
    ...keysOf(['kind', 'display_name', 'model'], {is: 'text'}),
    ...keysOf(['temperature', 'max_turns', 'timeout_mins'], {is: 'number'}),
    mcp_servers: {is: 'map'}
  },
  otherKeys: observed('dropped')
}

const namesSetting = {file: '.gemini/settings.json', key: ['context', 'fileName']}

/** The names of instruction files that the settings in the folder of the start give. */
export function namesChosenBy({project, folder}: Loader, {file, key}: typeof namesSetting): string[] {
  return toList(key.reduce(childOf, configRootOf(project.file(folder + file)))?.value).map(String)
}

const commandFile: Omit<ConfigFacts, 'path'> = {
  noun: 'command',
  holds: {type: 'command', bodyKey: 'prompt'},
  source: `${source}docs/cli/custom-commands.md`,
  broken: documented('dropped'),
  shape: {
    outcome: documented('dropped'),
    keys: {
      prompt: {...requiredText, form: [/^(?![\s\S]*[!@]\{(?:(?![!@]\{)[^}])*$)/, 'close each !{ and @{']},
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
  skill: {
    basis: 'observed',
    // Of two skills with one name, it takes the one in the first of these.
    folders: ['.agents/skills/', '.gemini/skills/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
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
    ...needsFrontmatter,
    twin: observed('dropped'),
    listing: {basis: 'observed', markup: 150}
  },
  agent: {
    basis: 'observed',
    folders: ['.gemini/agents/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    depth: 0,
    fields: {
      outcome: observed('dropped'),
      by: [
        (agent) =>
          textOfField(childOf(agent, 'kind')) ?? (cards.some((key) => childOf(agent, key)) ? 'remote' : 'local'),
        {remote, local}
      ]
    },
    ...needsFrontmatter,
    linkedFile: observed('dropped'),
    twin: documented('dropped'),
    skips: /^_/,
    listItem: remote,
    serversAt: 'mcp_servers',
    grants: agentGrants
  },
  instructions: {
    basis: 'observed',
    names: ['GEMINI.md'],
    namesSetting,
    repeatsImports: true,
    imports: {basis: 'observed', in: ['GEMINI.md', 'AGENTS.md'], pattern: /(?<=^|\s)@([./A-Za-z]\S*)/g, hops: 5},
    load(loader) {
      const setting = loader.facts.namesSetting ?? namesSetting
      const names = unique([...namesChosenBy(loader, setting), ...loader.facts.names])
      for (const path of loader.in(loader.chain, names)) loader.add(path, 'start')
      for (const path of loader.filesBelow(names)) loader.add(path, 'touch')
      for (const path of loader.in('', ['AGENTS.md']))
        loader.never(path, `it is not in ${setting.key.join('.')}, and no ${loader.facts.names[0]} imports it`)
    }
  },
  configs: [
    geminiSettings,
    {path: '.gemini/commands/**.toml', ...commandFile},
    {
      path: 'gemini-extension.json',
      noun: 'extension',
      grants: extensionGrants,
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
  onlyWhereStarted: ['.gemini/settings.json', '.gemini/skills/', '.agents/skills/'],
  switches: [
    {at: 'hooksConfig.enabled', type: 'hook', offWhen: false},
    {at: 'hooksConfig.disabled', type: 'hook', offWhen: 'listed'},
    {at: 'mcp.excluded', type: 'server', offWhen: 'listed'},
    {at: 'mcp.allowed', type: 'server', offWhen: 'unlisted'},
    {at: 'skills.enabled', type: 'skill', offWhen: false},
    {at: 'skills.disabled', type: 'skill', offWhen: 'listed'}
  ],
  hooks: geminiHooks,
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
    addressKey: 'httpUrl',
    variables: ['${V}', '$V'],
    adjusts: {
      keys: words('includeTools excludeTools env timeout trust enabled description'),
      lacking: {...observed('unrun'), only: 'for a teammate who lacks the extension that defines it'}
    },
    grants: serverGrants,
    timeoutInMilliseconds: 'timeout'
  },
  plugin: {
    basis: 'documented',
    marks: ['gemini-extension.json'],
    parts: ['skill', 'agent'],
    instructions: {key: 'contextFileName', usual: 'GEMINI.md'},
    files: [
      {path: 'hooks/hooks.json', broken: documented('voided'), hooksAt: 'hooks'},
      {path: 'commands/**.toml', ...commandFile},
      {path: 'policies/*.toml', broken: documented('voided')}
    ]
  },
  executesInToml: executes,
  models: {aliases: words('auto pro flash flash-lite inherit'), family: /^(?:gemini|gemma|auto)-/, minds: 'all'},
  permissions: geminiPermissions,
  home: {
    folder: '.gemini/',
    movedBy: {variable: 'GEMINI_CLI_HOME', holds: '.gemini'},
    inside: {'GEMINI.md': 'GEMINI.md', ...readAsIn('.gemini/', 'skills agents commands settings.json')},
    beside: {'.agents/skills': '.agents/skills'},
    afterMove: 'move too'
  },
  pages: ['**/.gemini/system.md'],
  code: [
    {glob: '.gemini/sandbox.Dockerfile', words: 'to build its sandbox'},
    {glob: '.gemini/.env', words: 'in that it sets variables for all that the host starts'},
    {glob: '.gemini/policies/*.toml', words: 'is among its policies', holdsRules: true}
  ],
  unreadFiles: [
    {
      glob: '.gemini/policies/*.toml',
      // Any line but a rule's usual keys, its header, a comment, or the rest of a list.
      holding:
        /^[ \t]*(?!(?:toolName|mcpName|commandPrefix|commandRegex|argsPattern|decision|priority|name|deny_?[mM]essage) *=|\[\[rule\]\]|#|["'\]][^=\n]*$)\S/m,
      words: 'has a key that may allow more than its rules show'
    },
    {glob: 'commands/**/*.toml', holding: /!\{/, words: 'has a shell line, which runs if it is installed as a command'}
  ],
  writeHooks
}
