// What each key, hook, server and file becomes as an item.

import {rootField} from '@skillfence/core'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {afterTouching, commandsRunBy, inventoryOf, isActive, layered, powersIn, tidy} from '../src/index.ts'
import {mayRunUnder, settingsIn} from '../src/inventory/settings.ts'
import {claude, hook} from './comparing.js'
import {each, hostOf, projectOf, table} from './tables.js'

function settingsOf(grant, value) {
  const project = projectOf({'a.json': value, 'a.sh': '', 'db/b.js': ''})
  const grants = [{words: 'does it', ...grant}]
  return settingsIn(project, rootField(project.file('a.json')), grants, {base: ''})
}

const ruled = {at: 'a', does: 'allows', holdsRules: true}

table(
  'the powers of a key',
  (grant, value) =>
    settingsOf(grant, value).flatMap(({powers}) =>
      powers.map(({does, text, scripts = []}) => [`${does} ${text}`, ...scripts].join(' > '))
    ),
  [
    [
      {at: '{ab,cd}.e*', does: 'allows'},
      {cd: {ef: 1, fe: 2}, abc: 3},
      ['allows cd.ef = 1', 'unknown cd.fe = 2', 'unknown abc = 3']
    ],
    [{at: 'a.*', does: 'allows'}, {a: [1]}, ['unknown a[0] = 1']],
    [{at: 'a.*', does: 'allows'}, {a: {'b\nc': 1}}, ['allows a.b\nc = 1']],
    [{at: 'a[].b', does: 'allows'}, {a: [{name: 'x', b: 1}]}, ['unknown a[x].name = "x"', 'allows a[x].b = 1']],
    [{at: 'a.b', does: 'allows'}, {a: 1, $schema: 'x'}, ['unknown a = 1']],
    [
      {at: 'a.b', does: 'allows', isFlat: true},
      {'a.b.c': 1, 'a.c': 2, a: {b: 3}},
      ['allows a.b.c = 1', 'unknown a.c = 2', 'allows a.b = 3']
    ],
    [{at: 'a', does: 'allows'}, '{"a": 1, "a": 2}', ['allows a = 2']],
    [{at: 'a'}, {a: 1}, []],
    [{at: 'a', does: 'restricts'}, {a: ['b', ['c d', 1, 'e']]}, ['restricts b', 'restricts "c d" 1 e']],
    [{at: 'a', does: 'allows', level: () => 1}, {a: ['b']}, ['allows a = ["b"]']],
    [{at: 'b'}, {a: ['b']}, ['unknown a = ["b"]']],
    [{at: 'a', does: 'allows'}, {a: '--require=./a.sh'}, ['allows a = "--require=./a.sh" > a.sh']],
    [{at: 'a', does: 'allows'}, {a: ['./a.sh']}, ['allows ./a.sh']],
    [{at: 'a', does: 'allows', namesRuleFiles: true}, {a: ['db', 'gone']}, ['allows db > db/', 'allows gone']],
    [{at: 'a', does: 'limits'}, {a: 'b, c(d e) f'}, ['limits b', 'limits c(d e)', 'limits f']],
    [{at: 'a', does: 'limits'}, {a: null}, ['limits ']],
    [{at: 'a', does: 'runs'}, {a: ['sh', 'a.sh']}, ['runs sh a.sh > a.sh']],
    [{at: 'a', does: 'runs'}, {a: {url: 'https://example.com'}}, ['runs https://example.com']],
    [{at: 'a', does: 'runs'}, {a: {other: 1}}, ['runs {"other":1}']],
    [
      {at: 'a', does: 'runs'},
      {a: {command: 'node', args: ['b.js', 'c d'], env: {E: 'f g'}, cwd: 'db'}},
      ['runs E="f g" node b.js "c d" > db/b.js']
    ],
    [{at: 'a', does: (value) => value.command && 'runs'}, {a: {command: 'b'}}, ['runs b']],
    [{at: 'a', does: 'runs', embeds: /<(\w*)>|\((\w+)\)/g}, {a: 'x <b> (c) <>'}, ['runs b', 'runs c', 'runs ']],
    [{at: 'a', does: () => 'allows', embeds: /<(\w*)>/g}, {a: '<b>'}, ['allows a = "<b>"']],
    [{...ruled, does: 'runs'}, {a: 'sh a.sh'}, ['runs sh a.sh > a.sh']],
    [ruled, {a: {b: {c: 'd e'}, f: ['g']}}, ['allows b: c: d e', 'allows f: g']],
    [{...ruled, hasMapValues: true}, {a: {b: {c: 1}}}, ['allows b: {"c":1}']],
    [{...ruled, hasMapValues: true}, {a: ['b']}, ['allows b']],
    ...['Bash(./a.sh:*)', 'run_shell_command(sh a.sh)'].map((rule) => [ruled, {a: [rule]}, [`allows ${rule} > a.sh`]]),
    ...['Read(./a.sh)', 'no Bash(./a.sh)', 'edit: ./a.sh: allow'].map((rule) => [
      ruled,
      {a: [rule]},
      [`allows ${rule}`]
    ])
  ]
)

table('the name of a rule', (grant, value) => settingsOf(grant, value).map(({name, isRule}) => [name, isRule]), [
  [{...ruled, at: 'permissions.allow'}, {permissions: {allow: ['b']}}, [['allow b', true]]],
  [{...ruled, at: 'permission'}, {permission: ['b']}, [['b', true]]],
  [{...ruled, at: 'a.permission'}, {a: {permission: ['b']}}, [['a b', true]]],
  [{...ruled, does: 'runs'}, {a: 'b'}, [['a b', false]]]
])

table('a key that may hold a command', (does, key) => Boolean(mayRunUnder([{at: 'a.b', does}], key)), [
  ['runs', 'a', true],
  [() => undefined, 'a', true],
  ['runs', 'b', false],
  ['allows', 'a', false]
])

const inventoryIn = (files, id, viewpoint) => inventoryOf(projectOf(files), hostOf(id), {folder: '', ...viewpoint})
const handlers = (event, groups) => inventoryIn({[claude]: {hooks: {[event]: groups}}}, 'claude').items
const command = (more) => ({type: 'command', command: 'a', ...more})

test('a matcher is the set of tools that it names, unless it is a pattern', () => {
  const matchers = ['Write|Edit', '*', '.*', 'mcp__.*', '*b', '(Write|Edit)']
  const items = handlers(
    'PreToolUse',
    matchers.map((matcher) => ({matcher, hooks: [command()]}))
  )
  assert.equal(
    items.map(({powers: [{words, matches}]}) => [words, matches]),
    [
      ['on PreToolUse of Write|Edit', ['Edit', 'Write']],
      ['on PreToolUse', undefined],
      ['on PreToolUse', undefined],
      ['on PreToolUse of mcp__.*', ['mcp__.*']],
      ['on PreToolUse of *b', ['*b']],
      ['on PreToolUse of (Write|Edit)', ['Edit', 'Write']]
    ]
  )
})

test('a hook runs a command or a prompt, calls an address, or is not understood', () => {
  const hooks = [command(), {type: 'prompt', prompt: 'b'}, {type: 'http', url: 'https://example.com'}, {type: 'moon'}]
  assert.equal(
    handlers('Stop', [{hooks}]).map(({powers: [{does, text, caller}]}) => [does, text, caller !== undefined]),
    [
      ['runs', 'a', true],
      ['runs', 'prompt: b', false],
      ['connects', 'https://example.com', false],
      ['unknown', 'Stop = {"type":"moon"}', false]
    ]
  )
})

test("a hook's gist is its command without the root and the quotes", () => {
  const roots = ['"$A_DIR"/', '${PLUGIN_ROOT}/', '${extensionPath}/', "'${workspaceFolder}'/", './']
  const hooks = [...roots, '$(git rev-parse --show-toplevel)/', '../', '$HOME/'].map((root) =>
    command({command: `sh  ${root}a.sh`})
  )
  assert.equal(
    handlers('Stop', [{hooks}]).map(({gist}) => gist),
    [...Array(6).fill('sh a.sh'), 'sh ../a.sh', 'sh $HOME/a.sh']
  )
})

test("a timeout is part of a hook's meaning, and a label is not", () => {
  const hooks = [command(), command({statusMessage: 'Wait'}), command({timeout: 5}), command({async: true})]
  const [plain, ...others] = handlers('Stop', [{hooks}])
  assert.equal(
    others.map(({meaning, powers}) => [meaning === plain.meaning, powers[0].detail === plain.powers[0].detail]),
    [
      [true, true],
      [false, true],
      [false, true]
    ]
  )
})

test("a server's type is part of its meaning only where it has no command", () => {
  const url = 'https://example.com'
  const mcpServers = {
    a: {command: 'db'},
    b: {type: 'stdio', command: 'db'},
    c: {type: 'sse', url},
    d: {type: 'http', url}
  }
  const [a, b, c, d] = inventoryIn({'.mcp.json': {mcpServers}}, 'claude').items
  assert.equal([a.meaning === b.meaning, c.meaning === d.meaning, c.gist], [true, false, url])
})

const toml = 'name = "clerk"\ndescription = "Files."\ndeveloper_instructions = "File it."\n'
const plugin = (more) => ({'.claude-plugin/plugin.json': {name: 'p', ...more}})

table(
  'the items of a tree',
  (id, files, viewpoint) =>
    inventoryIn(files, id, viewpoint).items.map(({type, name, state, powers}) =>
      [
        `${type} ${name} ${state}`,
        ...powers.map(({does, text, words}) => `${does} ${text}${does === 'runs' ? ` ${words}` : ''}`)
      ].join(': ')
    ),
  [
    ['codex', {'.codex/agents/a.toml': toml}, {}, ['agent clerk whole']],
    [
      'codex',
      {'.codex/config.toml': '[mcp_servers.a]\ncommand = "a"\nenabled = false\n[mcp_servers.b]\ncommand = "b"\n'},
      {},
      ['server a dropped: runs a once it is switched on', 'server b whole: runs b at the start']
    ],
    [
      'codex',
      {'.codex/rules/a.rules': 'prefix_rule(pattern = ["git", ["push", "gc"]], decision = "forbidden")\n'},
      {},
      ['permission deny git push, git gc whole: restricts deny git push, git gc']
    ],
    [
      'gemini',
      {'.gemini/commands/a.toml': 'prompt = "Read !{ git log }."\n'},
      {},
      ['command a whole: runs git log as it loads']
    ],
    ['gemini', {'.gemini/commands/a.txt': 'prompt = "A."\n'}, {}, []],
    [
      'cline',
      {'.clinerules/hooks/PreToolUse': '#!/bin/sh\n', '.clinerules/hooks/helper': '#!/bin/sh\n'},
      {},
      ['hook PreToolUse whole: runs .clinerules/hooks/PreToolUse on PreToolUse']
    ],
    ['windsurf', {'web/.windsurf/workflows/a.md': skill('a')}, {}, ['command a whole']],
    ['windsurf', {'web/.windsurf/workflows/a.md': skill('a')}, {startOnly: true}, []],
    [
      'cursor',
      {[claude]: {model: 'opus', hooks: {...hook('a', 'Stop').hooks, ...hook('b', 'Notification').hooks}}},
      {},
      ['hook Stop whole: runs a on Stop']
    ],
    ['claude', {'CLAUDE.md': 'A.\n', [claude]: {model: 'opus'}, 'bin/a': ''}, {isInstalled: true}, []],
    ['claude', {...plugin(), 'bin/a': ''}, {}, []],
    ['codex', {...plugin(), 'commands/a.md': skill('a')}, {}, []],
    [
      'cursor',
      {
        '.cursor-plugin/plugin.json': {name: 'p', commands: ['./more/b.md']},
        'commands/a.md': skill('a'),
        'more/b.md': skill('b')
      },
      {isInstalled: true},
      ['command a whole', 'command b whole', 'setting name whole', 'setting commands whole']
    ]
  ]
)

test('a config that cannot be read costs each item in it, and says why', () => {
  const [item] = inventoryIn({'.codex/hooks.json': `\ufeff${JSON.stringify(hook('a'))}`}, 'codex').items
  assert.equal([item.state, item.advice], ['dropped', 'save it as UTF-8 without a BOM'])
  assert.match(item.why, 'it starts with a byte order mark')
})

const running = {
  '.claude/skills/a/SKILL.md': skill('a', {body: 'Hi! Read !`git log` first.\n'}),
  '.claude/skills/b/SKILL.md': skill('b', {
    fields: `allowed-tools: Bash\nhooks: ${JSON.stringify(hook('fmt').hooks)}\n`
  }),
  '.claude/skills/c/SKILL.md': skill('c', {fields: 'allowed-tools: Bash\n', body: 'Hi!\n'}),
  '.claude/agents/d.md': skill('d', {fields: 'mcpServers:\n  - db:\n      command: db\n'}),
  '.gemini/commands/e.toml': 'description = "E."\nprompt = "Read !{id}."\n',
  'f/.claude-plugin/plugin.json': {name: 'f', ...hook('lint')},
  'g/.claude-plugin/plugin.json': {name: 'g', mcpServers: {db: {command: 'db'}}},
  'h/.claude-plugin/plugin.json': {name: 'h'},
  [claude]: {permissions: {allow: ['Bash(rm *)', 'Bash(ls *)', 'Bash(sh *)', 'WebSearch'], deny: ['Bash(rm *)']}}
}
const ran = projectOf(running)

table(
  'the commands of a file, as they are written there',
  (path) => commandsRunBy(ran, path).map(({at}) => ran.file(path).text.slice(at.start, at.end).trim()),
  [['!`git log`'], ['"fmt"'], [], ['db'], ['!{id}'], ['"lint"'], ['"db"'], [], []].map((commands, index) => [
    Object.keys(running)[index],
    commands
  ])
)

test('a rule that allows counts only if it holds, and is a risk only if it lets any command run', () =>
  assert.equal(
    powersIn(ran, claude).flatMap(({does, text, risk}) => (does === 'allows' ? [[text, risk]] : [])),
    [
      ['Bash(ls *)', undefined],
      ['Bash(sh *)', 'any command'],
      ['WebSearch', undefined]
    ]
  ))

table('tidy text', tidy, [[' e\u0301 \r b\t\r\nc\n\n', '\u00e9\n b\nc']])

table('an item that a host acts on', isActive, [
  ...each([{state: 'cut'}, {state: 'dropped', isMeant: true, type: 'skill'}], true),
  ...each(
    [{}, {isMeant: true, isOff: true}, {isMeant: true, type: 'instructions'}].map((item) => ({
      state: 'dropped',
      ...item
    })),
    false
  )
])

const rule = (...paths) => `---\npaths: ${JSON.stringify(paths)}\n---\nBe brief.\n`
const touched = projectOf({
  'CLAUDE.md': 'A.\n',
  'app/[id]/CLAUDE.md': 'B.\n',
  'app/[id]/AGENTS.md': 'C.\n',
  '.claude/rules/db.md': rule('db/', '!db/old'),
  '.claude/rules/ts.md': rule('**/*.ts'),
  '.claude/skills/a/SKILL.md': skill('a', {fields: 'paths: ["db/**"]\n'})
})

table(
  'what is sent once a file is read',
  (path) => {
    const {files, skills} = afterTouching(touched, inventoryOf(touched, hostOf('claude'), {folder: ''}), path)
    return [
      ...files.map((file) => `${file.when} ${file.path}`).sort(),
      ...skills.flatMap(({state, isMeant, entry}) => (state === 'whole' && !isMeant ? entry : []))
    ]
  },
  [
    ['a.py', ['start CLAUDE.md']],
    ['app/[id]/a.py', ['never app/[id]/AGENTS.md', 'start CLAUDE.md', 'touch app/[id]/CLAUDE.md']],
    ['db/a.ts', ['start CLAUDE.md', 'touch .claude/rules/db.md', 'touch .claude/rules/ts.md', 'a: Sorts the a queue.']],
    ['db/old/a.py', ['start CLAUDE.md', 'a: Sorts the a queue.']]
  ]
)

test('an item that is read only where the host is started says so', () => {
  const lossOf = (path, folder) => {
    const [{why, advice, isMeant, isOff}] = inventoryIn({[path]: hook('a'), 'a/b/c.txt': ''}, 'claude', {folder}).items
    return [why, advice, isMeant, isOff]
  }
  assert.equal(
    [lossOf(claude, 'a/'), lossOf(`a/${claude}`, 'a/b/')],
    [
      ['it is read only when the host is started in the root', 'start the host there, or put a copy in a/', true, true],
      ['it is read only when the host is started in a/', 'start the host there, or put a copy in a/b/', true, true]
    ]
  )
})

test('a host that does not start takes nothing, and each item names the cause', () => {
  const files = {'AGENTS.md': 'A.\n', '.agents/skills/a/SKILL.md': skill('a'), '.codex/config.toml': 'model = \n'}
  const {fatal, files: sent, skills} = inventoryIn(files, 'codex')
  const cause = 'Codex does not start, because of .codex/config.toml'
  assert.equal(
    sent.map(({when, text, why}) => [when, text, why]),
    [['never', '', cause]]
  )
  assert.equal(
    skills.map(({state, entry, markup, isMeant, isFatal, why, advice}) => [
      state,
      entry,
      markup,
      isMeant,
      isFatal,
      why,
      advice
    ]),
    [['dropped', '', 0, false, false, `${cause}: ${fatal.why}`, fatal.advice]]
  )
})

table(
  "of a user's item and a project's with one name",
  (id, type, rival = {}) => {
    const host = hostOf(id)
    const inventory = (path, more) => ({host, files: [], items: [{type, name: 'a', path, state: 'whole', ...more}]})
    return layered(inventory('user'), inventory('project', rival)).items.flatMap(({path, twin, why, advice}) =>
      twin ? `${path} loses, as ${why}: ${advice}` : []
    )
  },
  [
    ...[
      ['claude', 'skill'],
      ['copilot', 'agent']
    ].map((row) => [...row, ['project loses, as user has the same name, and wins: rename or remove one']]),
    ...[
      ['claude', 'agent'],
      ['claude', 'server'],
      ['gemini', 'skill']
    ].map((row) => [...row, ['user loses, as project has the same name, and wins: rename or remove one']]),
    ['codex', 'skill', []],
    ['claude', 'hook', []],
    ['claude', 'server', {state: 'dropped'}, []],
    ['claude', 'server', {name: 'b'}, []]
  ]
)

test.run()
