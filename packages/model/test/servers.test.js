// What each host holds against the MCP servers of a file.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {powersIn} from '../src/index.ts'
import {error, offering, saidOf, warning} from './said.js'
import {each, projectOf, table, tableLike} from './tables.js'

const toml = ({command, env = {}}) => `[mcp_servers.a]\ncommand = "${command}"\nenv = {A = ${JSON.stringify(env.A)}}\n`
const pluginOf = (host) => ({[`desk/.${host}-plugin/plugin.json`]: {name: 'desk'}})

/** Each place's way to declare the one server "a". */
const declaring = {
  claude: (a) => saidOf('claude', '.mcp.json', {mcpServers: {a}}),
  copilot: (a) => saidOf('copilot', '.github/mcp.json', {mcpServers: {a}}),
  gemini: (a) => saidOf('gemini', '.gemini/settings.json', {mcpServers: {a}}),
  cursor: (a) => saidOf('cursor', '.cursor/mcp.json', {mcpServers: {a}}),
  vscode: (a) => saidOf('vscode', '.vscode/mcp.json', {servers: {a}}),
  codex: (a) => saidOf('codex', '.codex/config.toml', toml(a)),
  opencode: ({command, env, ...rest}) =>
    saidOf('opencode', 'opencode.json', {mcp: {a: {type: 'local', command: [command], environment: env, ...rest}}}),
  'codex plugin': (a) => saidOf('codex', 'desk/.mcp.json', {a}, pluginOf('codex')),
  'cursor plugin': (a) => saidOf('cursor', 'desk/mcp.json', {mcpServers: {a}}, pluginOf('cursor'))
}
const withValue = (place, A) => declaring[place]({command: 'serve', env: {A}})
const forms = ['${KEY}', '$KEY', '${env:KEY}', '{env:KEY}', '${input:key}', '${workspaceFolder}']

table(
  'the ways to write a variable that each host fills in',
  (place) => forms.filter((form) => withValue(place, form).length === 0),
  [
    ['claude', ['${KEY}']],
    ['copilot', ['${KEY}', '$KEY']],
    ['gemini', ['${KEY}', '$KEY']],
    ['cursor', ['${env:KEY}', '${workspaceFolder}']],
    ['vscode', ['${env:KEY}', '${input:key}', '${workspaceFolder}']],
    ['codex', []],
    ['opencode', ['{env:KEY}']],
    ['codex plugin', ['${KEY}', '$KEY']],
    ['cursor plugin', ['${KEY}', '${env:KEY}', '${workspaceFolder}']]
  ]
)

const foreign = (written, advice, whole) =>
  warning({
    id: 'foreign-variable',
    problem: `"${written}" is another host's way to write a variable`,
    advice,
    about: `variable ${written}`,
    ...(whole ? offering(whole) : {offers: undefined})
  })

tableLike("a variable is rewritten in the host's own way, unless that would change what it means", withValue, [
  ['claude', '${env:KEY}', foreign('${env:KEY}', 'write ${KEY}', '${KEY}')],
  ['claude', '$KEY_2/a', foreign('$KEY_2', 'write ${KEY_2}', '${KEY_2}/a')],
  ['claude', 'Bearer $KEY', foreign('$KEY', 'write ${KEY}', 'Bearer ${KEY}')],
  ['claude', 'a=$KEY&b', foreign('$KEY', 'write ${KEY}', 'a=${KEY}&b')],
  ['claude', '${input:my-key}', foreign('${input:my-key}', 'write ${my_key}')],
  ['claude', '${workspaceFolder}/a', foreign('${workspaceFolder}', 'write the path from the project')],
  ['cursor', '${KEY_2}', foreign('${KEY_2}', 'write ${env:KEY_2}', '${env:KEY_2}')],
  ['vscode', '${KEY:-none}', foreign('${KEY:-none}', 'write ${env:KEY}')],
  ['opencode', '${env:KEY}', foreign('${env:KEY}', 'write {env:KEY}', '{env:KEY}')],
  ['codex', '${KEY}', foreign('${KEY}', 'name the variable in env_vars, bearer_token_env_var or env_http_headers')]
])

tableLike(
  'a dollar sign may be part of a value',
  (value) => withValue('opencode', value),
  each(['costs $USD today', '$USD today', 'costs $USD', '$A', '${key}'], [])
)

tableLike('a shell or a proxy fills in its own arguments, and nothing else', declaring.claude, [
  [{command: 'sh', args: ['-c', '$KEY']}, []],
  [{command: 'serve', args: ['mcp-remote', '$KEY']}, []],
  [{command: '$HOME/sh'}, []],
  [{command: 'serve', args: ['$KEY']}, [{id: 'foreign-variable'}]],
  [{command: 'sh', env: {A: '$KEY'}}, [{id: 'foreign-variable'}]]
])

const inSeconds = warning({problem: 'the timeout of 30 is in milliseconds', about: 'timeout a', offers: '30000'})

tableLike('a timeout in seconds', (place, timeout) => declaring[place]({command: 'serve', timeout}), [
  ['gemini', 30, inSeconds],
  ['gemini', 1000, []],
  ['opencode', 30, inSeconds]
])

const lacking = (about) => ({advice: 'add that field', about: `required ${about}`})

tableLike('a server needs something to start or to reach', (place, server) => declaring[place](server), [
  ['cursor', {args: []}, error({problem: '"a.command" or "a.url" is missing', ...lacking('a.command')})],
  ['vscode', {type: 'http'}, error(lacking('a.command'))]
])

const opencode = (mcp) => saidOf('opencode', 'opencode.json', {mcp})
const untyped = error({
  problem: '"a.type", "a.enabled" or "a.disabled" is missing',
  advice: 'write "type": "local" with "command" as a list, or "type": "remote" with a "url"'
})

tableLike('OpenCode wants a type, and its newer layout puts the servers one level down', opencode, [
  [{a: {command: ['serve']}}, untyped],
  [{a: {url: 'https://example.com'}}, untyped],
  [{$schema: 'a.json'}, []],
  [{timeout: {catalog: 1}, servers: {a: {type: 'local'}}}, warning(lacking('a.command'))],
  [{servers: {type: 'local', command: ['serve']}, timeout: {type: 'remote'}}, error(lacking('timeout.url'))]
])

tableLike('Claude Code keeps one name for itself', (mcpServers) => saidOf('claude', '.mcp.json', {mcpServers}), [
  [
    {workspace: {command: 'serve'}},
    error({
      id: 'reserved-name',
      problem: 'the name "workspace" is reserved',
      advice: 'choose another',
      about: 'reserved workspace'
    })
  ]
])

const agent = (fields) => skill('a', {fields: `${fields}\n`})

tableLike(
  "an agent may name servers and bring its own, but a plugin's may not",
  (path, fields) => saidOf('claude', path, agent(fields), pluginOf('claude')),
  [
    ['.claude/agents/a.md', 'mcpServers: [named, {own: {args: []}}]', warning(lacking('own.command'))],
    ['.claude/agents/a.md', 'mcpServers: [{own: {command: serve, env: {A: $KEY}}}]', []],
    [
      'desk/agents/a.md',
      'mcpServers: [{own: {args: []}}]',
      warning({problem: '"mcpServers" has no meaning here', advice: "a plugin's agents cannot set it, so remove it"})
    ]
  ]
)

table(
  'what a server does',
  (path, content) => powersIn(projectOf({[path]: content}), path).map(({does, text, words}) => [does, text, words]),
  [
    [
      '.mcp.json',
      {mcpServers: {a: {command: 'sh', args: ['-c', 'serve'], env: {A: 'b'}}}},
      [
        ['runs', 'sh "-c" "serve"', 'at the start'],
        ['allows', 'env.A = "b"', 'is set for it']
      ]
    ],
    [
      'opencode.json',
      {mcp: {a: {type: 'remote', url: 'https://example.com'}}},
      [['connects', 'https://example.com', 'at the start']]
    ],
    ['.gemini/agents/a.md', agent('mcp_servers: {own: {command: serve}}'), [['runs', 'serve', 'at the start']]]
  ]
)

const server = {command: 'serve'}

tableLike('servers that stand under the wrong key, or under none', saidOf, [
  ['claude', '.mcp.json', {mcpServers: []}, [{about: 'type mcpServers'}]],
  ['claude', '.mcp.json', {servers: {a: server, b: 1}}, [{id: 'foreign-servers-key', about: 'key servers'}]],
  ['claude', '.mcp.json', {mcpServer: {a: server}}, error({advice: 'write "mcpServers"', offers: '"mcpServers"'})],
  [
    'claude',
    '.mcp.json',
    {mcp: {a: {command: ['serve']}}},
    [{advice: 'write "mcpServers", and give each server the keys that Claude Code wants', offers: undefined}]
  ],
  [
    'codex',
    '.codex/config.toml',
    '[mcpServers.a]\ncommand = "serve"\n',
    [{advice: 'write "mcp_servers"', offers: undefined}]
  ],
  ['claude', '.mcp.json', {notes: {a: server}}, []],
  ['claude', '.mcp.json', {servers: {a: {}}}, []],
  [
    'claude',
    '.mcp.json',
    {a: server},
    error({id: 'bare-server', advice: 'put it under "mcpServers"', about: 'no key'})
  ],
  ['gemini', '.gemini/settings.json', {a: server}, []]
])

const gone = {command: 'sh', args: ['./gone.sh']}

tableLike('the script of a server must exist, unless the server runs elsewhere or not at all', saidOf, [
  [
    'claude',
    '.mcp.json',
    {mcpServers: {a: gone}},
    error({id: 'missing-script', so: 'Claude Code never runs this server'})
  ],
  ['gemini', '.gemini/settings.json', {mcpServers: {a: {...gone, cwd: '/opt'}}}, []],
  ['kiro', '.kiro/settings/mcp.json', {mcpServers: {a: {...gone, disabled: true}}}, []]
])

tableLike(
  'Codex lets a server be only adjusted',
  (keys) => saidOf('codex', '.codex/config.toml', `[mcp_servers.a]\n${keys}\n`),
  [
    ['enabled = false', [{id: 'adjusts-nothing'}]],
    ['enabled = false\nargs = []', [{about: 'required a.command', advice: 'add that field'}]]
  ]
)

test.run()
