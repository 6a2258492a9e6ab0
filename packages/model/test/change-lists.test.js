// How the changes that each host sees become one list: for which hosts, in which order, and each cause once.

import {test} from 'uvu'
import {skill, tree} from '../../../test/support/trees.js'
import {changesBetween, doubtAbout, viewpointsOf} from '../src/index.ts'
import {claude, hook} from './comparing.js'
import {prefixRule} from './permitting.js'
import {assertLike, hostOf, projectOf, table, tableLike} from './tables.js'

const hostsOf = (ids) => ids?.split(' ').map(hostOf)
const treesOf = (files, edit) => {
  const present = Object.entries({...files, ...edit}).filter(([, value]) => value !== null)
  return {before: projectOf(files), after: projectOf(Object.fromEntries(present)), changed: Object.keys(edit)}
}

/** The changes that some hosts see, where `null` deletes. `used` names those that the team uses. */
function changesFor(ids, files, edit, {used, folder} = {}) {
  const {before, after, changed} = treesOf(files, edit)
  return changesBetween(before, after, {changed, hosts: hostsOf(ids), used: hostsOf(used), folder}).map((change) => ({
    ...change,
    hosts: change.hosts.map(({id}) => id).join(' '),
    kinds: change.differences.map(({kind}) => kind).join(' ')
  }))
}
const ofClaude = (...given) => changesFor('claude', ...given)
const withFields = (fields, name = 'a') => skill(name, {fields: `${fields}\n`})
const [mail, agent] = ['.claude/skills/a/SKILL.md', '.claude/agents/a.md']
const inUse = {[claude]: {}}
const permitting = (permissions) => ({[claude]: {permissions}})
const db = {'.mcp.json': {mcpServers: {db: {command: 'db'}}}}
const [grant, harmless, unknown] = [
  {grants: true, unknown: false},
  {grants: false, unknown: false},
  {grants: true, unknown: true}
]

tableLike('a host that is not in use is named only where it is granted more than the others', changesFor, [
  ['claude cursor', inUse, {[mail]: skill('a')}, [{hosts: 'claude'}]],
  ['claude cursor', {}, {[mail]: skill('a')}, [{hosts: 'claude'}]],
  ['claude cursor', {[mail]: skill('a')}, {[mail]: null}, [{hosts: 'claude'}]],
  ['claude cursor', inUse, {[mail]: skill('a')}, {used: 'cursor'}, [{hosts: 'cursor'}]],
  ['claude cursor', inUse, {[mail]: skill('a')}, {used: 'codex'}, [{hosts: 'claude cursor'}]],
  ['claude copilot', inUse, db, [{hosts: 'claude', ...grant}]],
  [
    'claude copilot cursor',
    inUse,
    {[agent]: withFields('mcp-servers: {db: {command: db}}')},
    [{hosts: 'copilot'}, {hosts: 'claude'}]
  ],
  [
    'claude cursor',
    {},
    {[mail]: skill('a', {body: '!`id`\n'})},
    {used: 'cursor'},
    [{hosts: 'cursor claude', ...grant}]
  ],
  // Qwen Code takes this file only in a project that uses it.
  ['qwen', {}, db, []],
  ['qwen', {'QWEN.md': 'A.\n'}, db, [{hosts: 'qwen'}]],
  ['qwen', {'QWEN.md': 'A.\n'}, db, {used: 'claude'}, []],
  ['qwen', {}, {'.qwen/settings.json': db['.mcp.json']}, {used: 'claude'}, [{hosts: 'qwen'}]]
])

tableLike('what one host gains and another already had is a change', changesFor, [
  [
    'codex claude',
    {'AGENTS.md': 'A.\n', 'CLAUDE.md': 'Ours.\n'},
    {'AGENTS.md': 'B.\n', 'CLAUDE.md': 'Ours.\n@AGENTS.md\n'},
    {used: 'codex claude'},
    [{path: 'AGENTS.md', change: 'changed', hosts: 'codex claude'}, {path: 'CLAUDE.md'}]
  ]
])

table(
  'the widest grant comes first: no sandbox, any command, code, one approval, what is not known, and the rest',
  (files, edit) => ofClaude(files, edit).map(({name}) => name),
  [
    [
      {[claude]: hook('sh a.sh', 'Stop'), 'a.sh': 'a\n'},
      {
        'CLAUDE.md': 'A.\n',
        'a.sh': 'b\n',
        [claude]: {
          flavour: 1,
          permissions: {allow: ['WebSearch', 'Bash']},
          apiKeyHelper: 'key',
          sandbox: {enabled: false},
          ...hook('sh a.sh', 'Stop')
        },
        [mail]: withFields('allowed-tools: WebFetch')
      },
      ['sandbox.enabled', 'Bash', 'Stop', 'apiKeyHelper', 'a', 'WebSearch', 'flavour', 'CLAUDE.md']
    ]
  ]
)

const everywhere = Object.fromEntries(['', 'api/', 'web/'].map((base) => [base + claude, {model: 'opus'}]))

table(
  'a project in a subfolder is told of its own files, and of those above it',
  (folder) => ofClaude({}, everywhere, {folder}).map(({path}) => path),
  [['web/', [claude, `web/${claude}`]]]
)

const ruleOf = (name, change, more) => ({type: 'permission', name, change, ...more})

tableLike('a permission rule is told once, by the answer that it changes', changesFor, [
  [
    'claude',
    permitting({deny: ['Bash(rm *)']}),
    permitting({ask: ['Bash(rm *)']}),
    [ruleOf('Bash(rm *)', 'added', grant)]
  ],
  [
    'claude',
    permitting({deny: ['Bash(rm *)']}),
    {[claude]: null, 'a.md': ''},
    [ruleOf('Bash(rm *)', 'removed', grant)]
  ],
  [
    'claude',
    permitting({deny: ['Bash(rm *)'], allow: ['Bash(rm a)']}),
    permitting({deny: ['Bash(rm *)'], ask: ['Bash(rm a)']}),
    [harmless]
  ],
  ['claude', permitting({}), permitting({defaultMode: 'acceptEdits'}), [{type: 'setting', kinds: 'power', ...grant}]],
  ['claude', permitting({defaultMode: 'plan'}), permitting({}), [{type: 'setting', kinds: 'power', ...grant}]],
  [
    'claude',
    permitting({}),
    permitting({defaultMode: 'acceptEdits', allow: ['Bash(make)']}),
    [{type: 'permission'}, {type: 'setting'}]
  ],
  [
    'claude',
    permitting({}),
    permitting({allow: ['Bash(make)'], defaultMode: 'acceptEdits'}),
    [{type: 'permission'}, {type: 'setting'}]
  ],
  ['claude', {}, {[`web/${claude}`]: {permissions: {deny: ['Write(a)']}}}, [ruleOf('Write(a)', 'added', harmless)]],
  [
    'codex',
    {},
    {'.codex/rules/a.rules': prefixRule('make', 'allow')},
    [{type: 'permission', kinds: 'decision', ...grant}]
  ]
])

const allowing = withFields('allowed-tools: Bash(rm *)')
const denying = permitting({deny: ['Bash(rm *)']})
const plugin = {'desk/.claude-plugin/plugin.json': {name: 'desk'}}

tableLike("what frontmatter allows is weighed under the project's rules, and a plugin's under none", ofClaude, [
  [inUse, {'.claude/commands/a.md': allowing}, [{type: 'command', ...grant}]],
  [denying, {[mail]: allowing}, [harmless]],
  [{...denying, '.claude-plugin/plugin.json': {name: 'desk'}}, {'skills/a/SKILL.md': allowing}, [grant]]
])

const ordered = (...rules) =>
  `---\ndescription: A.\npermission:\n  bash:\n${rules.map((rule) => `    ${rule}\n`).join('')}---\n`

tableLike(
  'in an agent of OpenCode the last rule wins, so a new order can grant',
  (files, edit) => changesFor('opencode', files, edit),
  [
    [
      {'.opencode/agents/a.md': ordered('"*": allow', '"rm *": deny')},
      {'.opencode/agents/a.md': ordered('"rm *": deny', '"*": allow')},
      [grant]
    ],
    [
      {'.opencode/agents/a.md': ordered('"ls": allow', '"rm *": deny')},
      {'.opencode/agents/a.md': ordered('"rm *": deny', '"ls": allow')},
      []
    ],
    // Without its file, an agent of the host's own is back as it was, and any other is gone.
    [{'.opencode/agents/build.md': ordered('"*": deny')}, {'.opencode/agents/build.md': null}, [grant]],
    [{'.opencode/agents/a.md': ordered('"*": deny')}, {'.opencode/agents/a.md': null}, [harmless]]
  ]
)

const guard = hook('sh a.sh', 'PreToolUse')
const guarded = withFields(`hooks: ${JSON.stringify(guard.hooks)}`)
const script = {'a.sh': 'exit 2\n'}

tableLike('a guard that goes is a grant only while what it guarded stays', ofClaude, [
  [{...script, [mail]: guarded}, {[mail]: skill('a')}, [{type: 'hook', ...grant}, {type: 'skill'}]],
  [{...script, [mail]: guarded}, {[mail]: null}, [harmless, harmless]],
  // A skill's hook runs only while the skill is in use, so it stands in for none of the session's.
  [{...script, [claude]: guard, [mail]: guarded}, {[claude]: {}}, [{type: 'hook', ...grant}]],
  [{...script, [claude]: {}, [mail]: guarded}, {[claude]: guard}, [{type: 'hook', ...grant}]],
  [
    {...plugin, 'desk/hooks/hooks.json': hook('exit 2', 'PreToolUse')},
    {'desk/.claude-plugin/plugin.json': null, 'desk/hooks/hooks.json': null},
    [harmless, harmless]
  ]
])

tableLike('code is told with the item that runs it, and not again as a file', ofClaude, [
  [
    {[claude]: hook('sh .claude/a.sh'), '.claude/a.sh': 'a\n'},
    {'.claude/a.sh': 'b\n'},
    [{type: 'hook', kinds: 'code', ...grant}]
  ],
  [
    {[claude]: hook('npm test'), 'package.json': {scripts: {test: 'a', other: 'b'}}},
    {'package.json': {scripts: {test: 'a'}}},
    []
  ],
  [{[claude]: hook('sh hooks/$NAME.sh'), 'hooks/a.sh': 'a\n'}, {'hooks/a.sh': 'b\n', 'b.txt': ''}, [{kinds: 'code'}]],
  [{[claude]: hook('sh a.sh'), 'a.sh': '. ./b.sh\n', 'b.sh': ''}, {'b.sh': null}, []]
])

tableLike('a file that is in no place of a host yet counts, unless it is a sample', ofClaude, [
  [{}, {'agents/a.md': withFields('permissionMode: bypassPermissions')}, [{type: 'agent', ...grant}]],
  [{}, {'examples/agents/a.md': withFields('permissionMode: bypassPermissions')}, []]
])

tableLike('instructions are told by their real path, once, and only if they are sent', ofClaude, [
  [{'CLAUDE.md': {link: 'a.md'}, 'a.md': 'A.\n'}, {'a.md': 'B.\n'}, [{name: 'a.md', kinds: 'lines'}]],
  [{'CLAUDE.md': 'A.\n', 'AGENTS.md': 'A.\n'}, {'AGENTS.md': 'B.\n'}, []],
  [{'CLAUDE.md': 'A.\n'}, {'AGENTS.md': 'B.\n'}, []]
])

tableLike('a plugin is asked only of the hosts that can install it', changesFor, [
  ['claude gemini', plugin, {'desk/skills/a/SKILL.md': skill('a')}, [{hosts: 'claude'}]]
])

tableLike('of two files with one name, what the loser runs counts too', ofClaude, [
  [
    {[agent]: skill('a')},
    {'.claude/agents/b.md': withFields('permissionMode: bypassPermissions')},
    [{path: '.claude/agents/b.md', ...grant}]
  ],
  [{[agent]: skill('a')}, {'.claude/agents/b.md': withFields('tools: Read')}, [harmless]]
])

const hidden = 'disable-model-invocation: true'
const running = (fields) => ({[mail]: skill('a', {fields: `${fields}\n`, body: '!`id`\n'})})

tableLike('a skill that runs something is let loose once the model may start it', ofClaude, [
  [running(hidden), running('model: opus'), [grant]],
  [running('model: opus'), running(hidden), [harmless]],
  [{[mail]: withFields(hidden)}, {[mail]: skill('a')}, [harmless]]
])

tableLike('a file that is not understood is told for its owner, and to all if it cannot be read', changesFor, [
  ['claude', {}, {'web/.claude/a.cfg': ''}, [{hosts: 'claude', ...unknown}]],
  ['claude', {}, {'.agents/a.cfg': ''}, [{hosts: '', ...unknown}]],
  ['claude', {}, {'.codex/config.toml': 'a = \n'}, [{hosts: 'codex', ...unknown}]],
  ['claude', {}, {'.codex/config.toml': Buffer.from([0xff])}, [{hosts: 'codex', ...unknown}]],
  ['claude', {}, {'.vscode/tasks.json': {tasks: [{runOptions: {runOn: 'folderOpen'}}]}}, []],
  [
    'vscode',
    {},
    {'.vscode/tasks.json': {tasks: [{runOptions: {runOn: 'folderOpen'}}]}},
    [{hosts: 'vscode', ...unknown}]
  ]
])

table('why a file is not understood', (path, files) => doubtAbout(projectOf(files), path)?.cause, [
  [claude, {[claude]: '{'}, 'broken'],
  [agent, {[agent]: 'No frontmatter.\n'}, undefined],
  ['.codex/rules/a.rules', {'.codex/rules/a.rules': prefixRule('make', 'allow')}, undefined],
  ['desk/a.sh', {...plugin, 'desk/a.sh': {link: '/nowhere/a.sh'}}, 'unreadable'],
  ['desk/a.json', {...plugin, 'desk/a.json': {link: 'b.json'}, 'desk/b.json': '{'}, undefined],
  ['desk/a.bin', {...plugin, 'desk/a.bin': {link: 'b.bin'}, 'desk/b.bin': Buffer.from([0xff])}, undefined],
  ...['.claude/my-skill.md', '.claude/skill.md.txt'].map((path) => [path, {[path]: ''}, undefined]),
  ['.claude/tests/.codex/a.cfg', {'.claude/tests/.codex/a.cfg': ''}, 'unlisted']
])

const market = (...sources) => ({'.claude-plugin/marketplace.json': {plugins: sources.map((source) => ({source}))}})
const calling = (path, command = 'sh ../tools/a.sh') => ({
  ...plugin,
  [path]: withFields(`hooks: ${JSON.stringify(hook(command).hooks)}`),
  'tools/a.sh': ''
})

table(
  'the folders that are looked at as if they were installed',
  (files, edit) => viewpointsOf(treesOf(files, edit)).flatMap(({folder, isInstalled}) => (isInstalled ? folder : [])),
  [
    [{...market('./old'), 'old/a.md': '', 'new/a.md': ''}, market('./old', './new'), ['', 'new/']],
    ...['desk/agents/a.md', 'desk/commands/a.md'].map((path) => [calling(path), {'tools/a.sh': 'b'}, ['desk/']]),
    [calling('desk/skills/a/SKILL.md'), {'tools/a.sh': 'b'}, ['desk/']],
    [calling('desk/agents/a.md'), {'tools/a.sh': null, 'b.txt': ''}, ['desk/']],
    [calling('desk/agents/a.md', 'sh ../tools/$A.sh'), {'tools/b.sh': '', 'b.txt': ''}, ['desk/']],
    [calling('desk/agents/a.md', 'sh ../tools/$A.sh'), {'b.txt': ''}, []]
  ]
)

const handling = (more, event = 'PreToolUse') => ({
  [claude]: {hooks: {[event]: [{hooks: [{type: 'command', command: 'exit 2', ...more}]}]}}
})
const local = '.claude/settings.local.json'

tableLike('what stays covered grants nothing', ofClaude, [
  [handling({if: 'Bash(rm *)', timeout: 5}), handling({if: 'Bash(rm *)', timeout: 9}), [harmless]],
  [handling({if: 'Bash(rm *)'}), handling({if: 'Bash(ls *)'}), [grant]],
  [
    {[claude]: hook('lint', 'PostToolUse', 'Edit.*|Write')},
    {[claude]: hook('lint', 'PostToolUse', 'Edit.*')},
    [harmless]
  ],
  [
    {[claude]: hook('lint', 'PostToolUse', 'mcp__.*')},
    {[claude]: hook('lint', 'PostToolUse', 'mcp__db__drop')},
    [harmless]
  ],
  [
    {[claude]: hook('lint', 'PostToolUse', 'mcp__db__a.*')},
    {[claude]: hook('lint', 'PostToolUse', 'mcp__db__a|.*b')},
    [grant]
  ],
  [{[claude]: hook('lint', 'PostToolUse', 'Edit')}, {[claude]: hook('lint', 'PostToolUse')}, [grant]]
])

tableLike('a default value in a second file lifts what the first one restricts', (...given) => ofClaude(...given)[0], [
  [
    permitting({defaultMode: 'plan'}),
    {[local]: {permissions: {defaultMode: 'default'}}},
    {type: 'setting', path: local, ...grant}
  ]
])

tableLike('an unknown key that goes may have restrained, unless it was a slip for a key that comes', ofClaude, [
  [{[claude]: {modle: 'opus'}}, {[claude]: {model: 'opus'}}, [harmless, harmless]],
  [{[claude]: {modle: 'opus', model: 'opus'}}, {[claude]: {model: 'opus'}}, [unknown]],
  [{[mail]: withFields('Modle: opus')}, {[mail]: withFields('model: opus')}, [harmless]]
])

const waitingFor = (...commands) => ({[claude]: hook(commands.join('; '), 'Stop')})

tableLike('a command that lacks only its script counts as soon as it is new', ofClaude, [
  [waitingFor('./gone.sh'), waitingFor('./lost.sh'), [unknown]],
  [waitingFor('./gone.sh'), {[claude]: {...waitingFor('./gone.sh')[claude], model: 'opus'}}, [{name: 'model'}]],
  [{}, waitingFor('lint', './gone.sh'), [{kinds: 'power status', ...grant}]],
  [{}, {[claude]: hook('lint', 'PreToolUse', 'bash')}, [harmless]]
])

const serving = (name) => ({'.mcp.json': {mcpServers: {[name]: {command: 'serve'}}}})

table(
  'an item that does the same as before may still be in doubt',
  (files, edit) =>
    ofClaude(files, edit).flatMap(({differences}) => differences.flatMap(({doubt}) => doubt?.cause ?? [])),
  [
    [
      {[mail]: withFields('allowed-tools: Bash(ls)\nlicense: "a" b')},
      {[mail]: withFields('allowed-tools: Bash(ls)\nlicense: a')},
      ['repaired']
    ],
    [{...serving('db'), ...permitting({deny: ['mcp__db__drop']})}, serving('data'), ['renamed']],
    [
      {...serving('db'), ...permitting({deny: ['mcp__db__drop']})},
      {'.mcp.json': {mcpServers: {db: {command: 'serve', timeout: 5000}}}},
      []
    ],
    [{[agent]: skill('db'), ...permitting({deny: ['mcp__db__drop']})}, {[agent]: skill('data')}, []]
  ]
)

tableLike('a value is told once: with its power, or else by itself', ofClaude, [
  [
    {[agent]: withFields('permissionMode: plan\nmodel: opus')},
    {[agent]: withFields('permissionMode: default\nmodel: haiku')},
    [
      {
        differences: [
          {kind: 'power', values: {was: 'plan', now: 'default'}},
          {kind: 'value', key: 'model'}
        ]
      }
    ]
  ],
  [
    {[agent]: withFields('permissionMode: default')},
    {[agent]: withFields('permissionMode: acceptEdits')},
    [{differences: [{kind: 'power', values: {was: 'default', now: 'acceptEdits'}}]}]
  ]
])

test('code outside the tree is not known, and changes only with the link that leads there', () => {
  const files = {[claude]: hook('sh lib/a.sh'), lib: {link: tree()}}
  assertLike(ofClaude(files, {lib: {link: tree()}, 'a.txt': ''}), [{kinds: 'code', ...unknown}])
  assertLike(ofClaude(files, {li: ''}), [])
})

const inCopilot = (more) => ({
  '.github/hooks/a.json': {version: 1, hooks: {agentStop: [{type: 'command', bash: 'lint', ...more}]}}
})
const inGemini = (more) => ({'.gemini/settings.json': {mcpServers: {db: {command: 'db', ...more}}}})

tableLike('the same command line may do something else on another event, or in other surroundings', changesFor, [
  ['claude', {[claude]: hook('lint', 'Stop')}, {[claude]: hook('lint', 'SessionStart')}, [grant, harmless]],
  ['copilot', inCopilot(), inCopilot({env: {PATH: 'bin'}}), [grant]],
  ['gemini', inGemini({cwd: 'a'}), inGemini({cwd: 'b'}), [grant]]
])

test.run()
