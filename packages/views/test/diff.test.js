import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {commit, git, skillfence} from '../../../test/support/run.js'
import {config, lines, skill, tree, write} from '../../../test/support/trees.js'

const settings = '.claude/settings.json'
const hook = (command) => ({hooks: {Stop: [{hooks: [{type: 'command', command}]}]}})
const run = (root, line) => skillfence(root, line.split(' '))
const diffOf = (before, after, flags = '') => run(write(commit(tree(before)), after), `diff HEAD ${flags}`.trim())
const changesIn = ({stdout}) => JSON.parse(stdout).changes

async function inEachFormat(root) {
  const outputs = []
  for (const format of ['text', 'markdown', 'json'])
    outputs.push((await run(root, `diff HEAD --format ${format}`)).stdout)
  return outputs
}

test('each change is told in plain words, with the old value and the new', async () => {
  const agent = (fields) => skill('clerk', {fields})
  const rule = (glob) => `---\npaths: ${glob}\n---\n\nBe careful.\n`
  const changes = changesIn(
    await diffOf(
      {
        '.claude/agents/clerk.md': agent('model: opus\ntools: Read\n'),
        '.claude/rules/db.md': rule('db/**'),
        '.claude-plugin/plugin.json': {name: 'a', version: '1.0.0'},
        [settings]: {...hook('one'), permissions: {defaultMode: 'plan'}},
        'opencode.json': {permission: {bash: {'rm -rf *': 'deny'}}}
      },
      {
        '.claude/agents/clerk.md': agent('model: haiku\ntools: Read, Bash\n'),
        '.claude/rules/db.md': rule('api/**'),
        '.claude-plugin/plugin.json': {name: 'a', version: '1.1.0'},
        [settings]: {...hook('two'), permissions: {defaultMode: 'default', deny: ['Write(.env)']}},
        'opencode.json': {}
      },
      '--format json'
    )
  )
  assert.equal(Object.fromEntries(changes.map(({name, grants, what}) => [name, [grants, what]])), {
    Stop: [true, 'it runs `two` on Stop (before: `one`)'],
    clerk: [
      true,
      '`Bash` is among its tools; model goes from "opus" to "haiku"; tools goes from "Read" to "Read, Bash"'
    ],
    'bash: rm -rf *: deny': [true, 'running `rm -rf` was denied, and is now allowed'],
    'permissions.defaultMode': [
      true,
      'it goes from "plan" to "default", which is looser (it sets what is done without asking)'
    ],
    '.claude/rules/db.md': [false, 'paths goes from "db/**" to "api/**"'],
    'Write(.env)': [false, 'what it covers gets the same answer as before'],
    version: [false, 'it goes from "1.0.0" to "1.1.0"']
  })
})

test('prose is shown line by line, and folded when it is long', async () => {
  const root = write(commit(tree({'CLAUDE.md': 'Keep this.\nNever push.\n'})), {'CLAUDE.md': `Keep this.\n${lines(9)}`})
  const {stdout, status} = await run(root, 'diff HEAD --strict')
  assert.is(status, 0)
  assert.match(stdout, /9 lines added, 1 line removed\n +- Never push\.\n +\+ - line 0\n/)
  assert.match(stdout, /line 5\n +\+ … and 3 more lines\n/)
  assert.not.match(stdout, 'Keep this')
  assert.match((await run(root, 'diff HEAD --all')).stdout, 'line 8')
  assert.equal(changesIn(await run(root, 'diff HEAD --format json'))[0].lines.removed, ['Never push.'])
})

test('each format has the same changes, their places and hosts, and the totals', async () => {
  const before = {'CLAUDE.md': 'Be brief.\n', [settings]: {model: 'opus'}}
  const root = write(commit(tree(before)), {'CLAUDE.md': 'Be brief, kind | clear.\n', [settings]: hook('a')})
  const [text, markdown, json] = await inEachFormat(root)
  assert.equal(text.split('\n'), [
    'Grants: code that may now run, or less that is asked first',
    '  + hook Stop',
    '      in .claude/settings.json, for Claude Code',
    '      it runs `a` on Stop',
    '',
    'What hosts gain or lose',
    '  ~ instructions CLAUDE.md',
    '      for Claude Code',
    '      1 line added, 1 line removed',
    '        - Be brief.',
    '        + Be brief, kind | clear.',
    '  - setting model',
    '      in .claude/settings.json, for Claude Code',
    '      it is no longer set (before: "opus")',
    '',
    'Tokens on every turn: Claude Code 7 (+4).',
    'Since HEAD: 1 added, 1 removed, 1 changed; 1 grant.',
    ''
  ])
  assert.equal(markdown.split('\n').slice(0, 7), [
    '### What this change does to agents',
    '',
    '#### Grants: code that may now run, or less that is asked first',
    '',
    '| Change | Item | What | Where | Hosts |',
    '| --- | --- | --- | --- | --- |',
    '| added | hook Stop | it runs \\`a\\` on Stop | .claude/settings.json | Claude Code |'
  ])
  assert.match(markdown, 'removed<br>\\- Be brief.<br>\\+ Be brief, kind \\| clear. |')
  const {version, changes, tokens} = JSON.parse(json)
  assert.equal([version, changes[0].hosts, tokens], [1, ['claude'], {claude: {before: 3, after: 7}}])

  const same = 'Nothing that a host takes has changed since HEAD.\n'
  const [plain, marked, data] = await inEachFormat(commit(root))
  assert.equal([plain, marked, JSON.parse(data)], [same, same, {version: 1, changes: [], tokens: {}}])
})

test('past 200 changes, prose is counted and not shown', async () => {
  const env = (count) => ({env: Object.fromEntries(Array.from({length: count}, (_, index) => [`A${index}`, '1']))})
  const root = commit(tree({'CLAUDE.md': 'Old.\n'}))
  const shows = async (count, flags = '') => {
    write(root, {'CLAUDE.md': 'New.\n', [settings]: env(count)})
    return (await run(root, `diff HEAD --host claude${flags}`)).stdout.includes('+ New.')
  }
  assert.equal([await shows(199), await shows(200), await shows(200, ' --all')], [true, false, true])
})

test('what is not understood stands apart from what is certain, and fails --strict', async () => {
  const {stdout, status} = await diffOf({[settings]: {}}, {[settings]: {moonGate: 'open'}}, '--strict')
  assert.is(status, 1)
  assert.match(stdout, /^Not understood.*\n {2}\+ setting moonGate\n/)
  assert.match(stdout, '0 grants, 1 not understood.')
})

test('a value is compared whole, and shown masked', async () => {
  const withPassword = (DB_PASS) => ({
    [settings]: {env: {DB_PASS}},
    '.mcp.json': {mcpServers: {db: {command: 'db', env: {DB_PASS}}}}
  })
  const root = write(commit(tree(withPassword('hunterone'))), withPassword('huntertwo'))
  for (const format of ['text', 'markdown', 'json']) {
    const {stdout, status} = await run(root, `diff HEAD --strict --format ${format}`)
    assert.is(status, 1)
    assert.not.match(stdout, 'hunter')
  }
})

test("a change cannot hide a host by taking it off the config's list", async () => {
  const after = {...config({hosts: ['codex']}), [settings]: hook('a')}
  const statusWith = async (flags) => (await diffOf(config({hosts: ['claude', 'codex']}), after, flags)).status
  assert.equal([await statusWith('--strict'), await statusWith('--strict --host codex')], [1, 0])
})

test("a nested project sees the repository's root, and not its siblings", async () => {
  const root = commit(tree({'web/rules.config.json': {}, 'web/CLAUDE.md': 'Ours.\n'}))
  write(root, Object.fromEntries(['', 'web/', 'api/'].map((folder) => [folder + settings, hook('a')])))
  const paths = changesIn(await run(`${root}/web`, 'diff HEAD --format json')).map(({path}) => path)
  assert.equal(paths.sort(), [`../${settings}`, settings])
})

test("a submodule that holds a hook's script moves, and is not checked out", async () => {
  const root = commit(tree({[settings]: hook('sh sub/a.sh'), '.gitmodules': '[submodule "sub"]\n\tpath = sub\n'}))
  const point = (digit) => git(root, 'update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},sub`)
  write(root, {'sub/x': ''})
  write(root, {'sub/x': null})
  point('1')
  git(root, 'commit', '--quiet', '--message', 'Add')
  assert.is((await run(root, 'diff HEAD --strict')).status, 0)
  point('2')
  assert.equal(
    changesIn(await run(root, 'diff HEAD --format json')).map(({type, unknown}) => [type, unknown]),
    [['hook', true]]
  )
})

test('a server that is marked as off is a grant for each host that starts it all the same', async () => {
  const root = commit(tree({'CLAUDE.md': 'Ours.\n'}))
  write(root, {'.mcp.json': {mcpServers: {mail: {command: 'mailer', disabled: true}}}})
  const statusOn = async (host) => (await run(root, `diff HEAD --strict --host ${host}`)).status
  assert.equal([await statusOn('claude'), await statusOn('copilot')], [1, 0])
})

test('the whole Markdown and JSON, for a change that is not understood and one to the cost of two hosts', async () => {
  const root = write(commit(tree({'AGENTS.md': 'Be brief, kind and clear.\n'})), {
    'AGENTS.md': 'Be brief.\n',
    '.codex/moon.toml': ''
  })
  const as = async (format) => (await run(root, `diff HEAD --host codex,gemini,opencode --format ${format}`)).stdout
  assert.is(
    await as('markdown'),
    `### What this change does to agents

#### Not understood, so counted as grants

| Change | Item | What | Where | Hosts |
| --- | --- | --- | --- | --- |
| added | setting .codex/moon.toml | it lies in a host's place, and what the host does with it is not known | .codex/moon.toml | Codex |

#### What hosts gain or lose

| Change | Item | What | Where | Hosts |
| --- | --- | --- | --- | --- |
| changed | instructions AGENTS.md | 1 line added, 1 line removed<br>\\- Be brief, kind and clear.<br>\\+ Be brief. | AGENTS.md | Codex and OpenCode |

Tokens on every turn: Codex 3 (-4), OpenCode 3 (-4).

Since HEAD: 1 added, 0 removed, 1 changed; 0 grants, 1 not understood.
`
  )
  assert.equal(JSON.parse(await as('json')), {
    version: 1,
    changes: [
      {
        type: 'setting',
        name: '.codex/moon.toml',
        change: 'added',
        grants: true,
        unknown: true,
        hosts: ['codex'],
        path: '.codex/moon.toml',
        what: "it lies in a host's place, and what the host does with it is not known",
        lines: {removed: [], added: []}
      },
      {
        type: 'instructions',
        name: 'AGENTS.md',
        change: 'changed',
        grants: false,
        unknown: false,
        hosts: ['codex', 'opencode'],
        path: 'AGENTS.md',
        what: '1 line added, 1 line removed',
        lines: {removed: ['Be brief, kind and clear.'], added: ['Be brief.']}
      }
    ],
    tokens: {codex: {before: 7, after: 3}, gemini: {before: 0, after: 0}, opencode: {before: 7, after: 3}}
  })
})

test('a change that costs no token has no line on tokens, and names a permission rule on one line', async () => {
  const {stdout} = await diffOf({[settings]: {}}, {[settings]: {permissions: {allow: ['Bash(ship  --key one)']}}})
  assert.is(
    stdout,
    `Grants: code that may now run, or less that is asked first
  + permission Bash(ship --key [secret])
      in .claude/settings.json, for Claude Code
      running \`ship --key [secret]\` was asked about, and is now allowed

Since HEAD: 1 added, 0 removed, 0 changed; 1 grant.
`
  )
})

test('a long key is shown by its name, and not taken for a secret', async () => {
  const root = write(commit(tree()), {'.claude/settings.json': {disabledMcpjsonServers: ['db']}})
  assert.match((await skillfence(root, ['diff', 'HEAD'])).stdout, '+ setting disabledMcpjsonServers')
})

test.run()
