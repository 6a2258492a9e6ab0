// Which matchers of a hook fit a tool or an event, and what is said of those that do not.

import {test} from 'uvu'
import {error, offering, saidOfHook, warning} from './said.js'
import {each, tableLike} from './tables.js'

const on = (host, event) => (matcher) => saidOfHook(host, {matcher, event})

const misspelt = (written, meant, whole = meant) => ({
  id: 'misspelt-tool',
  problem: `"${written}" is the name of no tool`,
  advice: `write "${meant}"`,
  ...offering(whole)
})
const unknown = (written, shell = 'Bash') => ({
  id: 'unknown-tool',
  problem: `"${written}" fits no tool that we know`,
  advice: `write the name of a tool, such as "${shell}"`
})
const permission = (written, tool) => ({
  id: 'permission-as-matcher',
  problem: `"${written}" is a permission rule, and a matcher sees only the name of the tool`,
  advice: `write "${tool}", and test the rest in the hook`
})
const neverRuns = {so: 'Claude Code never runs this hook'}
const partIgnored = {so: 'Claude Code ignores it'}

tableLike(
  'Claude Code takes a list of tools, a pattern, or none',
  on('claude'),
  each(
    [
      ...[null, '', '*', '.*', 'Edit | Write', 'Edit, Write', 'Edit|', '|', 'Ba(sh|ck)', '[E|W]dit', '^Bas'],
      ...['mcp__docs__find', 'mcp__docs__.*', 'mcp__docs.*', '^(Edit|Write)$', '(Edit|Fax)|(Bash)']
    ],
    []
  )
)

tableLike('beside a live name, a dead one may be meant for another host', (host, matcher) => on(host)(matcher), [
  ['claude', 'edit|Edit', []],
  ['claude', 'Edit|apply_patch', []],
  ['claude', 'Fax|Bash', []],
  ['claude', 'Edit|run_shell_command', []],
  ['gemini', 'Edit|replace', []]
])

tableLike('a slip in one of several names loses only that tool', on('claude'), [
  ['Edit, Wirte', warning({...misspelt('Wirte', 'Write', 'Edit|Write'), ...partIgnored, about: 'matcher Edit, Wirte'})],
  ['(?:Edit|Wirte)', warning(misspelt('Wirte', 'Write', 'Edit|Write'))],
  ['Edit|Fax|Wirte', warning(misspelt('Wirte', 'Write', 'Edit|Fax|Write'))],
  ['Wirte|Write|bash', warning(misspelt('bash', 'Bash', 'Write|Bash'))],
  ['Edit.*| Bash', warning(misspelt('Bash', 'Bash', 'Edit.*|Bash'))],
  ['Bash(git *)|Edit', warning({...permission('Bash(git *)', 'Bash'), ...partIgnored})]
])

tableLike('a matcher that surely fits no tool is an error', on('claude'), [
  ['run_shell_command', error({...misspelt('run_shell_command', 'Bash'), ...neverRuns})],
  ['bash|', error({id: 'misspelt-tool'})],
  ['mcp__docs', error(misspelt('mcp__docs', 'mcp__docs__.*'))],
  [' Bash(git *) ', error(permission('Bash(git *)', 'Bash'))],
  ['mcp__docs__find(a:b)', error(permission('mcp__docs__find(a:b)', 'mcp__docs__find'))],
  ['Bash(**)', error(permission('Bash(**)', 'Bash'))],
  ...['Bash(a) or so', 'use Bash(a)', '\\.ts$', 'tool == "Bash"', 'edit.*, write'].map((text) => [
    text,
    error(unknown(text))
  ])
])

tableLike('a name that a newer version or an MCP server may have is only a warning', on('claude'), [
  ['Fax', warning({...unknown('Fax'), ...neverRuns})],
  ['Fax|Telex', warning(unknown('Fax'))],
  ['Fax|bash', warning(misspelt('bash', 'Bash', 'Fax|Bash'))],
  ['^(edit|write)$', warning(misspelt('^edit$', 'Edit', 'Edit|Write'))],
  ['^bash$', warning(misspelt('^bash$', 'Bash'))],
  ...['^(Edit|Write)File', 'Fax\\|Bash', 'Fa.*x', '^File(Edit|Write)', '[F|T]ax'].map((text) => [
    text,
    warning(unknown(text))
  ])
])

tableLike('in a pattern, an empty alternative fits every tool', on('claude'), [
  [
    'Edit||Write.*',
    warning({
      id: 'empty-alternative',
      problem: 'the matcher has an empty alternative, which fits every tool',
      so: 'Claude Code does not run this hook as it was meant',
      advice: 'write only names, with one | between them'
    })
  ]
])

const invalid = (matcher, advice) => [
  matcher,
  error({id: 'invalid-matcher', problem: `the matcher "${matcher}" is no regular expression`, advice})
]
const ofPath = 'a matcher sees only the name of the tool, so name the tools, and test the path in the hook'

tableLike('a matcher that does not compile is told what is wrong with it', on('claude'), [
  invalid('*.ts', ofPath),
  invalid('*.{ts,js}', ofPath),
  invalid('src/**/*.{ts,js}', ofPath),
  invalid('*Edit', 'write ".*" for any text, as in ".*Edit"'),
  invalid('**Edit.*', 'write ".*" for any text, as in ".*Edit.*"'),
  invalid('Edit|(Write', 'correct or escape its brackets'),
  invalid('+Edit', 'correct or escape its signs')
])

tableLike('a matcher is text, and a list is joined', on('claude'), [
  [['Edit', 'Write'], [{advice: 'write it as text, with | between the names', offers: '"matcher": "Edit|Write"'}]]
])

const noStart = (matcher) => ({
  id: 'matcher-fits-nothing',
  problem: `the matcher "${matcher}" fits no SessionStart`,
  advice: 'write "startup", "resume", "clear", "compact" or "fork"'
})

tableLike(
  'SessionStart matches how the session began, of which there may be newer ways',
  on('claude', 'SessionStart'),
  [
    ...each(['startup|fax', 'start.*', '*'], []),
    ['Startup', error({...noStart('Startup'), ...offering('startup')})],
    ['on startup', error({...noStart('on startup'), offers: undefined})],
    ['starup', warning({...noStart('starup'), ...offering('startup')})],
    ['fax', warning(noStart('fax'))],
    invalid('*.ts', 'write ".*" for any text, as in ".*.ts"'),
    invalid('Bash(**)', 'write ".*" for any text, as in "Bash(.*)"')
  ]
)

tableLike('Stop has nothing to match', on('claude', 'Stop'), [
  ['*', []],
  ['Bash', warning({id: 'needless-matcher', problem: 'Stop takes no matcher', ...partIgnored, advice: 'remove it'})]
])

tableLike('Codex has Bash, takes Edit and Write for its patches, and has no tool that reads', on('codex'), [
  ['Edit|Write', []],
  ['bash', error(misspelt('bash', 'Bash'))],
  ['shell', warning(unknown('shell'))],
  ['Read', warning(unknown('Read'))]
])

tableLike('Gemini CLI has its own names for tools', on('gemini'), [
  ...each(['write_.*', 'mcp_docs_find'], []),
  ['Bash', warning(misspelt('Bash', 'run_shell_command'))]
])

tableLike('Gemini CLI compares the start of a session with the whole matcher', on('gemini', 'SessionStart'), [
  ['resume', []],
  ['startup|resume', error({advice: 'write just one of "startup", "resume" or "clear"'})]
])

tableLike('Copilot holds a pattern to the whole name of a tool', on('copilot'), [
  ...each(['.*', 'bash|', '^bash$'], []),
  ['*', error({id: 'matcher-fits-no-tool', problem: 'the matcher "*" fits no tool', advice: 'write ".*"'})],
  ['ba', warning(unknown('ba', 'bash'))],
  ['Bash', error(misspelt('Bash', 'bash'))],
  ['bash, edit', error(misspelt('bash, edit', 'bash|edit'))]
])

const withServer = (matcher) =>
  saidOfHook('plugin', {matcher, files: {'desk/.mcp.json': {mcpServers: {mail: {command: 'serve'}}}}})

tableLike("the tools of a plugin's own server carry the plugin's name", withServer, [
  ...each(['mcp__plugin_desk_mail__send', 'mcp__other__send', 'mcp__mail__send|mcp__plugin_desk_mail__send'], []),
  [
    'Bash|mcp__mail__send',
    [
      {
        id: 'unprefixed-server',
        so: 'Claude Code never runs this hook for that server',
        advice: 'write "mcp__plugin_desk_mail__send"',
        ...offering('Bash|mcp__plugin_desk_mail__send')
      }
    ]
  ],
  ['^mcp__mail__.*', [{advice: 'write "^mcp__plugin_desk_mail__.*"'}]]
])

test.run()
