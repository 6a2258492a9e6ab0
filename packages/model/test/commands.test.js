// What the words of a command name, and the tasks and imports that they lead to.

import {parseShell} from '@skillfence/languages'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {callsIn, codeIn, foldersOf, isShellScript, pathNamedBy, scriptsCalledBy} from '../src/commands/called.ts'
import {importsOf, isDataFile} from '../src/commands/imports.ts'
import {isGuarded, missingScripts, pathsNeededBy, rootNamedBy} from '../src/commands/missing.ts'
import {tasksOf} from '../src/commands/tasks.ts'
import {codeRunBy} from '../src/index.ts'
import {each, projectOf, table} from './tables.js'

const small = projectOf({'a.sh': '', run: '', 'h/b.py': '', 'h/tool': '', 'web/c.js': '', '.gitignore': 'dist\n'})

function neededAs(word) {
  const [path] = pathsNeededBy(parseShell(`sh "${word}"`))
  return path && {variable: path.variable, written: path.written}
}

table('a word as a path', neededAs, [
  ['h/a.sh', {variable: undefined, written: 'h/a.sh'}],
  ['${ROOT}/a.sh', {variable: 'ROOT', written: 'a.sh'}],
  ['${ROOT:-../up}/a.sh', {variable: 'ROOT', written: 'a.sh'}],
  ['${root}${/}h${/}a.sh', {variable: 'root', written: 'h/a.sh'}],
  ['$(git rev-parse --show-toplevel)/a.sh', {variable: 'git', written: 'a.sh'}],
  ['$(git rev-parse --show-toplevel 2>/dev/null)/a.sh', {variable: 'git', written: 'a.sh'}],
  ...each(['/bin/a', '~/a.sh', 'h/*.sh', 'h/${A}/a.sh', 'https://example.com/a.sh', ''], undefined)
])

table('the folders that a command may run from', (caller) => foldersOf(small, {base: '', ...caller}), [
  [{base: 'h/'}, ['h/']],
  [{folder: 'h/', beside: 'web/'}, ['h/', '', 'web/']],
  ...['web', '${ROOT}/web'].map((cwd) => [{cwd}, ['web/', '']]),
  ...['${ROOT}', '/srv', 'gone'].map((cwd) => [{cwd}, ['']])
])

table('the scripts of a line', (line, caller) => scriptsCalledBy(small, line, {base: '', ...caller}), [
  ['sh a.sh; sh ./a.sh', {}, ['a.sh']],
  ['./run', {}, ['run']],
  ['run .', {}, []],
  ['sh run .', {}, ['run']],
  ['cat h/tool', {}, []],
  ['lint h/b.py', {}, ['h/b.py']],
  ['node ./web', {}, []],
  ['bash -c "python h/b.py --all"', {}, ['h/b.py']],
  ['cd web && node c.js', {}, ['web/c.js']],
  ['ls web && node c.js', {}, []],
  ['python b.py', {beside: 'h/'}, ['h/b.py']],
  ['prettier web/c.js', {}, []],
  ['sh ${ROOT}/a.sh', {folder: 'h/'}, ['a.sh']]
])

table('a shell script', (path, text) => isShellScript({path, text}), [
  ...['a', 'a.sh', 'a.bash', 'a.zsh'].map((path) => [path, 'id\n', true]),
  ...['sh', 'bash', 'zsh', 'dash', 'ksh'].map((shell) => ['a.py', `#!/usr/bin/env ${shell}\n`, true]),
  ['a.sh', '#!/usr/bin/env fish\n', false],
  ['a', '#!/usr/share/python\n', false],
  ['a.py', 'text = """\n#!/bin/sh\n"""\n', false]
])

table('a line that may be right wherever its script is', isGuarded, [
  ...each(['cd a', 'a;test -f b', '[ -f a ]', '[[ -f a ]]', 'a && if b', 'command -v a', '(Test-Path a)'], true),
  ...each(['vitest run', 'cdk deploy', 'sh a.sh'], false)
])

table('the root that a variable names', rootNamedBy, [
  ['ACME_PLUGIN_ROOT', 'plugin'],
  ...each(['ACME_PROJECT_DIR', 'git'], 'project'),
  ...each(['PLUGIN_ROOTS', 'PROJECT_DIR_2', undefined], undefined)
])

const gone = (written) => [`"${written}" does not exist: create it, or correct the path`]

table(
  'a missing script',
  (line, inPlugin) =>
    missingScripts(small, line, {base: '', inPlugin}).map(({problem, advice}) => `${problem}: ${advice}`),
  [
    ['sh ./gone.sh', false, gone('./gone.sh')],
    ['.tools/gone.sh', false, gone('.tools/gone.sh')],
    ['sh ${ACME_PROJECT_DIR}/gone.sh', false, gone('gone.sh')],
    ['sh ${ACME_PLUGIN_ROOT}/gone.sh', true, gone('gone.sh')],
    ['sh ./A.sh', false, ['"./A.sh" differs in case from the real path: spell it as in a.sh']],
    ['sh ./gone.sh', true, []],
    ...[
      'sh ./a.sh',
      'sh tools/gone.sh',
      'sh tools/.hidden/gone.sh',
      'node ./dist/a.js',
      'sh ${ACME_PLUGIN_ROOT}/gone.sh',
      'sh ${OTHER}/./gone.sh',
      'lint --config=${ACME_PROJECT_DIR}/gone.json',
      'ACME_PROJECT_DIR=/srv; sh ${ACME_PROJECT_DIR}/gone.sh'
    ].map((line) => [line, false, []])
  ]
)

const programs = projectOf({
  ...Object.fromEntries('a.ts a.awk input.js main notes.txt fed tool/a cmd/a a.R'.split(' ').map((path) => [path, ''])),
  'bin/run': '#!/bin/sh\n'
})

function codeOf(line) {
  const found = callsIn(programs, line, ['']).map((call) => codeIn(programs, call))
  return [...new Set(found.flatMap(({paths, gaps}) => [...paths, ...gaps.map((gap) => `gap ${gap}`)]))]
}

table('a program counts whichever command is handed it', codeOf, [
  ...each(
    ['uv run', 'npx tool', 'xargs', 'cmd /c', 'moon'].map((start) => `${start} a.ts notes.txt`),
    ['a.ts']
  ),
  ...each(['flock /tmp/a bin/run', 'bash -l bin/run', "trap './bin/run' EXIT", '"$SHELL" bin/run'], ['bin/run']),
  ...each(
    ['npx', 'pnpx', 'bunx'].map((launcher) => `${launcher} --yes ./tool`),
    ['tool/']
  ),
  ...each(
    ['awk', 'gawk', 'jq', 'sed'].map((filter) => `${filter} -f a.awk input.js`),
    ['a.awk']
  ),
  ...each(['go run ./cmd ./tool', 'dotnet run --project cmd'], ['cmd/']),
  ...each(['find input.js -exec a.ts', 'find . -exec sh a.ts'], ['a.ts']),
  ...each(
    ['node', 'bash', 'python3.12', 'ruby', 'perl', 'php', 'moon node'].map((start) => `${start} main`),
    ['main']
  ),
  ...each(['sh < fed', 'cat fed | sh'], ['fed']),
  ['moon a.R eslint a.ts', ['a.R']],
  ['Rscript a.R', ['a.R']],
  ['node --require ./input a.ts', ['input.js', 'a.ts']],
  ['sh a.ts < fed', ['a.ts']],
  ['sh $script', ['gap ${script}']],
  ['node --inspect gone.js', ['gap gone.js']],
  ...each(
    ['sh > fed', 'cat < fed', 'ls fed | sh', 'bun main', 'moon main tool/a gone.js', 'npx tool', 'go vet ./cmd'],
    []
  ),
  ...each(
    [
      'prettier . a.ts',
      'npx --yes prettier a.ts',
      'bin/tsc a.ts',
      'echo node main',
      'which node main',
      'test -f a.ts',
      'git diff a.ts'
    ],
    []
  )
])

const inRoots = [
  '$ROOT/',
  '$env:ROOT/',
  '${ROOT}/',
  '$(dirname "$0")/',
  '${0}:dir/',
  '`pwd`/',
  '%ROOT%/',
  '${root}${/}'
]

table('where a word leads', (word, folders) => pathNamedBy(small, word, folders), [
  ...inRoots.map((root) => [`${root}a.sh`, [''], 'a.sh']),
  ['b.py', ['', 'h/'], 'h/b.py'],
  ['h/*.py', [''], 'h/'],
  ['${ROOT}/h/step-$1.py', [''], 'h/'],
  ...['*.sh', '/a.sh', '~/a.sh', 'gone.sh'].map((word) => [word, [''], undefined])
])

const scripts = (...names) => Object.fromEntries(names.map((name) => [name, 'true']))
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']))

/** The parts that a command runs, or else the whole files. */
function partsRunBy(project, line, folder = '') {
  const tasks = tasksOf(project, line.split(' '), [folder])
  return (
    tasks && [...tasks.pieces.map(({path, part}) => `${path} ${part}`), ...tasks.steps.flatMap(({path}) => path ?? [])]
  )
}

const packages = projectOf({
  'package.json': {scripts: scripts('fmt', 'fmt:a', 'fmt:bc', 'pretest', 'test', 'posttest', 'install', 'prepare')},
  'api/package.json': {name: '@shop/api', scripts: scripts('fmt')},
  'web/package.json': {name: '@shop/web', scripts: scripts('fmt')},
  'deno.jsonc': {tasks: scripts('fmt', 'task')},
  'composer.json': {scripts: scripts('fmt')},
  'pyproject.toml': '[project.scripts]\nfmt = "tools.cli:main"\n'
})
const [api, root, web] = ['api/package.json fmt', 'package.json fmt', 'web/package.json fmt']
const inRoot = (...names) => names.map((name) => `package.json ${name}`)

table('the tasks of a package', (line) => partsRunBy(packages, line)?.sort(), [
  ...each(['npm run-script fmt', 'yarn fmt', 'bun run fmt', 'npm.cmd run fmt', 'bin/pnpm.exe -w fmt'], [root]),
  ...each(['npm -s run fmt', 'npm A=1 run fmt', 'run-p fmt', 'npm-run-all fmt', 'npm-run-all2 fmt'], [root]),
  ...each(
    ['-C', '--prefix', '--cwd', '--dir', '--loglevel', '--shell'].map((flag) => `pnpm ${flag} test fmt`),
    [root]
  ),
  ...each(['yarn', 'npm install', 'npm i', 'npm ci'], inRoot('install', 'prepare')),
  ['npm t', inRoot('posttest', 'pretest', 'test')],
  ['run-s fmt:*:x test', inRoot('fmt:a', 'fmt:bc', 'test')],
  ...each(
    ['turbo run fmt', 'pnpm --recursive fmt', 'npm run fmt --workspaces', 'pnpm -F @shop/* fmt'],
    [api, root, web]
  ),
  ...each(['pnpm -F web fmt', 'npm --workspace @shop/web run fmt', 'yarn workspace web run fmt'], [web]),
  ['deno task fmt', ['deno.jsonc fmt']],
  ['composer run fmt', ['composer.json fmt']],
  ...each(['poetry run fmt', 'uv run --with a fmt', 'uvx --from . fmt'], ['pyproject.toml fmt']),
  ...each(['npm run gone', 'npm run', 'dotnet run', 'nx run a', 'poe a'], []),
  ...each(
    ['deno lint fmt', 'node fmt', 'tool --run fmt', 'tool task fmt', 'uv add fmt', 'uvx fmt', 'tool --from . fmt'],
    undefined
  ),
  ...each(
    ['run-server fmt', 'yarn --version', 'dry-run-s fmt', 'npm.cmdx run fmt', 'docker ps', 'constructor'],
    undefined
  )
])

test("pnpm's -w runs the root's script, whatever a package is called, and from any folder", () => {
  const project = projectOf({'package.json': {scripts: scripts('test')}, 'test/package.json': {}})
  for (const folder of ['', 'test/']) assert.equal(partsRunBy(project, 'pnpm -w test', folder), inRoot('test'))
})

table('the nearest package is the one', (folder) => partsRunBy(packages, 'npm run fmt', folder), [
  ['web/src/', [web]],
  ['docs/', [root]]
])

const runners = [
  ['just', 'Justfile'],
  ['just', '.justfile'],
  ['task', 'Taskfile.yaml'],
  ['rake', 'Rakefile'],
  ['mise run', '.mise.toml'],
  ['lefthook run', 'lefthook.yml'],
  ['lefthook run', '.lefthook.yml'],
  ...['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'].map((name) => [
    'docker compose',
    name
  ]),
  ['nox', 'noxfile.py'],
  ['tox', 'tox.toml'],
  ['gradle', 'build.gradle.kts'],
  ['docker build', 'Dockerfile'],
  ['cargo run', 'build.rs'],
  ['make', 'GNUmakefile'],
  ['make', 'makefile']
].map(([runner, name], index) => [`${runner} fmt`, `${index}/`, [`${index}/${name}`]])
const ofRunners = projectOf(empty(...runners.flatMap((row) => row.at(-1))))

table("all of a runner's file counts", (line, folder) => partsRunBy(ofRunners, line, folder), runners)

test('a make target is its recipe, what it needs, and all that stands outside the rules', () => {
  const Makefile = [
    '# Tools',
    'TOOL ?= lint',
    'FLAGS:=-q',
    '-include  one.mk gone.mk',
    'sinclude two.mk',
    '',
    '.PHONY: fmt',
    'fmt all: first second',
    '\t@-$(TOOL) ${FLAGS} \\',
    '$(OTHER)',
    '# Then',
    '',
    '\t+$(MAKE) last',
    '',
    'last:',
    '\tid',
    ''
  ].join('\r\n')
  const project = projectOf({Makefile, 'one.mk': 'first:\n\tone\n', 'two.mk': 'second:\n\ttwo\n'})
  const {pieces, steps} = tasksOf(project, ['make'], [''])
  assert.equal(
    pieces.map(({path, part, text}) => [path, part, text]),
    [
      ['Makefile', 'the variables', 'TOOL ?= lint\nFLAGS:=-q\n-include  one.mk gone.mk\nsinclude two.mk\n'],
      ['one.mk', 'the variables', ''],
      ['two.mk', 'the variables', ''],
      ['Makefile', 'fmt', ' first second\n\t@-$(TOOL) ${FLAGS}  $(OTHER)\n\t+$(MAKE) last'],
      ['one.mk', 'first', '\n\tone'],
      ['two.mk', 'second', '\n\ttwo']
    ]
  )
  assert.equal(
    steps.map(({line}) => line.trim()),
    ['lint -q  $(OTHER)\nmake last', 'one', 'two']
  )
  assert.equal(partsRunBy(project, 'make all gone'), ['Makefile', 'one.mk', 'two.mk'])
})

table('a list or a setting', isDataFile, [
  ...each(['a.json', 'a.jsonc', 'a.yml', 'a.yaml', 'a.toml', 'a.txt', 'a.conf', 'a.ini', 'a.list'], true),
  ...each(['web/package.json', 'a.json.js', 'playlist'], false)
])

const sources = projectOf({
  ...empty('h/b.ts', 'h/c.sh', 'h/lib/index.js', 'h/lib/d.py', 'h/words.txt', 'tools/e.sh', 'top.json', 'f.py'),
  ...empty('h/pkg/__init__.py', 'h/pkg/mod.py', 'h/f.py'),
  'h/linked.js': {link: 'b.ts'},
  'tsconfig.json': '// Ours\n{"compilerOptions": {"paths": {"@/*": ["./h/*"], "main": ["./h/lib"]}}}',
  'h/package.json': {imports: {'#b': {node: './b.js'}}},
  'shop/package.json': {name: '@shop/kit'}
})
const importsIn = (name, text) => importsOf(sources, {path: `h/${name}`, text}, [''])

table('what a script loads', (name, text) => importsIn(name, text).steps.map(({path}) => path), [
  ...["export * from './b.mjs'", 'import("./b.cjs")', 'require(`./b`)', "a() // b\nimport './b'"].map((text) => [
    'a.js',
    text,
    ['h/b.ts']
  ]),
  ['a.js', "import './lib'", ['h/lib/index.js']],
  ['a.js', "import './linked'", ['h/linked.js']],
  ['a.js', "read(__dirname + '/c.sh')", ['h/c.sh']],
  ['a.py', 'HERE / "lib" / "d.py"', ['h/lib/d.py']],
  ['a.js', "join('lib','d.py')", ['h/lib/d.py']],
  ...['exec(', 'spawn(', 'execFileSync(', 'execa(', 'subprocess.run(', 'popen(', 'os.system(', '$`'].map((call) => [
    'a.js',
    `${call}'sh tools/e.sh now')`,
    ['tools/e.sh']
  ]),
  ...["import 'b'", "  # import './b'", "\t* import './b'", 'import f', "filesystem('sh tools/e.sh now')"].map(
    (text) => ['a.js', text, []]
  ),
  ...["import '@/b'", "import '#b'", 'import(`${here}/b.ts`)'].map((text) => ['a.js', text, ['h/b.ts']]),
  ['a.js', "import 'main'; import 'mainly'; import '@other/kit'", ['h/lib/index.js']],
  ['a.js', "import '@shop/kit/a'", ['shop/']],
  ['a.js', 'import(`./lib/${name}.js`)', ['h/lib/']],
  ['a.py', 'sys.path.append("lib"); import d', ['h/lib/d.py']],
  ['a.py', 'print("lib"); import d', []],
  ['a.py', 'import_module("pkg")', ['h/pkg/__init__.py']],
  ['a.py', 'import pkg.mod', ['h/pkg/__init__.py', 'h/pkg/mod.py']],
  ['a', 'if a:\n    from  pkg  import  mod', ['h/pkg/__init__.py', 'h/pkg/mod.py']],
  ['a.py', 'import os, f', ['h/f.py', 'f.py']],
  ['a.py', 'from . import f', ['h/f.py']],
  ['a.py', 'from .. import f', ['f.py']],
  ['a.py', 'print("do not import f")', []]
])

test('the lists that a script names lie beside it, or where it starts', () =>
  assert.equal(importsIn('a.js', "read('words.txt'); read('top.json'); read('gone.txt')"), {
    steps: [],
    data: ['h/words.txt', 'top.json'],
    gaps: []
  }))

const trailed = projectOf({
  ...empty('run', 'a.js', 'tools.py', 'web/b.js', 'steps/one.sh', 'words.txt', 'h/b.sh', 'h/b.cmd', 'h/c.bat'),
  'h/a.ps1': 'sh b.sh\n',
  'h/a.cmd': 'sh b.sh\n',
  'h/a.bat': 'sh b.sh\n'
})

function trailOf(text, power = {}) {
  const {pieces, data, gaps} = codeRunBy(trailed, {does: 'runs', text, caller: {base: ''}, ...power})
  return [...pieces.map(({path}) => path), ...data.map((path) => `reads ${path}`), ...gaps.map((gap) => `gap ${gap}`)]
}

table('the trail of a line', trailOf, [
  ...each(
    ['-C web', '--directory web', '--project=web', '--prefix web', '--cwd web', '--dir web'].map(
      (flag) => `uv ${flag} run b.js`
    ),
    ['web/b.js']
  ),
  ...each(['uv --dirty web run b.js', 'uv -C web sync; node b.js', 'ls web; node b.js'], ['gap b.js']),
  ...['ps1', 'cmd', 'bat'].map((end) => [`.\\h\\a.${end}`, [`h/a.${end}`, 'h/b.sh']]),
  ['for step in "a.js"; do node $step; done', ['a.js']],
  ['script=a.js; node $script', ['a.js']],
  ['bash run', ['run']],
  ['sh steps/$1.sh', ['steps/', 'gap steps/']],
  ['node ${ROOT}/steps', ['steps/', 'gap steps/']],
  ...each(['PATH=./steps:$PATH a', 'A=$ROOT/steps; export PATH="${A}:$PATH"'], ['steps/', 'gap steps/']),
  ...each(['PATH=$HOME/steps', 'PATH=~/steps', 'PATH=/steps', 'PATH=$ROOT/../..', 'PATH=$PATH', 'MANPATH=./steps'], []),
  ...each(
    ['python3.12 -u -B -m tools', 'uv run python -Imtools x', 'uvicorn tools:app', 'python -c "import tools"'],
    ['tools.py']
  ),
  ...each(['ipython -m tools', 'grep -e "import tools"', `nodemon -e "require('./a')"`], []),
  ...each([`node -p "require('./a')"`, 'bun --eval "require(\\"./a\\")"'], ['a.js']),
  ['./gone', ['gap ./gone']],
  ['$ROOT/gone', ['gap ${ROOT}/gone']],
  ...each(['/usr/bin/tool', 'vendor/bin.d/tool', 'sort > words.txt', 'cat <<END\nimport tools\nEND'], []),
  ...each(['sort < words.txt', 'grep -f words.txt words.txt', 'grep --file=words.txt'], ['reads words.txt']),
  ['python3.12 - "$1" <<END\nimport tools\nEND', ['tools.py']],
  ['node a.js', {does: 'allows'}, []],
  ['node a.js', {caller: undefined, scripts: ['h/a.cmd']}, ['h/a.cmd', 'h/b.sh']],
  ['node b.js', {caller: {base: '', beside: 'web/'}}, ['web/b.js']]
])

test('a trail of more than 2000 steps ends in a gap', () => {
  const gapsAfter = (count) =>
    codeRunBy(trailed, {
      does: 'allows',
      text: '',
      scripts: Array.from({length: count}, (_, index) => `${index}.js`)
    }).gaps.at(-1)
  // The line itself is the first step.
  assert.equal([gapsAfter(1999), gapsAfter(2000)], ['1998.js', '2000 files'])
})

test.run()
