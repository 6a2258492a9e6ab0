// When a host attaches a rule file, and which files it never finds.

import {test} from 'uvu'
import {shipped} from '../../../test/support/trees.js'
import {strayOf} from '../src/index.ts'
import {error, saidOf, warning} from './said.js'
import {each, projectOf, table, tableLike} from './tables.js'

const rule = (fields) => `---\n${fields}\n---\n\nText.\n`
const at = (host, path) => (fields) => saidOf(host, path, rule(fields), {'src/a.ts': ''})
const unmatched = (globs, on) =>
  warning({problem: `no file matches ${globs}`, advice: 'correct the glob, or remove the rule', about: 'no match', on})
const invalid = warning({problem: 'invalid YAML', advice: 'put each value in quotes', about: 'syntax'})

tableLike('Cursor reads the frontmatter line by line, so it need not be YAML', at('cursor', '.cursor/rules/a.mdc'), [
  ['globs: *.py,  "gone/*"  \nalwaysApply: false', unmatched('"*.py" and "gone/*"', '*.py')],
  ['globs: *.py, src/*.ts', []],
  ['description: a: b\nglobs: [gone/**]\nalwaysApply: true', []],
  ['description: a: b\nglobs: [gone/**]', unmatched('"gone/**"', 'gone/**')],
  [
    "description: a: b\nglobs:\n  - gone/{a,b}/**\n  - 'lost/**'\nalwaysApply: false",
    unmatched('"gone/{a,b}/**" and "lost/**"', 'gone/{a,b}/**')
  ],
  ['description: a: b\nglobs:\nalwaysApply: "false"', []],
  ['globs: " "\nalwaysApply: false', []],
  ['globs: "gone/**, , lost/**"', unmatched('"gone/**" and "lost/**"', 'gone/**')]
])

tableLike(
  'Claude Code forgives a glob without quotes, and no other fault of YAML',
  at('claude', '.claude/rules/a.md'),
  [
    ...each(['paths: */a.py', 'paths:\n  - */a.py'], unmatched('"*/a.py"', '*/a.py')),
    ...each(['paths: [*.py, {a,b}.go]', 'paths: a: b'], invalid),
    ...each(['paths: ["**", " "]', 'paths: ["**", 2]'], [])
  ]
)

tableLike('Cline wants YAML, and a list', at('cline', '.clinerules/a.md'), [
  ['paths: a: b', invalid],
  ['paths: src/**', warning({problem: '"paths" is text, not a list', offers: 'paths: ["src/**"]'})]
])

const never = (host, since) =>
  warning({
    problem: `${host} never attaches this rule by itself, since ${since}`,
    advice: 'say in its frontmatter when it applies',
    about: 'never'
  })

tableLike('VS Code wants globs as text, or a description', at('vscode', '.github/instructions/a.instructions.md'), [
  [
    'applyTo: [src/**, lib/**]',
    warning({advice: 'write it as text, with commas between the globs', offers: 'applyTo: "src/**,lib/**"'})
  ],
  ['applyTo: ""', never('VS Code', 'it has neither applyTo nor a description')],
  ['description: For releases.', []]
])

tableLike('each trigger of Windsurf needs its own field', at('windsurf', '.windsurf/rules/a.md'), [
  ['trigger: glob', never('Windsurf', 'its trigger is "glob" and it has no globs')],
  ['trigger: model_decision', never('Windsurf', 'its trigger is "model_decision" and it has no description')],
  ['trigger: often', warning({advice: 'use "always_on", "glob", "model_decision" or "manual"'})]
])

tableLike('so does each inclusion of Kiro', at('kiro', '.kiro/steering/a.md'), [
  ['inclusion: fileMatch', never('Kiro', 'its inclusion is "fileMatch" and it has no fileMatchPattern')],
  ['inclusion: auto', never('Kiro', 'its inclusion is "auto" and it lacks a name or a description')],
  ['inclusion: often', warning({advice: 'use "always", "fileMatch", "manual" or "auto"'})]
])

const movedTo = (path) => warning({advice: `move it to ${path}`, about: 'stray', fixIs: 'unsafe'})
const described = (host) => (path) => saidOf(host, path, rule('description: Plans.'))

tableLike('instructions that just miss the place where Copilot looks', described('copilot'), [
  ...each(['.github/instructions.md', '.github/copilot_instructions.md'], movedTo('.github/copilot-instructions.md')),
  ...each(
    ['.copilot/a.instructions.md', 'a.instructions.md', '.github/a.instruction.md'],
    movedTo('.github/instructions/a.instructions.md')
  ),
  ['copilot-notes.md', []]
])

tableLike(
  'a prompt that just misses the place where VS Code looks',
  described('vscode'),
  each(['a.prompt.md', '.github/a.prompts.md', '.github/prompts/a-prompt.md'], movedTo('.github/prompts/a.prompt.md'))
)

tableLike('a note without frontmatter is no prompt', saidOf, [['vscode', '.github/prompts/notes.md', 'Text.\n', []]])

table(
  'a file that only looks like a stray',
  (path, others) => strayOf(projectOf({[path]: rule('description: Plans.'), ...others}), path)?.meant,
  [
    ['AGENT.md', 'AGENTS.md'],
    ['AGENT.md', {'AGENTS.md': ''}, undefined],
    ['a.prompt.md', {'SKILL.md': ''}, undefined],
    ['a.prompt.md', {'.github/prompts/a.prompt.md': {link: '../../a.prompt.md'}}, undefined],
    ['.github/a.prompt.md', {'.vscode/settings.json': {a: '', b: '.github/other'}}, '.github/prompts/a.prompt.md'],
    ...['.github', './.github/**'].map((folder) => [
      '.github/a.prompt.md',
      {'.vscode/settings.json': {'chat.promptFilesLocations': {[folder]: true}}},
      undefined
    ])
  ]
)

tableLike('a rule file with the wrong ending is renamed, if frontmatter shows that it is one', saidOf, [
  [
    'cursor',
    '.cursor/rules/a.md',
    rule('alwaysApply: true'),
    error({
      id: 'wrong-ending',
      problem: 'its name does not end in .mdc',
      advice: 'rename it to a.mdc',
      about: 'ending',
      on: undefined,
      fixFile: {path: '.cursor/rules/a.md', moveTo: '.cursor/rules/a.mdc'}
    })
  ],
  ['cursor', '.cursor/rules/a.md', 'Text.\n', []],
  [
    'cursor',
    '.cursor/rules/a.md',
    'Text.\n',
    shipped('pedantic'),
    warning({advice: 'rename it to a.mdc, and say in its frontmatter when it applies', fixFile: undefined})
  ],
  ['cursor', '.cursor/rules/README.md', rule('alwaysApply: true'), []],
  ...[
    ['a-instruction.md', 'a'],
    ['a_instructions.md', 'a'],
    ['a-instructions-readme.b.md', 'a-instructions-readme.b']
  ].map(([name, stem]) => [
    'copilot',
    `.github/instructions/${name}`,
    rule('applyTo: "**"'),
    [{advice: `rename it to ${stem}.instructions.md`}]
  ])
])

const broken = (glob, fault, advice, so = 'Kiro probably skips this rule') => [
  {id: 'broken-glob', problem: `the glob "${glob}" ${fault}`, advice, about: `glob ${glob}`, so}
]

tableLike(
  'a broken glob loses the rule file, unless another glob is sound',
  (globs) => at('kiro', '.kiro/steering/a.md')(`inclusion: fileMatch\nfileMatchPattern: ${globs}`),
  [
    ['src/[a', broken('src/[a', 'has a [ that never closes', 'close it')],
    ["[src/*, 'src/{a']", broken('src/{a', 'has a { that never closes', 'close it', 'Kiro probably ignores it')],
    ['src\\*.ts', broken('src\\*.ts', 'has backslashes', 'separate folders with /')],
    ['src/a.ts, lib/a.ts', broken('src/a.ts, lib/a.ts', 'is two globs with a comma between', 'write them as a list')],
    ...each(["'{src,lib}/*'", "'[s,l]rc/*'", "[src/*, 'app/\\[a']", "[src/*, 'a, b.md']"], [])
  ]
)

tableLike(
  'a file that a rule file of Kiro includes',
  (path) =>
    saidOf('kiro', '.kiro/steering/a.md', `See #[[file:${path}]] now.\n`, {'a.ts': '', '.gitignore': 'built/\n'}),
  [
    ...each(['a.ts', 'built/a.ts', '<path>', '../a.ts'], []),
    [
      './gone.ts',
      [
        {
          id: 'missing-file',
          problem: '"gone.ts" does not exist',
          about: 'gone.ts',
          on: '#[[file:./gone.ts]]',
          so: 'Kiro probably skips this include'
        }
      ]
    ]
  ]
)

test.run()
