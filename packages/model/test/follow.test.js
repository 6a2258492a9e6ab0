import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {openTree} from '../../../test/support/run.js'
import {skill, tree} from '../../../test/support/trees.js'
import {codeRunBy, powersIn} from '../src/index.ts'
import {claude, hook, verdictOn} from './comparing.js'

const scripts = (more) => ({'package.json': {scripts: {other: 'true', ...more}}})

const workspace = {...scripts(), 'web/package.json': {name: '@shop/web', scripts: {fmt: 'node a.js'}}}
const goModule = {'go.mod': 'module shop.test/tools\n', 'cmd/fmt/main.go': 'import (\n\t"shop.test/tools/lib"\n)\n'}
const entryPoint = {'pyproject.toml': '[project.scripts]\nfmt = "tools.cli:main"\n'}

/** Each row is a hook's command, the files on its way, and the file at the end. */
const trails = [
  ['sh h/a.sh', {'h/a.sh': '. h/lib.sh\n'}, 'h/lib.sh'],
  ['sh h/a.sh', {'h/a.sh': 'source "$(dirname "$0")/lib.sh"\n'}, 'h/lib.sh'],
  ['sh h/a.sh', {'h/a.sh': 'LIB="$DIR/lib.sh"\n. "$LIB"\n'}, 'h/lib.sh'],
  ['sh h/a.sh', {'h/a.sh': 'sh "$DIR/steps/$1.sh"\n'}, 'h/steps/one.sh'],
  ['node h/a.mjs', {'h/a.mjs': "import b from './b.js'\n", 'h/b.ts': "require('../lib')\n"}, 'lib/index.js'],
  ['python3 h/a.py', {'h/a.py': 'from util import paths\n'}, 'h/util/paths.py'],
  ['python3 h/a.py', {'h/a.py': 'run([HERE / "b.sh"])\n'}, 'h/b.sh'],
  ['python -m tools.fmt', {}, 'tools/fmt.py'],
  ['uv run python -m tools', {}, 'src/tools/__main__.py'],
  ['uv --directory tools run a.py', {}, 'tools/a.py'],
  ['cd tools && node a.js', {}, 'tools/a.js'],
  ['go run ./cmd/fmt', {}, 'cmd/fmt/main.go'],
  ['go run ./cmd/fmt', {...goModule, 'lib/a.go': 'import "shop.test/tools/text/wrap"\n'}, 'text/wrap/b.go'],
  ['go run cmd/fmt/main.go', goModule, 'lib/a.go'],
  ['npm run fmt', scripts({fmt: 'npm run inner', inner: 'npx tsx a.ts'}), 'a.ts'],
  ['pnpm fmt', scripts({fmt: 'true', prefmt: './a.sh'}), 'a.sh'],
  ['npm --prefix web test', {'web/package.json': {scripts: {test: 'node a.js'}}}, 'web/a.js'],
  ['make -s fmt', {Makefile: 'fmt: tools\n\ttrue\n\ntools:\n\t@sh a.sh\n'}, 'a.sh'],
  ['make fmt', {Makefile: 'include more.mk\nfmt:\n\ttrue\n'}, 'more.mk'],
  ['make fmt', {Makefile: 'include more.mk\n', 'more.mk': 'A := a.sh\nfmt:\n\tsh $(A)\n'}, 'a.sh'],
  ['make', {Makefile: '.PHONY: b\nfirst:\n\t$(MAKE) b\nb:\n\t-sh a.sh\n'}, 'a.sh'],
  ['make -C web -f ci.mk fmt', {'web/ci.mk': 'fmt:\n\tsh a.sh\n'}, 'web/a.sh'],
  ['make a.o', {Makefile: '%.o:\n\tsh a.sh\n'}, 'a.sh'],
  ['just fmt', {}, 'justfile'],
  ['just fmt', {justfile: 'fmt:\n  sh a.sh\n'}, 'a.sh'],
  ['task fmt', {'Taskfile.yml': 'tasks:\n  fmt:\n    cmds: [node a.js]\n'}, 'a.js'],
  ['mise run fmt', {}, 'mise.toml'],
  ['pre-commit run', {}, '.pre-commit-config.yaml'],
  ['npm t', scripts({test: 'node a'}), 'a.js'],
  ['npm ci', scripts({postinstall: 'sh a.sh'}), 'a.sh'],
  ['node --run fmt', scripts({fmt: 'run-s fmt:*', 'fmt:a': 'node tools'}), 'tools/index.js'],
  ['npm run fmt -w web', workspace, 'web/a.js'],
  ['pnpm --filter @shop/web fmt', workspace, 'web/a.js'],
  ['pnpm -r fmt', workspace, 'web/a.js'],
  ['yarn workspace @shop/web fmt', workspace, 'web/a.js'],
  ['deno task fmt', {'deno.json': {tasks: {fmt: {command: 'deno run a.ts'}}}}, 'a.ts'],
  ['composer fmt', {'composer.json': {scripts: {fmt: ['true', 'php a.php']}}}, 'a.php'],
  ['uv run fmt', entryPoint, 'src/tools/cli.py'],
  ['uvx --from . fmt', entryPoint, 'src/tools/cli.py'],
  ['python3 -u -mtools', {}, 'tools.py'],
  ['python3 -c "import sys; import tools"', {}, 'tools.py'],
  [`node -e "require('./a')"`, {}, 'a.js'],
  ['sh a.sh', {'a.sh': "python3 - <<'END'\nimport tools\nEND\n"}, 'tools.py'],
  ['sh a.sh', {'a.sh': 'for step in steps/*.sh; do . "$step"; done\n'}, 'steps/one.sh'],
  ['sh a.sh', {'a.sh': 'jq -f b.jq; find . -exec sh c.sh {} +\n'}, 'b.jq'],
  ['sh a.sh', {'a.sh': 'find . -exec sh c.sh {} +\n'}, 'c.sh'],
  ['sh a.sh', {'a.sh': 'bash -c "cd web; node b.js"\n'}, 'web/b.js'],
  ['PATH=./bin:$PATH tool', {}, 'bin/tool'],
  ['sh h/a.sh', {'h/a.sh': 'dir="$(cd "$(dirname "$0")/shims" && pwd)"\nexport PATH="${dir}:$PATH"\n'}, 'h/shims/tool'],
  ['sh < a.sh', {}, 'a.sh'],
  ['sh `git rev-parse --show-toplevel`/a.sh', {}, 'a.sh'],
  ['pwsh -File .\\h\\a.ps1', {}, 'h/a.ps1'],
  ['java -jar a.jar', {}, 'a.jar'],
  ['npx ./tool', {}, 'tool/index.js'],
  ['go run a.go b.go', {'a.go': ''}, 'b.go'],
  ['npx tsx a.ts', {'a.ts': "await import(\n  './b'\n)\n"}, 'b.tsx'],
  ['ruby a.rb', {'a.rb': "require_relative 'b'\n"}, 'b.rb'],
  ['node h/a.js', {'h/a.js': "require(join(__dirname, 'lib', 'b.js'))\n"}, 'h/lib/b.js'],
  ['node h/a.js', {'h/a.js': "execSync('sh tools/b.sh --all')\n"}, 'tools/b.sh'],
  ['python3 h/a/b.py', {'h/a/b.py': 'from .. import (\n  one,\n  two)\n'}, 'h/two.py'],
  ['PYTHONPATH=lib python3 -m b', {}, 'lib/b.py'],
  ['cargo run --manifest-path t/Cargo.toml', {'t/Cargo.toml': ''}, 't/src/main.rs'],
  ['dotnet run --project t', {}, 't/Program.cs'],
  ['jq -r .file | xargs npm run fmt', scripts({fmt: 'node a.js'}), 'a.js'],
  ['node a.js', {'a.js': "execSync('npm run fmt')\n", ...scripts({fmt: 'sh b.sh'})}, 'b.sh'],
  ['node a.js', {'a.js': "import './ü.js'\n"}, 'ü.js'],
  ['sh a.sh', {'a.sh': 'eval "$(cat b.sh)"\n'}, 'b.sh']
]

for (const [command, between, last] of trails)
  test(`${command} leads to ${last}`, () => {
    const files = {[claude]: hook(command), ...between, [last]: '1\n', 'other/x.sh': '1\n'}
    assert.is(verdictOn(files, {[last]: '2\n'}), 'grant')
    assert.is(verdictOn(files, {'other/x.sh': '2\n'}), 'silent')
  })

/** The same, for a file that is only named on the way. */
const bystanders = [
  ['sh a.sh', {'a.sh': 'prettier b.js; jq . b.js; sed s/a/b/ b.js\n'}, 'b.js'],
  ['node h/a.js', {'h/a.js': "console.log('Now run tools/b.sh')\n"}, 'tools/b.sh'],
  ['node a.js', {'a.js': "// import './b.js'\n"}, 'b.js'],
  ['node a.js', {'a.js': "read('words.txt')\n"}, 'words.txt'],
  ['pnpm --filter @shop/web fmt', {...workspace, 'api/package.json': {scripts: {fmt: 'node a.js'}}}, 'api/a.js'],
  ['PATH=$HOME/bin:/bin tool', {}, 'bin/tool'],
  ['npm run fmt', workspace, 'web/a.js'],
  ['go run ./cmd/fmt', {...goModule, 'cmd/fmt/a_test.go': 'import "shop.test/tools/text"\n'}, 'text/b.go'],
  ['make fmt', {Makefile: 'fmt:\n\ttrue\nother:\n\tsh a.sh\n'}, 'a.sh']
]

for (const [command, between, last] of bystanders)
  test(`${command} does not lead to ${last}`, () =>
    assert.is(verdictOn({[claude]: hook(command), ...between, [last]: '1\n'}, {[last]: '2\n'}), 'silent'))

test("a server's module is found on its own PYTHONPATH", () => {
  const server = (env) => ({
    '.mcp.json': {mcpServers: {a: {command: 'python', args: ['-m', 'b'], env}}},
    'lib/b.py': '1\n'
  })
  assert.is(verdictOn(server({PYTHONPATH: 'src:lib'}), {'lib/b.py': '2\n'}), 'grant')
  assert.is(verdictOn(server({}), {'lib/b.py': '2\n'}), 'silent')
})

test('a guard that loses its code grants, and one whose list changes may. Any other hook does neither', () => {
  const verdictsOn = (event) =>
    [
      [{'a.sh': '. ./b.sh\n', 'b.sh': 'exit 2\n'}, {'b.sh': null}],
      [{'a.sh': 'npm run stop\n', ...scripts({stop: 'exit 2'})}, scripts()],
      [{'a.sh': 'grep -f words.txt\n', 'words.txt': 'rm\n'}, {'words.txt': ''}],
      [{'a.sh': 'node b.js\n', 'b.js': "read('words.json')\n", 'words.json': ['rm']}, {'words.json': []}],
      [
        {'a.sh': 'jq . .mcp.json package.json\n', '.mcp.json': {}, ...scripts()},
        {'.mcp.json': '{ }', ...scripts({b: 'b'})}
      ]
    ].map(([files, edit]) => verdictOn({[claude]: hook('sh a.sh', event), ...files}, edit))
  assert.equal(verdictsOn('PreToolUse'), ['grant', 'grant', 'unknown', 'unknown', 'silent'])
  assert.equal(verdictsOn('PostToolUse'), Array(5).fill('silent'))
})

/** Each row is what leads to tools/a.sh, by another way than a hook at the root. */
const reaches = {
  'a variable': {[claude]: {env: {BASH_ENV: './tools/a.sh'}}},
  'a script that needs no approval': {[claude]: {permissions: {allow: ['Bash(./b.sh:*)']}}, 'b.sh': '. tools/a.sh\n'},
  "a rule in Codex's own language": {'.codex/rules/a.rules': 'prefix_rule(pattern=["sh", "tools/a.sh"])\n'},
  'a rule in a map': {'opencode.json': {permission: {bash: {'*': 'ask', 'tools/a.sh *': 'allow'}}}},
  'a rule that names no tool': {'.cursor/permissions.json': {terminalAllowlist: ['tools/a.sh']}},
  "a marketplace's entry": {
    '.claude-plugin/marketplace.json': {
      name: 'shop',
      owner: {name: 'Shop'},
      plugins: [{name: 'a', source: './tools', mcpServers: {db: {command: 'sh', args: ['${CLAUDE_PLUGIN_ROOT}/a.sh']}}}]
    }
  },
  'a folder of permission rules': {'.gemini/settings.json': {adminPolicyPaths: ['tools']}},
  "a path from a settings file's own folder": {'.pi/settings.json': {extensions: ['../tools/a.sh']}},
  'a nested skill': {'web/.claude/skills/a/SKILL.md': skill('a', {body: '!`sh ../tools/a.sh`\n'})},
  'a link in a plugin': {
    'p/.claude-plugin/plugin.json': {name: 'p'},
    'p/hooks/hooks.json': hook('sh ${CLAUDE_PLUGIN_ROOT}/tools/a.sh'),
    'p/tools': {link: '../tools'}
  }
}

for (const [name, files] of Object.entries(reaches))
  test(`code is followed from ${name}`, () =>
    assert.is(verdictOn({...files, 'tools/a.sh': '1\n'}, {'tools/a.sh': '2\n'}), 'grant'))

test('a rule that lets a script be edited does not let it run', () =>
  assert.is(verdictOn({[claude]: {permissions: {allow: ['Edit(./a.sh)']}}, 'a.sh': '1'}, {'a.sh': '2'}), 'silent'))

test('an import that finds another file once one is gone runs other code', () => {
  const files = {[claude]: hook('node a.js'), 'a.js': "require('./b')\n", 'b.js': '1\n'}
  assert.equal(
    [verdictOn({...files, 'b/index.js': '2\n'}, {'b.js': null}), verdictOn(files, {'b.js': null})],
    ['grant', 'silent']
  )
})

test('a file that a setting names is not understood if the setting is not, unless it is prose', () => {
  const verdictWith = (path) => verdictOn({[claude]: {moonGate: `../${path}`}, [path]: '1\n'}, {[path]: '2\n'})
  assert.equal([verdictWith('db.env'), verdictWith('notes.md')], ['unknown', 'silent'])
})

test('a script with no run bit counts as not understood, since not every system has such bits', () => {
  assert.is(verdictOn({[claude]: hook('./a.sh'), 'a.sh': '#!/bin/sh\n'}, {'a.sh': '#!/bin/sh\nid\n'}), 'unknown')
})

test('of a package.json or a Makefile, only what is run counts', () => {
  const npm = {[claude]: hook('npm run fmt'), ...scripts({fmt: 'a'})}
  assert.is(verdictOn(npm, scripts({fmt: 'b'})), 'grant')
  assert.is(verdictOn(npm, scripts({fmt: 'a', postfmt: 'b'})), 'grant')
  assert.is(verdictOn(npm, scripts({fmt: 'a', other: 'b'})), 'silent')
  const Makefile = 'TOOL = a\n\nfmt:\n\t$(TOOL) one\n\nother:\n\ttwo\n'
  const make = (from, to) => verdictOn({[claude]: hook('make fmt'), Makefile}, {Makefile: Makefile.replace(from, to)})
  assert.equal([make('one', 'b'), make('= a', '= b'), make('two', 'b')], ['grant', 'grant', 'silent'])
})

test("a server's script is found under its cwd, and a nested project's above it", () => {
  const server = {'.gemini/settings.json': {mcpServers: {db: {command: 'node', args: ['a.js'], cwd: 'db'}}}}
  assert.is(verdictOn({...server, 'db/a.js': '1\n'}, {'db/a.js': '2\n'}), 'grant')
  const nested = {[claude]: {}, [`web/${claude}`]: hook('sh ../tools/a.sh')}
  assert.is(verdictOn({...nested, 'tools/a.sh': '1\n'}, {'tools/a.sh': '2\n'}), 'grant')
})

test("a skill's script counts only where it needs no approval", () => {
  const script = '.claude/skills/mail/a.py'
  const verdictWith = (fields) =>
    verdictOn({'.claude/skills/mail/SKILL.md': skill('mail', {fields}), [script]: '1\n'}, {[script]: '2\n'})
  assert.equal([verdictWith(''), verdictWith('allowed-tools: Bash(python a.py *)\n')], ['harmless', 'grant'])
})

test('where the trail cannot be followed, that is said', () => {
  const gapsOf = (command, files = {}) => {
    const {project} = openTree(tree({[claude]: hook(command), ...files}))
    return codeRunBy(project, powersIn(project, claude)[0]).gaps
  }
  assert.equal(gapsOf('node dist/a.js'), ['dist/a.js'])
  assert.equal(gapsOf('npm run gone'), ['npm run gone'])
  assert.equal(gapsOf('cargo run; make; just a'), ['cargo run', 'make', 'just a'])
  assert.equal(gapsOf('pnpm vitest; uv run ruff; composer install; bun run ./a.ts', {'a.ts': ''}), [])
  assert.equal(gapsOf('node a.js', {'a.js': "import '#alias'\nimport 'fs'\nimport './a.json'\n"}), ['#alias'])
  assert.equal(gapsOf('node a.js', {'a.js': "import '@/b'\nrequire(name)\n"}), ['require(name)', '@/b'])
  assert.equal(gapsOf('go run a.go; cargo run', {'a.go': '', 'src/main.rs': ''}), ['a.go', 'src/'])
  assert.equal(gapsOf('java -jar a.jar', {'a.jar': Buffer.from([0xff])}), ['a.jar'])
  assert.equal(gapsOf('sh a.sh', {'a.sh': '. "$1"\n'}), ['${1}'])
  assert.equal(gapsOf('node a.js', {'a.js': "import './gone.js'\n"}), ['./gone.js'])
  assert.equal(gapsOf('sh a.sh', {'a.sh': 'sh a.sh; /usr/bin/jq . | prettier a.js\n'}), [])
})

test.run()
