// What an ordinary repository may hold, and what must never come of it.
import fs from 'node:fs'
import path from 'node:path'
import {defineRule} from '@skillfence/core'
import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds, holdsInTurn} from '../../../test/support/properties.js'
import {check, commit, engine, findingsOf, git, lint, openTree, places, skillfence} from '../../../test/support/run.js'
import {config, docs, filesIn, lines, read, shipped, skill, tree, write} from '../../../test/support/trees.js'
import {createEngine} from '../src/index.ts'

const pieces = [
  '/',
  '..',
  '.',
  '\\',
  '@',
  '~',
  'C:',
  'https:',
  '//',
  'a',
  'lib',
  '.md',
  '.sh',
  '*',
  '**',
  '{',
  '[',
  '%',
  '%2F',
  '#',
  '?',
  ' ',
  '\0',
  '$',
  '${CLAUDE_PLUGIN_ROOT}',
  'é'
]
const anyPath = fc
  .array(fc.oneof({weight: 9, arbitrary: fc.constantFrom(...pieces)}, fc.string({maxLength: 4})), {maxLength: 7})
  .map((parts) => parts.join(''))

test('any text, in every place where a path is read, gives findings and no crash', () => {
  const root = tree({...shipped('recommended', 'audit', 'vet'), 'lib/a.md': ''})
  holds(300, anyPath, (text) => {
    const json = JSON.stringify
    const prose = `@${text} [a](${text}) [b](<${text}>) \`${text}\` \`sh ${text}\` src: ${text} #[[file:${text}]] \`npm --prefix ${text} run a\`\n`
    const hooks = {
      Stop: [
        {
          hooks: [
            {type: 'command', command: text},
            {type: 'command', command: `sh "${text}"`}
          ]
        }
      ]
    }
    const texts = {
      'CLAUDE.md': prose,
      'GEMINI.md': prose,
      '.kiro/steering/a.md': prose,
      '.claude/skills/a/SKILL.md': skill('a', {body: prose}),
      '.claude/rules/a.md': `---\npaths: [${json(text)}]\n---\n`,
      '.claude/settings.json': json({hooks, apiKeyHelper: text, claudeMdExcludes: [text]}),
      '.github/hooks/a.json': json({version: 1, hooks: {agentStop: [{bash: './a.sh', cwd: text}]}}),
      '.gemini/settings.json': json({context: {fileName: text}}),
      '.codex/config.toml': `project_doc_fallback_filenames = [${json(text)}]\n`,
      'opencode.json': json({instructions: [text]}),
      'apm.lock.yaml': json({local_deployed_file_hashes: {[text]: 'a'}}),
      '.claude-plugin/marketplace.json': json({
        name: 'a',
        owner: {name: 'a'},
        metadata: {pluginRoot: text},
        plugins: [{name: 'a', source: text}]
      }),
      'plugins/a/.claude-plugin/plugin.json': json({name: 'a', skills: text, hooks: text, mcpServers: [text]})
    }
    assert.ok(findingsOf(openTree(root, {texts})).every(({problem, advice}) => problem && advice))
  })
})

test('after a fix follows a rename, each reference still parses and resolves, or was left as it was', async () => {
  const name = fc.array(fc.constantFrom('a', ' ', '(', ')', '#', '%20', '`', '<', '&amp;', '_', 'é', '@'), {
    minLength: 1,
    maxLength: 4
  })
  const notes = '[a](docs/old.md)\n\n@docs/old.md\n\n`docs/old.md`\n'
  const start = commit(tree({'CLAUDE.md': notes, 'docs/old.md': lines(20)}))
  let followed = 0
  await holdsInTurn(25, name, async (parts) => {
    const moved = `docs/new${parts.join('')}.md`
    write(start, {'CLAUDE.md': notes, [moved]: lines(20)})
    fs.rmSync(path.join(start, 'docs/old.md'), {force: true})
    await skillfence(start, ['fix', '--since', 'HEAD'])
    const left = read(start, 'CLAUDE.md').match(/old\.md/g)?.length ?? 0
    assert.is((await check(start, '--since', 'HEAD')).length, left)
    // A reference that still parses is missed once its file is gone.
    write(start, {[moved]: null})
    assert.equal(
      places(await check(start)).filter((place) => place.endsWith('V10')),
      ['CLAUDE.md:1 V10', 'CLAUDE.md:3 V10']
    )
    followed += 3 - left
  })
  assert.ok(followed > 25)
})

test('a glob of many stars is refused, and not tried', () => {
  const found = lint({'.claude/rules/a.md': `---\npaths: ["${'*a'.repeat(30)}b"]\n---\n`, [`${'a'.repeat(80)}.ts`]: ''})
  assert.match(found.join(), 'has more than 3 stars')
})

test('a rule that crashes on one file hides no other finding', async () => {
  const crash = defineRule({
    id: 'V99',
    name: 'crash',
    description: 'Crashes.',
    reads: 'text',
    check: ({file}) => file.name === 'a.md' && file.nothing()
  })
  const root = tree({...docs({V10: {}, V99: {}}), 'docs/a.md': '[a](gone.md)\n', 'docs/b.md': '[a](gone.md)\n'})
  const crashes = []
  const withCrash = createEngine({...engine, rules: [...engine.rules, crash]})
  const {findings} = await withCrash.checkPaths([], {cwd: root, onCrash: ({message}) => crashes.push(message)})
  assert.equal(
    findings.map(({subject}) => subject),
    ['docs/a.md', 'docs/b.md']
  )
  assert.match(crashes.join(), 'V99 crashed on docs/a.md')
  assert.throws(() => createEngine({...engine, rules: [crash, crash]}), /two rules have the id "V99"/)
})

test('no file passes unread: not one saved as UTF-16, nor one that a fallback kind takes', () => {
  assert.match(
    lint({'.cursor/rules/a.mdc': Buffer.from('\uFEFFHi.\n', 'utf16le')}).join(),
    /^\.cursor\/rules\/a\.mdc.*UTF-/
  )
  const own = config({extends: 'skillfence:recommended', kinds: {rest: {match: ['**/*'], fallback: true}}})
  assert.equal(places(lint({...own, '.mcp.json': '{'})), ['.mcp.json:1 V26'])
})

test('--since sees a file that git is told to assume unchanged, and runs no filter, hook or monitor', async () => {
  const root = commit(tree({'CLAUDE.md': 'Hi.\n', '.gitattributes': '*.md filter=own\n'}))
  git(root, 'update-index', '--assume-unchanged', 'CLAUDE.md')
  for (const key of ['filter.own.clean', 'filter.own.smudge', 'core.fsmonitor'])
    git(root, 'config', key, 'touch ran; cat')
  write(root, {'CLAUDE.md': '[a](gone.md)\n'})
  assert.equal(places(await check(root, '--since', 'HEAD')), ['CLAUDE.md:1 V10'])
  assert.not.ok(fs.existsSync(path.join(root, 'ran')))
})

test('a link into a submodule that is not checked out, or past a sparse checkout, is not dead', async () => {
  const root = commit(
    tree({
      'CLAUDE.md': '[a](vendor/a.md) [b](docs/b.md)\n',
      'docs/b.md': '',
      '.gitmodules': '[submodule "vendor"]\n\tpath = vendor\n'
    })
  )
  git(root, 'update-index', '--add', '--cacheinfo', `160000,${'a'.repeat(40)},vendor`)
  git(root, 'commit', '--quiet', '--message', 'Add a submodule')
  git(root, 'sparse-checkout', 'set', 'other')
  fs.mkdirSync(path.join(root, 'vendor'), {recursive: true})
  for (const args of [[], ['--since', 'HEAD']]) assert.is((await skillfence(root, args)).status, 0)
})

test('no writer follows a link out of the project', async () => {
  const outside = tree({'settings.json': '{}\n'})
  const root = tree({
    'CLAUDE.md': '[a](gone.md)\n',
    '.claude': {link: outside},
    '.agents': {link: outside},
    '.gemini/skills/a/SKILL.md': skill('a')
  })
  const before = filesIn(outside)
  assert.is((await skillfence(root, ['hook', 'install', 'claude'])).status, 2)
  await skillfence(root, ['parity', '--fix', '--host', 'claude,codex,gemini'])
  assert.equal([filesIn(outside), fs.readdirSync(outside)], [before, ['settings.json']])
})

test.run()
