// The files that a command needs, and the code that it leads to, in the less usual ways to write one.

import {parseShell} from '@skillfence/languages'
import {test} from 'uvu'
import {missingPaths, pathsNeededBy} from '../src/commands/missing.ts'
import {codeRunBy} from '../src/index.ts'
import {each, projectOf, table, tableLike} from './tables.js'

tableLike('the paths that a line needs', (line) => pathsNeededBy(parseShell(line)), [
  [
    'bin/a; sh bin/b',
    [
      {role: 'program', isInFirstCommand: true},
      {role: 'script', isInFirstCommand: false}
    ]
  ],
  ['lint --config-file=${ROOT}/a.json src/b', [{role: 'argument', variable: 'ROOT', written: 'a.json'}]],
  ["sh -c 'bin/a'", [{role: 'argument', written: 'bin/a'}]],
  ['sh a=b/c.sh', [{written: 'a=b/c.sh'}]]
])

tableLike('which of them are missing', (line) => missingPaths(projectOf({'bin/a': ''}), line, () => ''), [
  ['sh "bin/a b"', [{id: 'missing-path', about: 'path bin/a b'}]],
  ['lint ${ROOT}/b.json', [{about: 'path b.json'}]],
  ...each(['retry "${ROOT}/bin/a --all"', 'test -f bin/b && bin/b'], [])
])

function trailOf(text, files) {
  const {pieces, data, gaps} = codeRunBy(projectOf(files), {does: 'runs', text, caller: {base: ''}})
  return [...pieces.map(({path}) => path), ...data.map((path) => `data ${path}`), ...gaps.map((gap) => `gap ${gap}`)]
}
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']))

table('the code that a line leads to', trailOf, [
  ['PYTHONPATH=lib:tools python -m fmt', empty('tools/fmt.py'), ['tools/fmt.py']],
  [
    'cargo fmt --manifest-path web/Cargo.toml a.sh',
    empty('web/a.sh', 'web/Cargo.toml'),
    ['web/a.sh', 'data web/Cargo.toml']
  ],
  ['cd a; cd b; python -c "import c"', empty('a/b/c.py'), ['a/b/c.py']],
  ['B=$ROOT/bin; PATH=$B:$PATH; lint', empty('bin/lint'), ['bin/', 'gap bin/']],
  ['PATH=$ROOT/..:$PATH; lint', empty('bin/lint'), []],
  ['sh $A/a.sh', empty('a.sh'), ['a.sh']],
  ['lint', {}, []],
  [
    'python a.py',
    {'a.py': 'subprocess.check_call( "make fmt", shell=True)\n', Makefile: 'fmt:\n'},
    ['a.py', 'Makefile', 'Makefile']
  ],
  // We follow no imports of Perl, and so cannot say that there is no more.
  ['perl a.pl', {'a.pl': 'sh b.sh\n', 'b.sh': ''}, ['a.pl', 'gap a.pl']],
  ['pwsh a.psm1', {'a.psm1': './b.ps1\n', 'b.ps1': ''}, ['a.psm1', 'b.ps1']],
  [
    'node a.js',
    {'a.js': "execSync('npm run fmt')\n", 'package.json': {scripts: {fmt: 'lint'}}},
    ['a.js', 'package.json']
  ],
  [
    'node a.js',
    {'a.js': "import 'pkg.v2'\nread('b.txt', 'c.png')\n", ...empty('b.txt', 'c.png')},
    ['a.js', 'data b.txt']
  ],
  [
    'node a.js',
    {
      'a.js': "import '@lib/b'\nimport '@libs/c'\n",
      'tsconfig.json': {compilerOptions: {paths: {'@lib/*': ['./lib/*']}}},
      ...empty('lib/b.ts')
    },
    ['a.js', 'lib/b.ts']
  ],
  ['deno task fmt', {'deno.json': {tasks: {fmt: {command: 'sh a.sh'}}}, 'a.sh': ''}, ['deno.json', 'a.sh']],
  ['composer fmt', {'composer.json': {scripts: {fmt: ['true', 'sh a.sh']}}, 'a.sh': ''}, ['composer.json', 'a.sh']],
  ['make fmt', {Makefile: 'S=a.sh\nfmt:\n\tsh $(S)\n', 'a.sh': ''}, ['Makefile', 'Makefile', 'a.sh']]
])

test.run()
