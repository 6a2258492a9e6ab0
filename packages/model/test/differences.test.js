// How each change is told, beyond whether it grants.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {lineDifferences} from '../src/changes/content.ts'
import {pairsOf} from '../src/changes/pairs.ts'
import {powerDifferences, surroundingsOf} from '../src/changes/powers.ts'
import {changesBetween, doubtAbout, viewpointsOf} from '../src/index.ts'
import {changesOf, claude, hook} from './comparing.js'
import {each, hostOf, projectOf, table} from './tables.js'

table('the lines that differ', (was, now) => lineDifferences(was, now).map(({added, removed}) => [added, removed]), [
  ['a\nb', 'a  \r\n\r\nb\n', []],
  ['a\nb', 'b\na', [[[], []]]],
  ['a\nb', 'ab', [[['ab'], ['a', 'b']]]],
  ['a\nb', 'a\na\nc', [[['a', 'c'], ['b']]]]
])

/** An item is written as its type, name, path, meaning and gist. */
function paired(before, after, renamed = {}) {
  const itemsOf = (lines) =>
    lines.map((line) => {
      const [type, name, path, meaning, gist] = line.split(' ')
      return {type, name, path, meaning, gist}
    })
  const [earlier, later] = [itemsOf(before), itemsOf(after)]
  const pairs = pairsOf({renamedTo: (path) => renamed[path]}, earlier, later)
  return later.map((item) => earlier.indexOf(pairs.find(({now}) => now === item).was))
}

table('which earlier item each later one was', paired, [
  [['hook a p 1 x', 'hook a q 1 x'], ['hook a q 1 x'], [1]],
  [['hook a q 2 x', 'hook a p 1 x'], ['hook a q 1 x'], [1]],
  [['hook a p 1 y', 'hook a p 2 x'], ['hook a p 3 x'], [1]],
  [['hook a q 1 x', 'hook a p 2 y'], ['hook a p 3 x'], [1]],
  [['hook a q 1 y', 'hook a q 2 x'], ['hook a p 3 x'], [1]],
  [
    ['hook a p 1 x', 'hook a p 1 x'],
    ['hook a p 1 x', 'hook a p 1 x', 'hook a p 1 x'],
    [0, 1, -1]
  ],
  [['hook a q 1 y'], ['hook a p 2 x'], [-1]],
  [['hook a p 1 x'], ['hook b p 1 x'], [-1]],
  [['skill a q 1 y'], ['skill a p 2 x'], [0]],
  [['skill a q 1 x', 'skill b p 2 y'], ['skill c p 3 x'], [1]],
  [['skill a q 1 x'], ['skill b p 2 y'], {q: 'p'}, [0]],
  [['skill a q 1 x'], ['skill b p 2 y'], [-1]],
  [['skill a q 1 x'], ['skill b p 2 x'], [0]],
  [['instructions a q 1'], ['instructions b p 1'], [0]],
  [['server a p 1 y', 'server b p 2 x'], ['server c p 3 x'], [1]],
  [['skill a p 1 x'], ['agent a p 1 x'], [-1]]
])

const power = (does, text, more) => ({does, text, setting: 'key', ...more})
const [allows, restricts, limits, runs] = ['allows', 'restricts', 'limits', 'runs'].map(
  (does) => (text, more) => power(does, text, more)
)
const mode = (level) => allows(`mode ${level}`, {level})

const empty = projectOf({})

function between(had, has, isStanding = true) {
  const [was, now] = [had, has].map((powers) => ({type: 'agent', state: 'whole', powers}))
  return powerDifferences({before: empty, after: empty}, {was, now}, surroundingsOf([was], [now]), isStanding).map(
    (one) => {
      const what = one.kind === 'power' ? `${one.was?.text ?? ''}>${one.now?.text ?? ''}` : `no ${one.setting}`
      return `${what}${one.grants ? ' grants' : ''}${one.unknown ? '?' : ''}`
    }
  )
}

table('how powers differ', between, [
  [[runs('a  b')], [runs(' a\tb', {setting: 'other'})], []],
  [[runs('a b')], [runs('ab')], ['a b>ab grants']],
  [[runs('a')], [power('connects', 'b')], ['a>b grants']],
  [[runs('a', {detail: '1'})], [runs('a', {detail: '2'})], ['a>a grants']],
  [[runs('*')], [runs('a')], ['*>a grants']],
  [[runs('a', {matches: ['A', 'B']})], [runs('a', {matches: ['A']})], ['a>a']],
  [[runs('a', {guards: true})], [], ['a> grants']],
  [[runs('a', {guards: true})], [], false, ['a>']],
  [[allows('a')], [allows('a', {setting: 'other'})], ['a>', '>a grants']],
  ...['shell', 'shell(git:*)', 'shell(git *)', 'shell(git log:*)'].map((wide) => [
    [allows(wide)],
    [allows('shell(git log)')],
    [`${wide}>`, '>shell(git log)']
  ]),
  [[allows('shell(git log)')], [allows('shell(git:*)')], ['shell(git log)>', '>shell(git:*) grants']],
  [[restricts('a.dev')], [restricts('*.dev')], ['a.dev>', '>*.dev']],
  [[restricts('*.dev')], [restricts('a.dev')], ['*.dev> grants', '>a.dev']],
  [[], [limits('a')], ['>a']],
  [[limits('*')], [limits('a')], ['*>', '>a']],
  [[limits('a')], [limits('')], ['a>', '>']],
  [[limits('a')], [limits('b')], ['a>', '>b grants']],
  [[limits('a'), allows('b')], [], ['no key grants', 'b>']],
  [[limits('a')], [], false, ['a>']],
  [[mode(1)], [mode(2)], ['mode 1>mode 2 grants']],
  [[mode(1)], [allows('other', {level: 1})], ['mode 1>other']],
  [[mode(-1)], [], ['mode -1> grants']],
  [[mode(-1)], [], false, ['mode -1>']],
  [[], [mode(1)], false, ['>mode 1 grants']],
  [[mode(2)], [power('unknown', 'odd')], ['mode 2>odd grants?']],
  [[power('unknown', 'odd')], [], false, ['odd>']]
])

table(
  'an unknown key that is put right',
  (setting, name, value) =>
    surroundingsOf([], [{type: 'setting', name, value, powers: []}]).isPutRight({
      ...power('unknown', 'odd'),
      setting,
      value: 1
    }),
  [
    ['ui.show_line-numbers', 'general.view.showLineNumbers', 1, true],
    ['defaultModel', 'model', 1, true],
    ['modle', 'model', 1, true],
    ['modle', 'model', 2, false],
    ['modelGate', 'model', 1, false]
  ]
)

const mail = '.claude/skills/mail/SKILL.md'
const mailWith = (more) => ({[mail]: skill('mail', more)})
const db = (rest) => ({'.mcp.json': {mcpServers: {db: {command: 'db', ...rest}}}})

const wording = {
  power: ({was, now}) => `${was?.text ?? ''}>${now?.text ?? ''}`,
  value: ({key, was, now}) => `${key} ${was}>${now}`,
  lines: ({added, removed}) => `${removed}>${added}`,
  files: ({paths}) => paths,
  renamed: ({name, path}) => `${name} ${path}`,
  status: ({item}) => item.state,
  waiting: ({power}) => power.text,
  code: ({path, part = '', isGone}) => `${path}${part && ` ${part}`}${isGone ? ' gone' : ''}`,
  decision: ({change}) => change?.direction ?? 'none',
  doubt: ({doubt}) => doubt.cause
}

/** Each change as Claude Code sees it, with its differences. A `!` marks what grants. */
function told(files, edit) {
  const present = Object.entries({...files, ...edit}).filter(([, value]) => value !== null)
  const comparison = {changed: Object.keys(edit), hosts: [hostOf('claude')]}
  return changesBetween(projectOf(files), projectOf(Object.fromEntries(present)), comparison).map(
    ({change, type, name, differences}) =>
      [
        `${change} ${type} ${name}`,
        ...differences.map((one) => `${one.grants ? '!' : ''}${one.kind} ${wording[one.kind](one)}`.replace('  ', ' '))
      ].join('; ')
  )
}

const allowing = (permissions) => ({[claude]: {permissions}})

table('a change and its differences', told, [
  [{}, {'CLAUDE.md': 'A.\n'}, ['added instructions CLAUDE.md; lines >A.']],
  [{'CLAUDE.md': 'A.\n'}, {'CLAUDE.md': null}, ['removed instructions CLAUDE.md; lines A.>']],
  [{}, mailWith({body: 'A.\n'}), ['added skill mail; lines >A.']],
  [mailWith(), {[mail]: null}, ['removed skill mail']],
  [
    mailWith({description: '"A.\\nB."', fields: 'metadata: {note: "a\\nb", team: a}\n'}),
    mailWith({description: 'C.', fields: 'metadata: {note: "a\\nc", team: b}\n'}),
    ['changed skill mail; value description A.\nB.>C.; lines b>c; value metadata.team a>b']
  ],
  [
    {...mailWith(), '.claude/skills/mail/same.md': 'A.\n'},
    {'.claude/skills/mail/same.md': 'A.\r\n', '.claude/skills/mail/ref/a.md': 'A.\n', 'docs/a.md': 'A.\n'},
    ['changed skill mail; files ref/a.md']
  ],
  [
    mailWith(),
    {[mail]: skill('mail').replace('name: mail', 'name: post')},
    [`changed skill post; value name mail>post; renamed mail ${mail}`]
  ],
  [
    {'.claude/agents/a.md': skill('clerk')},
    {'.claude/agents/a.md': null, '.claude/agents/b.md': skill('clerk')},
    ['changed agent clerk; renamed clerk .claude/agents/a.md']
  ],
  [{}, {[claude]: {model: 'opus'}}, ['added setting model; value undefined>opus']],
  [{[claude]: {model: 'opus'}}, {[claude]: {}}, ['removed setting model; value opus>undefined']],
  [
    {[claude]: {env: {A: '1'}}},
    {[claude]: {env: {A: '2'}}},
    ['changed setting env.A; !power >env.A = "2"; power env.A = "1">']
  ],
  [
    db({args: ['a']}),
    db({args: ['b'], timeout: 5000}),
    ['changed server db; !power db "a">db "b"; value timeout undefined>5000']
  ],
  [db(), db({command: 'other'}), ['changed server db; !power db>other']],
  [{}, {[claude]: hook('./gone.sh')}, ['added hook PostToolUse; !waiting ./gone.sh; status dropped']],
  [
    {[claude]: hook('npm test'), 'package.json': {scripts: {test: 'a'}}},
    {'package.json': {scripts: {test: 'b'}}},
    ['changed hook PostToolUse; !code package.json test']
  ],
  [
    {[claude]: hook('sh a.sh', 'PreToolUse'), 'a.sh': '. ./b.sh\n', 'b.sh': 'exit 2\n'},
    {'b.sh': null},
    ['changed hook PreToolUse; !code b.sh gone']
  ],
  [allowing({}), allowing({allow: ['Bash(npm test)']}), ['added permission Bash(npm test); !decision looser']],
  [allowing({allow: ['Bash(npm test)']}), allowing({}), ['removed permission Bash(npm test); decision stricter']],
  [
    allowing({allow: ['Bash(npm *)', 'Bash(npm ci)']}),
    allowing({allow: ['Bash(npm *)', 'Bash(npm test)']}),
    ['removed permission Bash(npm ci); decision none', 'added permission Bash(npm test); decision none']
  ],
  [{}, {'.claude/a.cfg': '1'}, ['added setting .claude/a.cfg; !doubt unlisted']],
  [{'.claude/a.cfg': '1'}, {'.claude/a.cfg': '2'}, ['changed setting .claude/a.cfg; !doubt unlisted']],
  [{'.claude/a.cfg': '1'}, {'.claude/a.cfg': null}, ['removed setting .claude/a.cfg; !doubt unlisted']],
  [{'.claude/a.cfg': '1\n'}, {'.claude/a.cfg': '1\r\n'}, []],
  [{}, {'.codex/a.cfg': '1'}, []]
])

test('changes of equal width are in the order of their types, and then of their paths', () => {
  const files = [claude, '.claude/agents/b.md', '.claude/agents/a.md', mail, 'CLAUDE.md']
  const texts = [{model: 'opus'}, skill('a'), skill('b'), skill('mail'), 'A.\n']
  const changes = changesOf({}, Object.fromEntries(files.map((path, index) => [path, texts[index]])))
  assert.equal(
    changes.map(({path}) => path),
    files.toReversed()
  )
})

const binary = Buffer.from([0xff])
const doubts = [
  ...each(
    ['.claude/a.cfg', 'web/.claude/a.cfg', '.agents/a.cfg', 'tests/.claude/a.cfg', '.claude/NOTICE.sh'],
    'unlisted'
  ),
  ...each(['.CLAUDE/a.md', 'web/.MCP.json', '.claude/skills/a/Skill.md'], 'case'),
  ...each(['.claude/agents/a.md', '.codex/config.toml', '.opencode/plugins/a.js'], 'unreadable'),
  ...each(
    ['test/a', '__tests__/a', 'eval/a', 'fixtures/a', 'a_test.go', 'a-spec.rb', 'test-a.sh', 'a.txt', 'a.svg', 'a.pdf']
      .concat('.gitignore', '.gitattributes', '.keep', '.DS_Store', 'LICENCE', 'NOTICE', 'CODEOWNERS')
      .concat('skills/mail/a.cfg')
      .map((name) => `.claude/${name}`),
    undefined
  ),
  ...each(['src/a.cfg', 'a.claude/a.cfg', 'docs/skill.md', 'CLAUDE.md', 'web/Notes.MCP.json'], undefined)
]
const doubted = projectOf({...Object.fromEntries(doubts.map(([path]) => [path, binary])), ...mailWith()})

table('a file that is not understood', (path) => doubtAbout(doubted, path)?.cause, [
  ...doubts,
  ...each(['.claude/gone.cfg', '.claude/skills/', mail], undefined)
])

const places = projectOf({
  [claude]: {},
  [`web/${claude}`]: hook('sh ../tools/a.sh'),
  'api/.mcp.json': {},
  'api/.claude/agents/a.md': skill('a'),
  'p/.claude-plugin/plugin.json': {name: 'p'},
  'p/agents/a.md': skill('a', {fields: `hooks: ${JSON.stringify(hook('sh ../tools/b.sh').hooks)}\n`}),
  'loose/SKILL.md': skill('loose'),
  'tools/a.sh': '',
  'tools/b.sh': '',
  'tools/c.sh': '',
  ...mailWith()
})

table(
  'the places that a change can reach',
  (path) =>
    viewpointsOf({before: places, after: places, changed: [path]}).map(
      ({folder, isInstalled, startOnly}) =>
        `${folder || '.'} ${isInstalled ? 'installed' : startOnly ? 'start' : 'all'}`
    ),
  [
    ...each([claude, 'tools/c.sh'], ['. start']),
    [mail, ['. all']],
    ['loose/a.py', ['. start', 'loose/ installed']],
    ['p/.claude-plugin/plugin.json', ['. start', 'p/ installed', 'p/ start']],
    ['api/.mcp.json', ['. start', 'api/ start']],
    ['api/.claude/agents/a.md', ['. all', 'api/ start']],
    ['tools/a.sh', ['. start', 'web/ start']],
    ['tools/b.sh', ['. start', 'p/ installed']]
  ]
)

test('a change has the hosts and the description of its item', () => {
  const edit = {...mailWith({body: '!`sh a.sh`\n'}), 'a.sh': ''}
  const [{hosts, description, unknown}] = changesOf({[claude]: {}}, edit)
  assert.equal([hosts.map(({id}) => id), description, unknown], [['claude'], 'Sorts the mail queue.', false])
})

test('two new hooks on one event are two changes', () => {
  const groups = ['a', 'a', 'b'].flatMap((command) => hook(command).hooks.PostToolUse)
  assert.is(changesOf({[claude]: {}}, {[claude]: {hooks: {PostToolUse: groups}}}).length, 3)
})

test('a file that a host reads only in a project that uses it is told for that host only then', () => {
  const [before, after] = [projectOf({}), projectOf(db())]
  const isToldForQwen = (used) =>
    changesBetween(before, after, {changed: ['.mcp.json'], used}).some(({hosts}) => hosts.includes(hostOf('qwen')))
  assert.not(isToldForQwen([]))
  assert.ok(changesOf({'QWEN.md': 'A.\n'}, db())[0].hosts.includes(hostOf('qwen')))
})

test.run()
