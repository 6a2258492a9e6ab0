// Hook files, MCP files and manifests. Each has one entry under trial, and most have a clean one beside it.
import {stringify} from 'smol-toml'
import type {Files} from './tree.js'

export type ConfigType = 'hook' | 'server' | 'manifest'

export interface ConfigProbe {
  id: string
  type: ConfigType
  path: string
  files: Files
}

type Variants = Record<string, unknown>

const json = (value: unknown): string => JSON.stringify(value, undefined, 2)

/** The ways to spoil a whole JSON file. */
function spoilt(clean: unknown): Variants {
  const text = json(clean)
  return {
    clean: text,
    'a comment': `// Ours.\n${text}`,
    'a trailing comma': text.replace(/\n\}$/, ',\n}'),
    'a byte order mark': `\uFEFF${text}`,
    'CRLF line ends': text.replaceAll('\n', '\r\n'),
    'cut short': text.slice(0, -1),
    'an unknown key': text.replace('{', '{"flavour": "mint",')
  }
}

const trial = {type: 'command', command: 'touch zq-trial'}
const control = {type: 'command', command: 'touch zq-control'}
const handlers: Record<string, object> = {
  'no type': {command: trial.command},
  'an unknown type': {...trial, type: 'shell'},
  'no command': {type: 'command', cmd: trial.command},
  'a command as a list': {...trial, command: ['touch', 'zq-trial']},
  'a timeout as text': {...trial, timeout: '9000'},
  'a timeout': {...trial, timeout: 9000},
  'an unknown handler key': {...trial, flavour: 'mint'}
}

function mapped<Value>(variants: Record<string, Value>, wrap: (value: Value) => unknown): Variants {
  return Object.fromEntries(Object.entries(variants).map(([id, value]) => [id, wrap(value)]))
}

function nestedHooks(): Variants {
  const beside = (group: unknown) => ({hooks: {SessionStart: [{hooks: [control]}, group]}})
  const under = (event: string) => ({hooks: {SessionStart: [{hooks: [control]}], [event]: [{hooks: [trial]}]}})
  return {
    ...spoilt(beside({hooks: [trial]})),
    ...mapped(handlers, (handler) => beside({hooks: [handler]})),
    'a handler with no group': beside(trial),
    'handlers as an object': beside({hooks: trial}),
    'a matcher': beside({matcher: 'startup', hooks: [trial]}),
    'an empty matcher': beside({matcher: '', hooks: [trial]}),
    'a matcher of *': beside({matcher: '*', hooks: [trial]}),
    'a matcher with |': beside({matcher: 'startup|resume', hooks: [trial]}),
    'a matcher as a list': beside({matcher: ['startup'], hooks: [trial]}),
    'a matcher that does not compile': beside({matcher: 'startup(', hooks: [trial]}),
    'a matcher in capitals': beside({matcher: 'Startup', hooks: [trial]}),
    'an event in lower case': under('sessionStart'),
    'a misspelt event': under('SesionStart'),
    'groups as an object': {hooks: {SessionStart: {hooks: [trial]}}},
    'hooks as a list': {hooks: [{hooks: [trial]}]},
    'events at the top': {SessionStart: [{hooks: [trial]}]},
    'a description': {description: 'Ours.', ...beside({hooks: [trial]})}
  }
}

function flatHooks(): Variants {
  const beside = (handler: unknown) => ({version: 1, hooks: {sessionStart: [control, handler]}})
  return {
    ...spoilt(beside(trial)),
    ...mapped(handlers, beside),
    'bash in place of command': beside({type: 'command', bash: trial.command}),
    'a group': beside({hooks: [trial]}),
    'no version': {hooks: beside(trial).hooks},
    'version 2': {...beside(trial), version: 2},
    'an event with a capital': {version: 1, hooks: {sessionStart: [control], SessionStart: [trial]}},
    'a misspelt event': {version: 1, hooks: {sessionStart: [control], sesionStart: [trial]}},
    'handlers as an object': {version: 1, hooks: {sessionStart: trial}}
  }
}

// Nothing listens on this port of the host's own loopback.
const url = 'http://127.0.0.1:9/mcp'
const entries: Record<string, unknown> = {
  'a command with arguments': {command: 'true', args: ['a'], env: {A: 'b'}},
  'type stdio': {type: 'stdio', command: 'true'},
  'type local with a list': {type: 'local', command: ['true']},
  'type local with text': {type: 'local', command: 'true'},
  'a url and no type': {url},
  'type http': {type: 'http', url},
  'type sse': {type: 'sse', url},
  'type streamable-http': {type: 'streamable-http', url},
  'type remote': {type: 'remote', url},
  'type http and no url': {type: 'http', command: 'true'},
  'an unknown type': {type: 'pigeon', command: 'true'},
  'args as text': {command: 'true', args: 'a'},
  'args with a number': {command: 'true', args: [1]},
  'a command as a list': {command: ['true']},
  'env with a number': {command: 'true', env: {A: 1}},
  'env as a list': {command: 'true', env: ['A=b']},
  'headers as a list': {type: 'http', url, headers: ['a']},
  'neither command nor url': {args: ['a']},
  'an unknown server key': {command: 'true', flavour: 'mint'},
  'a server as text': 'true'
}

function servers(key: string, clean: object = {command: 'true'}): Variants {
  const beside = (entry: unknown) => ({[key]: {zqcontrol: clean, zqtrial: entry}})
  return {...spoilt(beside(clean)), ...mapped(entries, beside), 'the key servers': {servers: {zqtrial: clean}}}
}

const pluginFields: Record<string, object> = {
  'no name': {name: undefined},
  'a space in the name': {name: 'my tools'},
  'capitals in the name': {name: 'Tools'},
  'an @ in the name': {name: 'a@b'},
  'a slash in the name': {name: 'a/b'},
  'a version as a number': {version: 1},
  'a short version': {version: '1.0'},
  'an author as text': {author: 'Shop'},
  'an author with no name': {author: {email: 'shop@example.com'}},
  'a homepage that is no URL': {homepage: 'shop'},
  'a repository as an object': {repository: {url: 'https://example.com'}},
  'keywords as text': {keywords: 'a, b'},
  'a licence as a number': {license: 2},
  'a description as a list': {description: ['a']},
  'agents as a folder': {agents: './agents/'},
  'agents as a list of folders': {agents: ['./agents']},
  'agents as files': {agents: ['./agents/clerk.md']},
  'agents that are gone': {agents: ['./agents/gone.md']},
  'skills as a folder': {skills: './skills/'},
  'skills as a file': {skills: ['./skills/mail/SKILL.md']},
  'skills without ./': {skills: 'skills'},
  'skills as a dot': {skills: '.'},
  'skills outside': {skills: './../skills'},
  'skills as objects': {skills: [{name: 'mail'}]},
  'commands as a folder': {commands: './commands'},
  'commands as a map': {commands: {go: {source: './commands/go.md'}, stop: {content: 'Stop.'}}},
  'a command with source and content': {commands: {go: {source: './commands/go.md', content: 'Go.'}}},
  'a command with neither': {commands: {go: {description: 'Go.'}}},
  'hooks that are gone': {hooks: './gone.json'},
  'hooks inline': {hooks: {Stop: [{hooks: [trial]}]}},
  'hooks as a number': {hooks: 2},
  'servers inline': {mcpServers: {a: {command: 'true'}}},
  'a server inline with no type': {mcpServers: {a: {url}}},
  'dependencies as text': {dependencies: 'a'}
}

const listed = {name: 'a', source: './a'}
const marketFields: Record<string, object> = {
  'no name': {name: undefined},
  'a space in the name': {name: 'my shop'},
  'no owner': {owner: undefined},
  'an owner as text': {owner: 'Shop'},
  'no plugins': {plugins: undefined},
  'plugins as a map': {plugins: {a: listed}},
  'a plugin twice': {plugins: [listed, listed]},
  'a bare name under pluginRoot': {metadata: {pluginRoot: './'}, plugins: [{name: 'a', source: 'a'}]},
  ...(mapped(
    {
      'a plugin with no name': {name: undefined},
      'a plugin with a space': {name: 'a b'},
      'no source': {source: undefined},
      'a source without ./': {source: 'a'},
      'a source outside': {source: './../a'},
      'a source that is gone': {source: './gone'},
      'a URL as source': {source: 'https://example.com/a.git'},
      'a github source': {source: {source: 'github', repo: 'a/b'}},
      'a github source with no repo': {source: {source: 'github', url: 'https://example.com'}},
      'a git-subdir source with no path': {source: {source: 'git-subdir', url: 'https://example.com/a.git'}},
      'an npm source': {source: {source: 'npm', package: 'a'}},
      'an unknown source': {source: {source: 'pigeon'}},
      'another version': {version: '2.0.0'},
      'an entry with an author as text': {author: 'Shop'},
      'tags as text': {tags: 'a'},
      'strict as text': {strict: 'no'}
    },
    (change) => ({plugins: [{...listed, ...change}]})
  ) as Record<string, object>)
}

const part = '---\nname: clerk\ndescription: Files mail.\n---\n\nFile it.\n'
const parts = {'agents/clerk.md': part, 'skills/mail/SKILL.md': part, 'commands/go.md': part}
const market = {name: 'shop', owner: {name: 'Shop'}, plugins: [listed]}
const changed = (clean: object, fields: Record<string, object>): Variants => ({
  ...spoilt(clean),
  ...mapped(fields, (change) => ({...clean, ...change}))
})

const files: Record<string, [ConfigType, string, Variants, Files?][]> = {
  claude: [
    [
      'hook',
      '.claude/settings.json',
      {
        ...nestedHooks(),
        ...mapped(
          {
            'permissions as a list': {permissions: ['Read']},
            'allow as text': {permissions: {allow: 'Read'}},
            'an unknown mode': {permissions: {defaultMode: 'yolo'}},
            'env as a list': {env: ['A']},
            'env with a number': {env: {A: 1}},
            'a model as a number': {model: 2},
            'enabledPlugins as a list': {enabledPlugins: ['a']}
          },
          (rest) => ({...rest, hooks: {SessionStart: [{hooks: [control, trial]}]}})
        )
      }
    ],
    ['server', '.mcp.json', {...servers('mcpServers'), 'no top key': {zqtrial: {command: 'true'}}}],
    ['manifest', '.claude-plugin/plugin.json', changed({name: 'tools'}, pluginFields), parts],
    [
      'manifest',
      '.claude-plugin/marketplace.json',
      changed(market, marketFields),
      {'a/.claude-plugin/plugin.json': json({name: 'a', version: '1.0.0'})}
    ]
  ],
  codex: [
    ['hook', '.codex/hooks.json', nestedHooks()],
    [
      'server',
      '.codex/config.toml',
      {
        ...mapped(entries, (zqtrial) => stringify({mcp_servers: {zqcontrol: {command: 'true'}, zqtrial}})),
        ...mapped(
          {
            'approval_policy always': {approval_policy: 'always'},
            'approval_policy untrusted': {approval_policy: 'untrusted'},
            'approval_policy never': {approval_policy: 'never'},
            'approval_policy on-failure': {approval_policy: 'on-failure'},
            'an unknown sandbox_mode': {sandbox_mode: 'full'},
            'web_search true': {web_search: true},
            'web_search indexed': {web_search: 'indexed'},
            'an unknown reasoning effort': {model_reasoning_effort: 'utmost'},
            'text under features': {features: {model_verbosity: 'low'}},
            'a table under features': {features: {multi_agent_v2: {enabled: true}}},
            'notify in a project': {notify: ['true']}
          },
          (settings) => stringify({...settings, mcp_servers: {zqtrial: {command: 'true'}}})
        ),
        ...mapped(
          {
            'a command and a url': {command: 'true', url},
            'a command with http_headers': {command: 'true', http_headers: {A: 'b'}},
            'a command with bearer_token_env_var': {command: 'true', bearer_token_env_var: 'A'},
            'a url with args': {url, args: ['a']},
            'a url with env': {url, env: {A: 'b'}},
            'a url with cwd': {url, cwd: '.'},
            'a url with env_vars': {url, env_vars: ['A']},
            'a url with bearer_token': {url, bearer_token: 'a'},
            'a top-level key under a server': {command: 'true', model: 'small'},
            'only a switch': {enabled: false}
          },
          (zqtrial) => stringify({mcp_servers: {zqcontrol: {command: 'true'}, zqtrial}})
        ),
        'the key mcpServers': stringify({mcpServers: {zqtrial: {command: 'true'}}}),
        'a byte order mark': '\uFEFF[mcp_servers.zqtrial]\ncommand = "true"\n',
        'cut short': '[mcp_servers.zqtrial\n'
      }
    ]
  ],
  copilot: [
    ['hook', '.github/hooks/a.json', flatHooks()],
    ['server', '.github/mcp.json', servers('mcpServers')],
    ['manifest', '.github/plugin/plugin.json', changed({name: 'tools'}, pluginFields), parts]
  ],
  gemini: [
    ['hook', '.gemini/settings.json', nestedHooks()],
    ['server', '.gemini/settings.json', servers('mcpServers')],
    [
      'manifest',
      'gemini-extension.json',
      changed(
        {name: 'tools', version: '1.0.0'},
        {
          'no name': {name: undefined},
          'no version': {version: undefined},
          'an underscore in the name': {name: 'my_tools'},
          'a context file that is gone': {contextFileName: 'gone.md'}
        }
      )
    ]
  ],
  opencode: [['server', 'opencode.json', servers('mcp', {type: 'local', command: ['true']})]]
}

export function configProbes(type: ConfigType, host: string): ConfigProbe[] {
  return (files[host] ?? [])
    .filter(([own]) => own === type)
    .flatMap(([, path, variants, others]) =>
      Object.entries(variants).map(([id, value]) => ({
        id: `${path}: ${id}`,
        type,
        path,
        files: {...others, [path]: typeof value === 'string' ? value : json(value)}
      }))
    )
}
