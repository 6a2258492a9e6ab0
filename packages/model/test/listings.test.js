// Which skills, agents and commands a host lists, under what name and description, and why it leaves one out.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {
  clashesOf,
  filesIfInstalled,
  filesUnder,
  leniently,
  listingsFrom,
  listingsIfInstalled,
  nestedSkills,
  objectionsTo,
  objectionsToLooseSkill,
  objectionsToSlip,
  objectionsToUnquoted,
  specName,
  startupParts,
  withinBudget
} from '../src/index.ts'
import {each, hostOf, projectOf, table, tableLike} from './tables.js'

const page = skill('a')
const withFields = (fields) => skill('a', {fields: `${fields}\n`})
const described = (description) => skill('a', {description})
const [inClaude, shared] = ['.claude/skills/a/SKILL.md', '.agents/skills/a/SKILL.md']

function listed(id, files) {
  const {skills, agents} = listingsFrom(projectOf(files, [id]), hostOf(id), '')
  return [...skills, ...agents]
}
const one = (id, path, content = page, others = {}) =>
  listed(id, {[path]: content, ...others}).find((entry) => entry.path === path)
const whole = {state: 'whole'}
const dropped = (why, advice) => ({state: 'dropped', why, entry: '', markup: 0, ...(advice && {advice})})

tableLike('how deep a host looks', one, [
  [
    'claude',
    '.claude/skills/x/a/SKILL.md',
    dropped('it lies 2 folders deep in .claude/skills/', 'move it directly under .claude/skills/')
  ],
  ['gemini', '.gemini/agents/x/a.md', dropped('it lies 1 folder deep in .gemini/agents/')],
  ['codex', '.agents/skills/x/y/.z/a/SKILL.md', dropped('it lies under a hidden folder')],
  ['codex', '.agents/skills/.a/SKILL.md', whole],
  ['opencode', '.agents/skills/.x/a/SKILL.md', whole],
  ['claude', '.claude/agents/.x/y/a.md', whole],
  [
    'copilot',
    '.agents/skills/x/a/SKILL.md',
    page,
    {'.agents/skills/x/SKILL.md': skill('x')},
    dropped('it lies inside another skill')
  ],
  ['codex', '.agents/skills/x/a/SKILL.md', page, {'.agents/skills/x/SKILL.md': skill('x')}, whole],
  ['gemini', '.gemini/agents/_a.md', undefined]
])

tableLike('a skill is a folder, except for Pi', one, [
  ['claude', '.claude/skills/a.md', dropped('a skill is a folder with a SKILL.md', 'move it into one')],
  ['pi', '.pi/skills/a.md', whole],
  ['pi', '.agents/skills/a.md', {state: 'dropped'}],
  ['claude', '.claude/skills/notes.md', 'Text.\n', undefined],
  ['claude', '.claude/skills/a/notes.md', page, {[inClaude]: page}, undefined]
])

const named = (names) => Object.fromEntries(names.map((name) => [`.cline/agents/${name}`, page]))

table('the files that may be agents', (names) => filesUnder(projectOf(named(names)), '.cline/agents/', 'agent'), [
  [['README.md', 'a.txt', 'a.mdx'], []],
  ...['a.md', 'a.yml', 'a-readme.md', 'readme.md.md'].map((name) => [[name], [`.cline/agents/${name}`]])
])

tableLike('what a host makes of the way in which a file is saved', one, [
  [
    'codex',
    shared,
    {link: '../../../a.md'},
    {'a.md': page},
    dropped('it is a link to a file', 'link its folder instead, or put a copy here')
  ],
  ['claude', inClaude, {link: '../../../a.md'}, {'a.md': page}, whole],
  ['codex', shared, `\uFEFF${page}`, dropped('starts with a byte order mark (BOM)', 'save it as UTF-8 without a BOM')],
  ['codex', shared, Buffer.from(`${page}\xe9`, 'latin1'), dropped('it is not UTF-8', 'save the file as UTF-8')],
  ['claude', inClaude, Buffer.from(`${page}\xe9`, 'latin1'), whole],
  ['claude', inClaude, {link: 'gone.md'}, dropped('it cannot be read (it is a dangling or looping link)')],
  ['qwen', shared, page.replace('---', '--- '), dropped('a `---` line of its frontmatter has spaces after it')],
  ['codex', shared, `\n${page}`, dropped('its frontmatter does not start the file, or never ends')],
  ['codex', shared, '# Title\n', dropped('no frontmatter')],
  ['cline', shared, skill('a', {body: ' \n'}), dropped('it has no text after its frontmatter')],
  ['qwen', '.qwen/agents/a.md', skill('clerk'), dropped('it has under 10 characters of text after its frontmatter')],
  ['cline', '.cline/agents/a.md', dropped('its name does not end in .yml or .yaml', 'rename it to a.yml')],
  [
    'claude',
    inClaude,
    described('"Sort" all'),
    {
      state: 'changed',
      why: 'its frontmatter is not valid YAML, so the host repairs or skips it',
      advice: 'put its values in quotes'
    }
  ]
])

const tooLong = (why) => ({objection: 'description-too-long', why: `description ${why}`})
const cutAtDashes = {objection: 'cut-at-dashes', why: '"description" holds "---", which ends the frontmatter there'}

tableLike('a description that does not arrive whole', one, [
  ['claude', inClaude, described('Closes  #12'), {state: 'cut', objection: 'cut-at-hash'}],
  ['claude', inClaude, described('"Closes" # note'), whole],
  ['claude', inClaude, withFields('model: opus # note'), whole],
  ['claude', inClaude, described("Sorts --- it's all"), {state: 'cut', ...cutAtDashes}],
  ['claude', inClaude, described('"Sorts --- all"'), {state: 'changed', ...cutAtDashes}],
  ['claude', '.claude/agents/a.md', described('"Sorts --- all"'), {state: 'dropped', ...cutAtDashes}],
  ['codex', shared, described('Sorts --- all'), whole]
])

tableLike(
  'the limit of a description',
  (id, character, count, fields = '') =>
    one(id, inClaude, skill('a', {description: `" ${character.repeat(count)}"`, fields})),
  [
    ['claude', 'a', 1536, whole],
    [
      'claude',
      'a',
      1537,
      {state: 'cut', ...tooLong('has 1537 characters, limit 1536'), entry: `a: ${'a'.repeat(1536)}`}
    ],
    ['claude', 'a', 1536, 'when_to_use: b\n', tooLong('with when_to_use has 1537 characters, limit 1536')],
    ['claude', '😀', 1000, whole],
    ['copilot', '😀', 513, tooLong('has 1026 UTF-16 units, limit 1024')]
  ]
)

const hidden = (why, more) => ({...dropped(why), isMeant: true, ...more})
const policy = (flag) => ({'.agents/skills/a/agents/openai.yaml': `policy: {allow_implicit_invocation: ${flag}}\n`})

tableLike('a skill may keep itself from the model', one, [
  ...['true', 'Yes', '1'].map((flag) => [
    'claude',
    inClaude,
    withFields(`disable-model-invocation: ${flag}`),
    hidden('disable-model-invocation keeps it from the model', {advice: 'call it by name, or remove that key'})
  ]),
  ...['false', 'not true', 'only once'].map((flag) => [
    'claude',
    inClaude,
    withFields(`disable-model-invocation: ${flag}`),
    whole
  ]),
  ['pi', shared, withFields('disable-model-invocation: yes'), whole],
  [
    'codex',
    shared,
    page,
    policy(false),
    hidden('allow_implicit_invocation in agents/openai.yaml keeps it from the model')
  ],
  ['codex', shared, page, policy(true), whole],
  [
    'claude',
    inClaude,
    withFields('paths: [db/**, 1]'),
    hidden('it is listed only once a file in its "paths" is read', {waitsFor: ['db/**', '1']})
  ],
  ['cursor', shared, withFields('globs: db/**'), hidden('it is listed only once a file in its "globs" is read')],
  ['claude', inClaude, withFields('paths:'), whole],
  // A fault comes first, since the skill could not be called by name either.
  [
    'copilot',
    shared,
    `\uFEFF---\nname: a\ndescription: [b]\ndisable-model-invocation: true\n---\n`,
    {isMeant: undefined}
  ]
])

tableLike('what the listing holds of a file', one, [
  ['claude', inClaude, {entry: 'a: Sorts the a queue.', markup: 3}],
  ['claude', inClaude, withFields('when_to_use: Daily.'), {entry: 'a: Sorts the a queue. Daily.'}],
  ['claude', inClaude, '---\nname: b\n---\n\nFirst line.\ndescription: Second.\n', {entry: 'b: First line.'}],
  ['claude', inClaude, '---\nshort-description: No\ndescription:  Sort: all\n---\nText.\n', {entry: 'a: Sort: all'}],
  ['claude', inClaude, '---\nname: a\n---\n', {entry: 'a: '}],
  ['codex', shared, {entry: 'a: ', markup: 30}],
  ['copilot', '.claude/commands/a.md', {type: 'command', markup: 90}],
  ['copilot', '.claude/agents/a.md', {type: 'agent', markup: 3}],
  ['claude', '.claude/commands/git.md/push.md', {name: 'git.md:push'}]
])

const other = '.github/skills/a/SKILL.md'

tableLike('two files of one name', listed, [
  [
    'copilot',
    {[other]: page, [shared]: page},
    [
      whole,
      {...dropped(`${other} has the same name, and only one of them is listed`, 'rename or remove one'), twin: other}
    ]
  ],
  ['copilot', {[other]: '# No frontmatter\n', [shared]: page}, [{twin: undefined}, whole]],
  ['copilot', {[other]: page, '.github/skills/b/SKILL.md': skill('b')}, [whole, whole]],
  ['copilot', {[shared]: page, '.claude/skills': {link: '../.agents/skills'}}, [whole]],
  ['codex', {[shared]: page, '.codex/skills/a/SKILL.md': page}, [whole, whole]]
])

const row = (entry) => ({name: 'ab', entry, markup: entry ? 3 : 0})

table(
  'past its budget a listing keeps only names, and one host sets room aside for all of them first',
  (budget, countsAllNames) =>
    withinBudget(['ab: cde', 'ab: cde', ''].map(row), {budget, countsAllNames}).map(({entry}) => entry),
  [
    [20, false, ['ab: cde', 'ab: cde', '']],
    [19, false, ['ab: cde', 'ab', '']],
    [10, false, ['ab: cde', 'ab', '']],
    [20, true, ['ab: cde', 'ab: cde', '']],
    [15, true, ['ab: cde', 'ab', '']],
    [14, true, ['ab', 'ab', '']]
  ]
)

function many(pathOf) {
  const names = Array.from({length: 16}, (_, index) => `s${index}`)
  return Object.fromEntries(names.map((name) => [pathOf(name), skill(name, {description: 'a'.repeat(1000)})]))
}

table(
  "Copilot's budget is for skills, and not for agents",
  (path) =>
    listed(
      'copilot',
      many((name) => path.replace('*', name))
    ).filter(({isOverBudget}) => isOverBudget).length,
  [
    ['.github/skills/*/SKILL.md', 3],
    ['.github/agents/*.md', 0]
  ]
)

const nested = 'web/.cursor/skills/a/SKILL.md'

tableLike(
  'Cursor lists the skills of a subfolder once it works there',
  (id, content) => nestedSkills(projectOf({[nested]: content, 'web/.cursor/skills/a/notes.md': ''}), hostOf(id), ''),
  [
    ['cursor', page, [hidden('it is listed only once a file in web/ is read', {path: nested, waitsFor: ['web/**']})]],
    ['cursor', withFields('disable-model-invocation: true'), [{waitsFor: undefined}]],
    ['claude', page, []]
  ]
)

const desk = (more) => ({'.claude-plugin/plugin.json': {name: 'desk', ...more}})

tableLike(
  'what Claude Code would list once a folder is installed',
  (files) => Object.values(listingsIfInstalled(projectOf(files), hostOf('claude'), '')).flat(),
  [
    [{'SKILL.md': page}, [{path: 'SKILL.md'}]],
    [
      {...desk({agents: ['./staff/a.md', './gone.md', './', {a: 1}]}), 'staff/a.md': page, 'b.md': page},
      [{path: 'staff/a.md'}]
    ],
    // The agents of a plugin need no frontmatter, as those of a project do.
    [{...desk(), 'agents/a.md': 'Text.\n'}, [whole]]
  ]
)

table('the bytes that a host sends on every turn', (id, files) => startupParts(projectOf(files), hostOf(id), ''), [
  [
    'claude',
    {'CLAUDE.md': 'é', 'web/CLAUDE.md': 'Later.', [inClaude]: described('B')},
    [
      {name: 'CLAUDE.md', bytes: 2},
      {name: 'the list of skills', bytes: 4}
    ]
  ],
  ['claude', {'.claude/rules/a.md': '---\npaths: db/**\n---\nLater.'}, []],
  [
    'copilot',
    {'AGENTS.md': 'Twice', 'CLAUDE.md': '@AGENTS.md'},
    [
      {name: 'AGENTS.md', bytes: 10},
      {name: 'CLAUDE.md', bytes: 10}
    ]
  ]
])

const topics = [
  'required',
  'types',
  'values',
  'absent',
  'stray',
  'length',
  'size',
  'bom',
  'encoding',
  'place',
  'comment'
]

function heldAgainst(id, path, content, others) {
  const project = projectOf({[path]: content, ...others}, [id])
  return objectionsTo(project, project.file(path), topics).filter(({reader}) => reader.host.id === id)
}
const outer = {'.agents/skills/x/SKILL.md': skill('x')}
const [inner, bare] = ['.agents/skills/x/a/SKILL.md', '# Title\n']

tableLike('what a host holds against a file', heldAgainst, [
  ['claude', inClaude, described('Closes #12'), [{topic: 'comment', about: 'cut description'}]],
  ['codex', shared, {link: '../../../a.md'}, {'a.md': page}, [{topic: 'place', about: 'linked file'}]],
  // It says nothing of the fields of a file that it never finds.
  ['gemini', inner, bare, outer, [{about: 'depth'}]],
  ['codex', inner, bare, outer, [{topic: 'absent'}]],
  ['gemini', 'examples/.agents/skills/a/SKILL.md', bare, [{topic: 'absent'}]],
  ['claude', '.claude/skills/x/b/SKILL.md', page, [{about: 'depth'}]],
  // With no name, the folder's name must do for one.
  ['copilot', '.agents/skills/a!/SKILL.md', '---\ndescription: B.\n---\n', [{at: undefined, about: 'pattern name'}]],
  ['copilot', '.agents/skills/a!/SKILL.md', page, []],
  ['gemini', '.gemini/agents/a.md', '---\n- name: a\n  agent_card_url: https://example.com\n---\n', []],
  ['gemini', '.gemini/agents/a.md', '---\n- name: a\n---\n', [{topic: 'required'}]],
  ['vscode', shared, skill('a:b'), [{about: 'pattern name'}]],
  ['claude', 'README.md', bare, []]
])

tableLike(
  'Windsurf limits the characters of a workflow, however its lines end',
  (count) => heldAgainst('windsurf', '.windsurf/workflows/a.md', 'a\r\n'.repeat(count)),
  [
    [6000, []],
    [6001, [{id: 'too-long', about: 'size', advice: 'split it', measure: 12002}]]
  ]
)

function repairedOf(path, text) {
  const file = leniently(projectOf({[path]: text}).file(path))
  const fields = ['a', 'c'].map((key) => file.field(key))
  return [...fields.map((field) => field?.value), file.text.slice(file.bodyStart).trim()]
}

table('a value that is no YAML is taken for text, and the rest stays as it is', repairedOf, [
  ['a.md', '---\na: Sort: all  \nc: [d]\n---\na: b: c\n', ['Sort: all', ['d'], 'a: b: c']],
  ['a.md', '---\na: Sort: all\n  of it\nc: 1\n---\n', ['Sort: all\n  of it', 1, '']],
  ['a.md', '---\n[\n---\n', [undefined, undefined, '']]
])

table(
  'a value without its quotes is read, skipped or not known of, as each host was seen to do',
  (fields) =>
    ['claude', 'copilot', 'opencode', 'cursor'].map((id) => one(id, inClaude, withFields(fields)).state).join(' '),
  [
    ['argument-hint: Sort: all', 'whole dropped whole changed'],
    ['argument-hint: <b> is: all', 'whole dropped whole changed'],
    ['argument-hint: [b] [c]', 'whole dropped dropped changed'],
    ['license: b: c\nargument-hint: [b] [c]', 'whole dropped dropped changed'],
    ['argument-hint: [b] c', 'changed changed changed changed'],
    ['argument-hint: "b" [c]', 'changed changed changed changed'],
    ['argument-hint: @b: c', 'changed changed changed changed'],
    ['license: b: c\nargument-hint: @b', 'changed changed changed changed']
  ]
)

tableLike('a file that is skipped for its quotes says so', one, [
  ['copilot', shared, described('Sort: all'), dropped('its frontmatter is not valid YAML', 'put its values in quotes')]
])

const second = '.agents/skills/b/SKILL.md'

table(
  'the hosts that list only one of two namesakes, which must both parse and lie in one folder',
  (files) => {
    const project = projectOf(files)
    const [path, ...namesakes] = Object.keys(files)
    return clashesOf(project, project.file(path), namesakes).map(({reader, twin}) => `${reader.host.id} ${twin}`)
  },
  [
    [{[shared]: page, [second]: page}, ['copilot', 'gemini', 'opencode'].map((id) => `${id} ${second}`)],
    [{[shared]: page, [inClaude]: page}, []],
    [{[shared]: page, [second]: described('b: c')}, []],
    [{[shared]: described('b: c'), [second]: page}, []],
    [{[shared]: page, '.agents/skills/a/part/SKILL.md': page}, []],
    [{'skills/a/SKILL.md': page, 'skills/b/SKILL.md': page}, []],
    [{[shared]: page, 'README.md': page}, []]
  ]
)

tableLike(
  'a skill in a single file is an error, but only a warning in a plugin while no host is named',
  (folder, others, named) => {
    const project = projectOf({[`${folder}a.md`]: page, ...others}, named)
    return objectionsToLooseSkill(project, `${folder}a.md`, `${folder}a/SKILL.md`)[0]
  },
  [
    [
      '.claude/skills/',
      {
        at: 'name',
        id: 'loose-skill',
        about: 'flat',
        advice: `move it to ${inClaude}`,
        fixFile: {path: '.claude/skills/a.md', moveTo: inClaude},
        reader: {judges: true},
        outcome: {effect: 'dropped', basis: 'observed'}
      }
    ],
    ['skills/', desk(), {reader: {judges: false}}],
    ['skills/', desk(), ['claude'], {reader: {judges: true}}],
    ['.pi/skills/', undefined]
  ]
)

const fenced = [{topic: 'types', about: 'fence', advice: 'remove them'}]
const stray = [{topic: 'stray', about: 'syntax', advice: 'put it first, between `---` lines'}]

tableLike('the topic, the about and the advice of a fault in how a file is saved', heldAgainst, [
  ['codex', shared, `\uFEFF${page}`, [{topic: 'bom', about: 'bom'}]],
  ['qwen', shared, page.replace('---', '---  '), fenced],
  ['qwen', shared, page.replace('---\n\n', '--- \n\n'), fenced],
  ['qwen', shared, skill('a', {body: '--- \n'}), []],
  ['codex', shared, `\n\n${page.replace('---', '--- ')}`, stray],
  ['codex', shared, 'Text.\n\n---\n', [{topic: 'absent'}]],
  ['qwen', '.qwen/agents/a.md', skill('clerk', {body: 'Ten chars.'}), []],
  ['qwen', '.qwen/agents/a.md', skill('clerk'), [{topic: 'types', about: 'body', advice: 'write what it is to do'}]],
  ['cline', '.cline/agents/a.md', page, [{topic: 'place', about: 'ending'}]]
])

tableLike('a fault that is usual and harmless changes the item, as its author meant', one, [
  ['claude', '.claude/commands/a.md', 'Go.\n', {state: 'changed', isMeant: true, body: 'Go.\n'}],
  ['claude', inClaude, 'Go.\n', {state: 'changed', isMeant: undefined}]
])

table(
  'the skills that come with a folder once it is installed',
  (folder, paths, others) =>
    filesIfInstalled(
      projectOf({...Object.fromEntries(paths.map((path) => [path, page])), ...others}),
      hostOf('claude'),
      'skill',
      folder
    ),
  [
    ['', ['skills/a/SKILL.md', 'src/b/SKILL.md'], ['skills/a/SKILL.md']],
    ['a/', ['a/SKILL.md', 'a/skills/b/SKILL.md', 'a/part/SKILL.md'], ['a/SKILL.md', 'a/skills/b/SKILL.md']],
    ['p/', ['p/skills/a/SKILL.md', 'p/src/b/SKILL.md'], {'p/.claude-plugin/plugin.json': {}}, ['p/skills/a/SKILL.md']],
    ['all/', ['all/a/SKILL.md', 'all/examples/b/SKILL.md'], ['all/a/SKILL.md']]
  ]
)

table("a skill's name under the Agent Skills specification", (name) => specName.pattern.test(name), [
  ...each(['a', 'mail', 'sort-mail-2', 'größe-日本'], true),
  ...each(['Mail', '-mail', 'mail-', 'a--b', 'a_b', 'a-B'], false)
])

table(
  'a key is a slip if it is near one that a host reads, and no reader takes it as it is',
  (ids, type, key, fields = '') => {
    const file = projectOf({'a.md': skill('a', {fields})}).file('a.md')
    const readers = ids.split(' ').map((id) => ({host: hostOf(id)}))
    return objectionsToSlip(file, key, type, readers).map(({reader, meant, outcome}) => [
      reader.host.id,
      meant,
      outcome.effect
    ])
  },
  [
    ['claude codex', 'skill', 'allowed_tools', [['claude', 'allowed-tools', 'ignored']]],
    ['claude', 'skill', 'argument_hint', [['claude', 'argument-hint', 'ignored']]],
    ['claude', 'agent', 'allowed-tools', [['claude', 'tools', 'ignored']]],
    ['claude', 'agent', 'allowed-tools', 'tools: Read\n', []],
    ['claude', 'skill', 'allowed-tools', []],
    ['claude', 'skill', 'mode', []],
    ['claude', 'skill', 'flavour', []]
  ]
)

tableLike(
  'the hosts that are heard on a value without its quotes',
  (heardOn) => {
    const file = projectOf({'a.md': described('Sort: all')}).file('a.md')
    return objectionsToUnquoted(
      file,
      'skill',
      ['claude', 'copilot'].map((id) => ({host: hostOf(id), heardOn}))
    )
  },
  [
    ['losses', [{reader: {host: {id: 'copilot'}}, outcome: {effect: 'dropped'}}]],
    ['nothing', []]
  ]
)

test.run()
