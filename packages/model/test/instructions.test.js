// Which instruction files a host loads, when, and with what text.

import {test} from 'uvu'
import {
  driftBetween,
  foldersBelow,
  globsIn,
  holdsText,
  importsIn,
  isIncludePath,
  isPointedToFromAbove,
  linesOf,
  loadInstructions,
  objectionsToChain,
  pointsTo,
  readRule,
  scopedRulesOf
} from '../src/index.ts'
import {each, hostOf, projectOf, table, tableLike} from './tables.js'

const text = 'Text.\n'
const load = (id, files, start) => loadInstructions(projectOf(files), hostOf(id), {folder: '', ...start})
const start = (path, more) => ({path, when: 'start', ...more})
const touch = (path, ...globs) => ({path, when: 'touch', globs})
const never = (path, why, cause) => ({path, when: 'never', text: '', why, cause})
const scoped = (glob, body = text) => `---\npaths: ${glob}\n---\n${body}`
const claude = (files, from) => load('claude', files, from)

table('the folders below that may hold instructions', (files, named) => foldersBelow(projectOf(files), '', named), [
  [{'api/AGENTS.md': text, 'api/a.ts': '', 'src/a.ts': ''}, ['api/']],
  [{'web/.claude/CLAUDE.md': text, '.claude/CLAUDE.md': text}, ['web/']],
  [{'web/.agents/AGENTS.md': text}, ['web/', 'web/.agents/']],
  [{'api/AGENTS.md': text, old: {link: 'api'}}, ['api/']],
  [{'api/NOTES.md': text}, ['NOTES.md'], ['api/']]
])

const naming = {'.gemini/settings.json': {context: {fileName: 'NOTES.md'}}, 'api/NOTES.md': text}

tableLike('a nested file waits until its folder is touched', load, [
  ['claude', {'api/.claude/CLAUDE.md': text}, [touch('api/.claude/CLAUDE.md', 'api/**')]],
  ['claude', {'api/.claude/rules/a.md': text}, [touch('api/.claude/rules/a.md', 'api/**')]],
  ['claude', {'api/.claude/rules/a.md': scoped('src/**')}, [touch('api/.claude/rules/a.md', 'api/src/**')]],
  ['claude', {'api/CLAUDE.md': text}, {folder: 'api/'}, [start('api/CLAUDE.md', {globs: undefined})]],
  ['claude', {'api/CLAUDE.md': text}, {startOnly: true}, []],
  ['gemini', naming, [touch('api/NOTES.md', 'api/**')]],
  ['gemini', naming, {startOnly: true}, []]
])

const chain = Object.fromEntries([1, 2, 3, 4, 5].map((step) => [`${step}.md`, `@${step + 1}.md\n`]))

tableLike(
  'an import that does not arrive has its reason',
  (text, files) => claude({'CLAUDE.md': text, ...files}).slice(1),
  [
    ['@gone.md', [never('gone.md', 'it does not exist')]],
    [
      '@../a.md @/etc/a.md',
      [never('../a.md', 'it lies outside the project'), never('/etc/a.md', 'it lies outside the project')]
    ],
    ['@~/a.md', {'~/a.md': text}, [never('~/a.md', 'it lies outside the project')]],
    ['Ask @lee or @lee.chen.', []],
    [
      '@1.md',
      chain,
      [
        ...[1, 2, 3, 4].map((hop) => start(`${hop}.md`, {hop})),
        {...never('5.md', 'it is more than 4 imports deep', 'hops'), via: '4.md'}
      ]
    ],
    ['@a.md @b.md', {'a.md': '@b.md', 'b.md': text}, [start('a.md'), start('b.md', {via: 'a.md'})]],
    ['@a.md @b.md', {'a.md': text, 'b.md': '@a.md'}, [start('a.md'), start('b.md')]],
    [
      '@a.md',
      {'a.md': '@b.md @c.md', 'b.md': text, 'c.md': '@CLAUDE.md'},
      [start('a.md'), start('b.md'), start('c.md'), {path: 'CLAUDE.md', cause: 'circle'}]
    ],
    ['@my\\ notes.md#usage', {'my notes.md': text}, [start('my notes.md')]]
  ]
)

tableLike(
  'Gemini CLI takes punctuation for part of the path',
  (text) => load('gemini', {'GEMINI.md': text, 'a.md': ''}).slice(1),
  [['See @a.md?!', [never('a.md?!', 'the punctuation after it is read as part of the path')]]]
)

const outside = 'it lies outside the folder where the host was started'

tableLike('started in a subfolder, Claude Code follows no import that leaves it, nor what that one imports', claude, [
  [
    {'api/CLAUDE.md': '@../a.md', 'a.md': '@api/b.md', 'api/b.md': text},
    {folder: 'api/'},
    [start('api/CLAUDE.md'), never('a.md', outside), never('api/b.md', outside)]
  ]
])

tableLike('a file that is reached in several ways is listed once, by the soonest', claude, [
  [
    {'api/CLAUDE.md': '@../a.md', 'web/CLAUDE.md': '@../a.md', 'a.md': text},
    [touch('api/CLAUDE.md', 'api/**'), touch('a.md', 'api/**', 'web/**'), touch('web/CLAUDE.md', 'web/**')]
  ],
  [
    {'CLAUDE.md': text, 'AGENTS.md': text, 'api/CLAUDE.md': '@../AGENTS.md'},
    [start('CLAUDE.md'), touch('api/CLAUDE.md', 'api/**'), touch('AGENTS.md', 'api/**')]
  ],
  [
    {'CLAUDE.md': '@api/CLAUDE.md', 'api/CLAUDE.md': '@a.md', 'api/a.md': text},
    [start('CLAUDE.md'), start('api/CLAUDE.md'), start('api/a.md')]
  ],
  [{'CLAUDE.md': text, 'CLAUDE.local.md': {link: 'CLAUDE.md'}}, [start('CLAUDE.md')]]
])

tableLike('what a rule file of Claude Code imports does not wait for its globs', claude, [
  [
    {'.claude/rules/a.md': scoped('src/**', '@../../b.md'), 'b.md': text},
    [touch('.claude/rules/a.md', 'src/**'), start('b.md')]
  ],
  [
    {'api/.claude/rules/a.md': scoped('src/**', '@../../b.md'), 'api/b.md': text},
    [touch('api/.claude/rules/a.md', 'api/src/**'), touch('api/b.md', 'api/**')]
  ]
])

const copilot = (files) => load('copilot', files)

tableLike('Copilot drops a copy of a file that it has found at the start', copilot, [
  [
    {'AGENTS.md': text, 'CLAUDE.md': text},
    [start('AGENTS.md'), never('CLAUDE.md', 'it is a copy of AGENTS.md', 'copy')]
  ],
  [{'AGENTS.md': text, 'CLAUDE.md': 'Other.\n'}, [start('AGENTS.md'), start('CLAUDE.md')]],
  [{'AGENTS.md': text, 'api/AGENTS.md': text}, [start('AGENTS.md'), touch('api/AGENTS.md', 'api/**')]],
  [{'AGENTS.md': '@a.md', 'a.md': text, 'CLAUDE.md': text}, [start('AGENTS.md'), start('a.md'), start('CLAUDE.md')]],
  [{'AGENTS.md': text, 'CLAUDE.md': {link: 'AGENTS.md'}}, [start('AGENTS.md')]]
])

table(
  'Copilot repeats a file only if one that it sends at the start, and in which it follows imports, imports it',
  (files) => copilot({'AGENTS.md': text, ...files}).flatMap(({path, times}) => (times === 2 ? path : [])),
  [
    [{'CLAUDE.md': '@AGENTS.md'}, ['AGENTS.md']],
    [{'GEMINI.md': '@AGENTS.md'}, []],
    [{'api/CLAUDE.md': '@../AGENTS.md'}, []],
    [{'AGENTS.md': '@AGENTS.md'}, []]
  ]
)

tableLike('what a folder of rule files holds that is not loaded', load, [
  ['claude', {'.claude/rules/a.txt': text, '.claude/rules/b.md/c.txt': text}, []],
  ['claude', {'.claude/rules/a.mdc': text}, [never('.claude/rules/a.mdc', 'it does not end in .md')]],
  ['cline', {'.clinerules/a.md': text, '.clinerules/workflows/b.md': text}, [start('.clinerules/a.md')]],
  [
    'antigravity',
    {'.agents/rules/old/a.md': '---\ntrigger: always_on\n---\n'},
    [never('.agents/rules/old/a.md', 'it lies in a subfolder of .agents/rules/')]
  ],
  [
    'antigravity',
    {'.agents/rules/old/a.md': '---\ntrigger: always_on\n---\n', '.agents/rules.json': {}},
    [start('.agents/rules/old/a.md')]
  ]
])

tableLike('a file that cannot be read is not sent', (link) => claude({'CLAUDE.md': {link}}, {seesIgnored: true}), [
  ['gone.md', [{when: 'never', why: 'it cannot be read (it is a dangling or looping link)'}]]
])

tableLike('Antigravity cuts each file at its limit', (bytes) => load('antigravity', {'AGENTS.md': 'a'.repeat(bytes)}), [
  [24000, [{cutFrom: undefined}]],
  [24001, [{cutFrom: 24001, why: 'it takes only 24,000 bytes of a file'}]]
])

table(
  'Claude Code takes out the comments that stand by themselves',
  (id, text) => load(id, {'AGENTS.md': text})[0].text,
  [
    ['claude', 'A\r\n\r\n<!-- b c\r\nd -->\r\n\r\nE\r\n', 'A\n\n\n\nE\n'],
    ...['A <!-- b -->\n', '<!-- b --> A\n', '<p><!-- b -->\n', '```\n<!-- b -->\n```\n'].map((kept) => [
      'claude',
      kept,
      kept
    ]),
    ['codex', '<!-- b -->\n', '<!-- b -->\n']
  ]
)

table(
  'what Copilot takes for an import',
  (text) =>
    importsIn(projectOf({a: text}).file('a'), hostOf('copilot').instructions.imports).map(({written}) => written),
  [
    ['@a.md, @... (@b)', ['a.md', 'b']],
    ['<!-- @a.md -->\n\n<p> @b.md </p>\n', ['b.md']]
  ]
)

table('which imports are plainly meant as paths', isIncludePath, [
  ...each(
    ['./a', '../a', '$HOME/a', '${HOME}/a', 'a.md#usage', 'a.json', 'a.yaml', 'a.yml', 'a.toml', 'a.txt', 'src/a.ts'],
    true
  ),
  ...each(['lee', 'lee.chen', 'types/node', 'a./b', 'a$HOME/b', 'a/b.c/d'], false)
])

table(
  'the hosts that read a rule file: the owner, and others once they are in use',
  (path, others) =>
    scopedRulesOf(projectOf({[path]: text, ...others}), path).map(({reader}) => [reader.host.id, reader.judges]),
  [
    ['.github/instructions/a.instructions.md', [['copilot', true]]],
    [
      '.github/instructions/a.instructions.md',
      {'.vscode/mcp.json': {}},
      [
        ['copilot', true],
        ['vscode', true]
      ]
    ],
    ['.clinerules/hooks/a.md', []]
  ]
)

function ruleOf(id, fields) {
  const file = projectOf({'a.md': `---\n${fields}\n---\n`}).file('a.md')
  const {root, attachment, globs, brokenAt} = readRule(file, hostOf(id).rules[0])
  const marked = root.children.map(({at}) => file.slice(at))
  return {
    value: root.value,
    marked,
    when: attachment.when,
    globs: globs.map(({text}) => text),
    isBroken: brokenAt !== undefined
  }
}

tableLike('frontmatter that is no YAML is read line by line', (fields) => ruleOf('cursor', `z: a: b\n${fields}`), [
  ['a: "b c"  \nd: [e, f]', {value: {a: 'b c', d: 'e, f'}, marked: ['a: b', '"b c"', '[e, f]'], isBroken: false}],
  ['a: say "b"\nc: "d" e\nf: g [h]\ni: [j] k', {value: {a: 'say "b"', c: '"d" e', f: 'g [h]', i: '[j] k'}}],
  ['a: true\nb: false\nc:', {value: {a: true, b: false, c: null}}],
  ['a: b\nc:\n  - d\n  - e', {value: {a: 'b', c: ['d', 'e']}}]
])

tableLike(
  'Claude Code loads a rule file always if its YAML is broken by more than a bare glob',
  (fields) => ruleOf('claude', fields),
  [
    ...each(['paths: *.py', 'paths:   *.py', 'paths:\n  - *.py', 'paths:\n- *.py'], {
      when: 'touch',
      globs: ['*.py'],
      isBroken: false
    }),
    ['paths: [a, *.py]', {globs: ['a', '*.py'], isBroken: false}],
    ['paths: src/**\na: b: c', {globs: [], isBroken: true}]
  ]
)

table(
  'the globs in a value, each with the column where it starts',
  (value) => {
    const file = projectOf({'a.yaml': `g: ${value}\n`}).file('a.yaml')
    return globsIn(file, file.field('g')).map(({text, at}) => `${text} ${at.start}`)
  },
  [
    ['a, b/{c,{dd,e}}, , f', ['a 3', 'b/{c,{dd,e}} 6', 'f 22']],
    [`x/a, 'b', a, it's`, ['x/a 3', 'b 9', 'a 13', "it's 16"]],
    ...each(['""', '[{a: b}]'], [])
  ]
)

table('the lines that a text says, without its title, its comments and its layout', linesOf, [
  ['<!-- Made by a tool -->\n\n<!-- Do not edit --># The title\n\nOne  two\n<!-- a b -->\n', ['One two']],
  ['One\n# Two\n', ['One', '# Two']],
  ['One <!-- a -->\n<!-- b --> Two\n', ['One <!-- a -->', '<!-- b --> Two']]
])

table('whether one text holds all that another says', holdsText, [
  ['# Ours\nTwo\nOne\n', '# Theirs\nOne\nTwo\n', true],
  ['One\n', 'One\nTwo\n', false],
  ['# Title', '# Title\n', true],
  ['One\n', '# Title\n', false]
])

table(
  'whether a file sends its reader to AGENTS.md',
  (text) => {
    const project = projectOf({'CLAUDE.md': text})
    return pointsTo(project, project.file('CLAUDE.md'), 'AGENTS.md')
  },
  [
    ...each(
      ['Read AGENTS.md.\n', 'Read ./AGENTS.md.\n', 'Step # 1 is AGENTS.md\n', '<!-- a -->AGENTS.md<!-- b -->'],
      true
    ),
    // The bare name is what git makes of a link where it cannot create one.
    ...each(['AGENTS.md\n', '# Was AGENTS.md\n', '<!-- From\nAGENTS.md -->\n', 'Read api/AGENTS.md.\n'], false)
  ]
)

table(
  'whether a nested file is pointed to from above',
  (files) => isPointedToFromAbove(projectOf({'a/b/AGENTS.md': 'This is AGENTS.md.\n', ...files}), 'a/b/AGENTS.md'),
  [
    [{'AGENTS.md': 'See a/b/AGENTS.md.\n'}, true],
    [{'AGENTS.md': text}, false]
  ]
)

const empty = projectOf({})
const [tests, slow] = ['Run the unit tests', 'Run the slow tests']

table(
  'two texts have drifted if they share half their lines, and a line of one shares half its words with the other',
  (left, right) => driftBetween(empty, left.join('\n'), right.join('\n')),
  [
    [['Same', tests], ['Same', slow], {ours: tests, theirs: slow}],
    [['Same', tests], ['Same', 'a', 'b', 'Run the whole build'], {ours: tests, theirs: 'Run the whole build'}],
    [['Same', tests], ['Same', tests], undefined],
    [['Same', 'a', tests], ['Same', 'b', slow], undefined],
    [['Same', tests], ['Same', 'Run the whole build first'], undefined],
    [['Same', 'Run tests'], ['Same', 'Run lint'], undefined],
    [['Same', 'You are Claude Code here'], ['Same', 'You are CODEX here'], undefined],
    [['Same', 'Keep this AGENTS.md short'], ['Same', 'Keep this file short'], undefined]
  ]
)

const bytes = (count) => 'a'.repeat(count)

tableLike(
  'Codex limits the bytes of all the files on the way, and one cause is one finding',
  (path, sizes, named = ['codex']) => {
    const files = Object.entries(sizes).map(([name, size]) => [name, typeof size === 'number' ? bytes(size) : size])
    const project = projectOf(Object.fromEntries(files), named.length > 0 ? named : undefined)
    return objectionsToChain(project, project.file(path))
  },
  [
    ['AGENTS.md', {'AGENTS.md': 32768}, []],
    [
      'AGENTS.md',
      {'AGENTS.md': 32769},
      [
        {
          id: 'chain-too-large',
          problem: '32769 bytes, limit 32768',
          advice: 'shorten it, or raise project_doc_max_bytes in .codex/config.toml',
          about: 'chain bytes',
          isPedantic: false,
          outcome: {effect: 'cut', basis: 'observed'}
        }
      ]
    ],
    ['AGENTS.md', {'AGENTS.md': 40000, 'AGENTS.override.md': 1}, []],
    [
      'a/b/AGENTS.md',
      {'AGENTS.md': 32000, 'a/AGENTS.md': 700, 'a/b/AGENTS.md': 100},
      [{problem: '32800 bytes, limit 32768, with a/AGENTS.md, AGENTS.md', isPedantic: false}]
    ],
    ['a/AGENTS.md', {'AGENTS.md': 40000, 'a/AGENTS.md': 1}, [{isPedantic: true}]],
    ['a/AGENTS.md', {'AGENTS.md': 'See a/AGENTS.md.\n', 'a/AGENTS.md': 40000}, [{isPedantic: true}]],
    // A team that does not use Codex hears of it only if it loses more than a few closing lines.
    ['AGENTS.md', {'AGENTS.md': 33000, 'CLAUDE.md': '@AGENTS.md'}, [], [{isPedantic: true}]],
    ['AGENTS.md', {'AGENTS.md': 34000, 'CLAUDE.md': '@AGENTS.md'}, [], [{isPedantic: false}]]
  ]
)

test.run()
