// What each host holds against a file of settings, and what that file runs or allows.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {powersIn, syntaxProblem} from '../src/index.ts'
import {claude, hook} from './comparing.js'
import {error, offering, saidOf, warning, withGrants} from './said.js'
import {each, projectOf, table, tableLike} from './tables.js'

const codex = '.codex/config.toml'
const syntax = (problem, more) => error({problem, about: 'syntax', ...more})

tableLike('what keeps Claude Code from reading its settings', (text) => saidOf('claude', claude, text), [
  ['{"a": "b,]", /* c */ "d": [1, // e\n]}', syntax('a comment is not allowed in JSON', {on: '/* c */'})],
  ['{"a": "\\"//", // b c\n"d": 1}', syntax('a comment is not allowed in JSON', {on: '// b c', advice: 'remove it'})],
  ['{"a": [1, /* b * c */ // d\n ]}', syntax('a trailing comma is not allowed in JSON', {on: ',', offers: ''})],
  ['{\u201Cmodel\u201D: "opus"}', syntax('invalid JSON (curly quotes stand for straight ones)')],
  ['{"model":\u00A0"opus"}', syntax('invalid JSON (a no-break space stands for a space)')],
  ['{"model" "opus"}', syntax('invalid JSON (colon expected)', {on: '"opus"}', advice: 'correct the syntax'})],
  ['[]', syntax('the file is not a map of keys', {advice: 'put its keys in { }'})],
  [' \n', []],
  [
    '{"//": 1, "//": 2, "_a": 1, "_a": 2, "a_": 1, "a_": 2}',
    error({
      id: 'repeated-key',
      problem: '"a_" is there twice, and only the last counts',
      advice: 'merge the two, or rename one',
      about: 'twice a_'
    })
  ]
])

const below = (key, header) => ({
  problem: `"${key}" stands below a header, and is thus part of "${header}"`,
  advice: 'move it above the first table',
  about: `table of ${key}`
})

tableLike('in TOML, a key below a header belongs to that table', (text) => saidOf('codex', codex, text), [
  ['tui = {model = "o3"}', warning({problem: '"model" is part of "tui"'})],
  [
    '# Ours.\r\n[features]\r\nweb_search = true\r\n  sandbox_mode = "read-only"\r\nmodel = "gpt-5"',
    [...error(below('sandbox_mode', 'features')), ...error(below('model', 'features'))]
  ],
  [
    'model = "gpt-5"\n[tui]\nmodel = "o3"\ndeveloper_instructions = """\nBe brief.\n"""\n',
    [...warning(below('model', 'tui')), ...warning(below('developer_instructions', 'tui'))]
  ]
])

const ofRule = (list, rule) => saidOf('claude', claude, {permissions: {[list]: [rule]}})
const dead = (list, rule, severity, fault, advice, meant) => [
  list,
  rule,
  severity({problem: `"${rule}" ${fault}`, advice, about: `permission ${rule}`, ...(meant && offering(meant))})
]
const capital = 'start the name with a capital, as in Bash'

tableLike('a permission rule of Claude Code that does nothing, which is graver where it should deny', ofRule, [
  dead('allow', 'bash(ls)', error, 'names no tool', capital, 'Bash(ls)'),
  dead('allow', 'fax', error, 'names no tool', capital),
  dead('deny', 'read', error, 'names no tool', capital, 'Read'),
  dead('allow', '*', warning, 'allows nothing', 'name a tool or a server'),
  dead('allow', 'mcp__*', warning, 'allows nothing', 'name a tool or a server'),
  dead('allow', 'Bash(ls) -l', error, 'is malformed', 'write Tool or Tool(specifier)'),
  dead('allow', 'Write(src/**)', warning, 'is never consulted', 'write Edit(src/**)', 'Edit(src/**)'),
  dead('allow', 'Glob(a)', warning, 'is never consulted', 'write Read(a)', 'Read(a)'),
  dead('allow', 'MultiEdit(a)', warning, 'is never consulted', 'write Edit(a)', 'Edit(a)'),
  dead('deny', 'NotebookEdit(a)', error, 'is never consulted', 'write Edit(a)', 'Edit(a)'),
  dead('allow', 'Bash(command:ls)', warning, 'never matches', 'leave out "command:"'),
  dead('allow', 'Bash(git:* log)', warning, 'has ":*" before its end', 'write " *" there'),
  dead('allow', 'WebFetch(a.com)', warning, 'names no domain', 'write WebFetch(domain:example.com)'),
  dead(
    'allow',
    'Read(/etc/a)',
    warning,
    'runs from the project, not from the top of the disk',
    'start an absolute path with //'
  )
])

tableLike(
  'one that looks much the same, and works',
  (rule) => ofRule('allow', rule),
  each(
    [
      'MyBash',
      'mcp__a__b',
      'Write(*)',
      'Bash(command:*)',
      'WebFetch(*)',
      'Edit(//tmp/a)',
      'Read(/docs/tmp/a)',
      'Skill(/tmp/a)'
    ],
    []
  )
)

const overruled = (rule, by, advice) =>
  warning({id: 'overruled-permission', problem: `"${rule}" is overruled by ${by}`, advice, about: `permission ${rule}`})
const narrow = 'narrow that rule, or remove this one'

tableLike(
  'a permission rule that a stricter one takes in',
  (rule) => saidOf('claude', claude, {permissions: {allow: [rule], ask: ['Bash(git push:*)'], deny: ['Read(b/**)']}}),
  [
    ['Bash(git push)', overruled('Bash(git push)', '"Bash(git push:*)" under "ask"', narrow)],
    ['Read(a/b/c)', overruled('Read(a/b/c)', '"Read(b/**)" under "deny"', narrow)],
    ['Bash(git pull)', []]
  ]
)

const lifted = (rule, advice) => warning({problem: `"${rule}" also overrules a built-in permission rule`, advice})
const ofPlan = `add "edit": "deny" to that agent's own "permission"`

tableLike('what other hosts hold against their permission rules', saidOf, [
  [
    'gemini',
    '.gemini/settings.json',
    {tools: {allowed: ['run_shell_command'], core: ['read_file']}},
    overruled('run_shell_command', '"tools.core"', 'remove one of the two')
  ],
  ['opencode', 'opencode.json', {permission: {edit: 'allow'}}, lifted('edit: allow', ofPlan)],
  [
    'opencode',
    'opencode.json',
    {permission: {read: 'allow'}},
    lifted('read: allow', 'add "*.env": "ask" and "*.env.*": "ask" last under "read"')
  ],
  [
    'opencode',
    'opencode.json',
    {permission: {bash: {'git push': 'deny', '*': 'ask'}}},
    [{problem: '"git push" is overruled by the later "*"', advice: 'put "*" first', about: 'final *'}]
  ],
  [
    'codex',
    '.codex/rules/a.rules',
    'prefix_rule(pattern=["sudo"], decision="deny")\nprefix_rule(pattern=["a"]\n',
    [
      ...error({
        problem: 'the decision cannot be "deny"',
        offers: 'prefix_rule(pattern=["sudo"], decision="forbidden")'
      }),
      ...error({problem: 'this rule never closes', advice: 'close its brackets and quotes', line: 2})
    ]
  ]
])

tableLike(
  'a project cannot choose the loosest modes of Claude Code',
  (defaultMode) => saidOf('claude', claude, {permissions: {defaultMode}}, withGrants),
  [
    ...each(['plan', 'default'], []),
    [
      'auto',
      warning({problem: 'a project cannot set the mode "auto"', advice: 'remove it, or move it to your own settings'})
    ],
    ['bypassPermissions', [{about: 'mode bypassPermissions'}, {id: 'unguarded'}]]
  ]
)

/** Each power of a file is written as what it does, its text, and its risk in brackets. */
const powersOf = (path, content) =>
  powersIn(projectOf({[path]: content}), path).map(({does, text, risk}) => `${does} ${text}${risk ? ` (${risk})` : ''}`)
const anyCommand = (text) => [`allows ${text} (any command)`]
const unguarded = (text) => [`allows ${text} (unguarded)`]

table(
  'which permission rules of Claude Code allow any command',
  (rule) => powersOf(claude, {permissions: {allow: [rule]}}),
  [
    ...['Bash', 'Bash(**)', 'PowerShell(*:*)', 'Bash(sudo *)'].map((rule) => [rule, anyCommand(rule)]),
    // It asks about `eval` whatever the rules say.
    ...['Bash(eval:*)', 'Bash(:*)', 'Bash(sh a.sh)', 'MyBash', 'mcp__a__b'].map((rule) => [rule, [`allows ${rule}`]]),
    ...each(['bash(ls)', '*', 'Write(src/**)'], [])
  ]
)

table('what the settings of Claude Code allow and restrict', (content) => powersOf(claude, content), [
  [{permissions: {allow: ['Bash(git push)'], ask: ['Bash(git:*)']}}, ['restricts Bash(git:*)']],
  [{permissions: {defaultMode: 'default'}}, []],
  [{permissions: {defaultMode: 'plan'}}, ['restricts permissions.defaultMode = "plan"']],
  [{permissions: {defaultMode: 'auto'}}, ['allows permissions.defaultMode = "auto"']],
  [{permissions: {defaultMode: 'bypassPermissions'}}, unguarded('permissions.defaultMode = "bypassPermissions"')],
  [{sandbox: {enabled: false}}, unguarded('sandbox.enabled = false')],
  [{sandbox: {enableWeakerNestedSandbox: true}}, ['allows sandbox.enableWeakerNestedSandbox = true']],
  [{sandbox: {allowUnsandboxedCommands: false}}, ['restricts sandbox.allowUnsandboxedCommands = false']],
  ['{"//": 1, /* b */ "a": [1,]}', ['unknown a = [1]']]
])

table('what a command of Claude Code allows, and runs as it loads', (text) => powersOf('.claude/commands/a.md', text), [
  ['---\nallowed-tools: Bash(*), Read\n---\n', [...anyCommand('Bash(*)'), 'allows Read']],
  ['!`date`, !`` and ! `whoami`\n\n```!\nls\npwd\n```\n', ['runs date', 'runs ls\npwd']],
  ['---\ndescription: Runs !`date`\n---\n', []]
])

const scripts = {'bin/a.sh': '', 'bin/b': '', 'bin/c.py': '', 'tools/d.sh': ''}

table(
  "the project's files that a hook runs",
  (command) => powersIn(projectOf({...scripts, [claude]: hook(command)}), claude)[0].scripts,
  [
    ['cd tools && sh d.sh', ['tools/d.sh']],
    ['sh -c "bin/b; lint bin/c.py"', ['bin/b', 'bin/c.py']],
    ['lint bin/b bin', []],
    ['sh ${CLAUDE_PROJECT_DIR}${/}bin/a.sh', ['bin/a.sh']]
  ]
)

table('what the permission rules of Codex allow', (text) => powersOf('.codex/rules/a.rules', text), [
  [
    'prefix_rule(pattern=["bash", "-lc"], justification="a # (b")\n# prefix_rule(pattern=["rm"])\n',
    anyCommand('allow bash -lc')
  ],
  ['prefix_rule(pattern=["sh"])', anyCommand('allow sh')],
  ['prefix_rule(pattern=["ssh"])', ['allows allow ssh']],
  ['prefix_rule(pattern=["sh", "a.sh"])', ['allows allow sh a.sh']],
  ['prefix_rule()', ['allows whatever prefix_rule() comes to']],
  [
    "prefix_rule(\n  pattern = ['git', ['push', 'pull']],\n  decision = 'prompt',\n  match = ('a)',),\n)\n",
    ['restricts ask git push, git pull']
  ]
])

const [gemini, vscode] = ['.gemini/settings.json', '.vscode/settings.json']

table('what the settings of other hosts allow and restrict', powersOf, [
  ...['approval_policy = "never"', 'sandbox_mode = "danger-full-access"'].map((line) => [codex, line, unguarded(line)]),
  [codex, 'approval_policy = "on-request"\nsandbox_mode = "read-only"\n', ['restricts sandbox_mode = "read-only"']],
  [gemini, {tools: {allowed: ['run_shell_command'], core: ['read_file']}}, ['allows read_file']],
  [gemini, {tools: {sandbox: false}}, unguarded('tools.sandbox = false')],
  [gemini, {general: {defaultApprovalMode: 'plan'}}, ['restricts general.defaultApprovalMode = "plan"']],
  [gemini, {mcp: {serverCommand: 'serve'}, tools: {callCommand: 'call'}}, ['runs serve', 'runs call']],
  ['.gemini/agents/a.md', skill('a', {fields: 'tools: [read_file, "*"]\n'}), ['limits read_file', 'limits *']],
  ['opencode.json', {permission: 'allow'}, anyCommand('allow')],
  ['opencode.json', {permission: {bash: 'allow', edit: 'allow'}}, [...anyCommand('bash: allow'), 'allows edit: allow']],
  [
    'opencode.json',
    {permission: {bash: {'*': 'allow', 'git push': 'deny'}}},
    [...anyCommand('bash: *: allow'), 'restricts bash: git push: deny']
  ],
  ['opencode.json', {tools: {bash: true}}, anyCommand('bash: true')],
  [
    'opencode.json',
    {permissions: [{effect: 'allow'}, {effect: 'deny'}]},
    ['allows {"effect":"allow"}', 'restricts {"effect":"deny"}']
  ],
  ...[
    ['chat.permissions.default', 'autopilot'],
    ['chat.permissions.default', 'autoApprove'],
    ['chat.tools.autoApprove', true],
    ['chat.agent.sandbox.enabled', 'off'],
    ['chat.agent.sandbox.enabled', false]
  ].map(([key, value]) => [vscode, {[key]: value}, unguarded(`${key} = ${JSON.stringify(value)}`)]),
  [vscode, {'chat.agent.sandbox.enabled': true}, ['restricts chat.agent.sandbox.enabled = true']],
  [
    vscode,
    {'chat.tools.terminal.autoApprove': {'ls *': true, rm: false}},
    ['allows ls *: true', 'restricts rm: false']
  ],
  [
    '.cursor/cli.json',
    {permissions: {allow: ['Shell(*)', 'Shell(ls)'], deny: ['Shell(rm)']}},
    [...anyCommand('Shell(*)'), 'allows Shell(ls)', 'restricts Shell(rm)']
  ],
  ['.cursor/sandbox.json', {type: 'insecure_none'}, unguarded('type = "insecure_none"')]
])

const ofModel = (host, name) =>
  saidOf(host, `.${host === 'copilot' ? 'github' : host}/agents/a.md`, skill('a', {fields: `model: ${name}\n`}))
const foreign = (name, owner) =>
  warning({
    id: 'foreign-model',
    problem: `"${name}" is how ${owner} names a model`,
    advice: 'name one of its own, or remove the key',
    about: `model ${name}`
  })
const misspelt = (name, meant) =>
  warning({id: 'unknown-model', problem: `"${name}" is no model`, advice: `write "${meant}"`})

tableLike("a model's name is doubted only if it is a near miss, or another host's", ofModel, [
  ...['" "', '" opus"', 'Opus', 'sonnet[1m]', 'claude-opus-5', 'my-gpt-5'].map((name) => ['claude', name, []]),
  ['claude', 'sonet', [{on: 'model: sonet', offers: 'model: sonnet', so: 'Claude Code cannot use it'}]],
  ['claude', 'sonet[1m]', misspelt('sonet', 'sonnet[1m]')],
  ...Object.entries({
    'Gemini CLI': ['flash', 'gemini-3', 'gemma-3'],
    Codex: ['gpt-5', 'o3', 'codex-mini'],
    OpenCode: ['a/b'],
    Cursor: ['composer-2'],
    Copilot: ['Claude Opus 5', 'GPT-5 (copilot)']
  }).flatMap(([owner, names]) => names.map((name) => ['claude', name, foreign(name, owner)])),
  ['gemini', 'gemini-3', []],
  ['gemini', 'flsh', misspelt('flsh', 'flash')],
  ['gemini', 'sonnet', foreign('sonnet', 'Claude Code')],
  ['opencode', 'a/b', []],
  ['opencode', 'gpt-5', foreign('gpt-5', 'Codex')],
  ['copilot', 'sonnet', []],
  ['cursor', 'sonnet', []]
])

tableLike('the model of a config or a skill, where the host reads one', saidOf, [
  ['claude', claude, {model: 'flash'}, foreign('flash', 'Gemini CLI')],
  ['opencode', 'opencode.json', {model: 'opus'}, foreign('opus', 'Claude Code')],
  ['codex', codex, 'model = "sonnet"\n', foreign('sonnet', 'Claude Code')],
  ['codex', codex, 'model = "gemini-3"\n', []],
  ['claude', '.claude/skills/a/SKILL.md', skill('a', {fields: 'model: sonet\n'}), misspelt('sonet', 'sonnet')],
  ['gemini', '.gemini/skills/a/SKILL.md', skill('a', {fields: 'model: sonnet\n'}), []]
])

const inSkill = {'.agents/skills/a/SKILL.md': skill('a')}
const broken = error({about: 'syntax'})

tableLike("a file with a common name is a host's only where something else shows it", saidOf, [
  ['opencode', 'tui.json', '{"theme"', []],
  ['opencode', 'tui.json', '{"$schema": "https://opencode.ai/tui.json"', broken],
  ['opencode', 'tui.json', '{"theme"', {'opencode.json': {}}, broken],
  ['opencode', '.opencode/tui.json', '{"theme"', broken],
  ['codex', 'src/agents/openai.yaml', 'policy: [', []],
  ['codex', '.agents/skills/a/agents/openai.yaml', 'policy: [', inSkill, broken],
  [
    'codex',
    '.agents/skills/a/agents/openai.yaml',
    'dependencies: {tools: [{type: mcp}]}\n',
    inSkill,
    warning({problem: '"dependencies.tools[].value" is missing'})
  ]
])

tableLike('what each host forgives in JSON', saidOf, [
  ['gemini', gemini, '{/* a */}', []],
  ['gemini', gemini, '{"ui": {},}', error({id: 'trailing-comma', advice: 'remove it', fixIs: 'local'})],
  ['cursor', '.cursor/mcp.json', '{"mcpServers": {}, /* a */}', []]
])

test('one fix takes out every trailing comma, and no comment', () => {
  const text = '{"a": [1,], /* b */ "c": 2,}'
  const {fix} = syntaxProblem(projectOf({'a.json': text}).file('a.json'), {allows: ['comments']})
  assert.equal(fix(), [
    {start: 8, end: 9, text: ''},
    {start: 26, end: 27, text: ''}
  ])
})

tableLike('a config at a path that people guess, and no host reads', saidOf, [
  [
    'claude',
    '.claude/mcp.json',
    {mcpServers: {}},
    warning({
      id: 'unread-path',
      problem: 'no host reads this path',
      advice: 'move its content to .mcp.json, beside .claude/',
      about: 'misplaced'
    })
  ]
])

test.run()
