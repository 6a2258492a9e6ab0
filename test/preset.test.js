import fs from 'node:fs'
import path from 'node:path'
import preset from '@skillfence/remark-preset-lint'
import {remark as processor} from 'remark'
import remarkDirective from 'remark-directive'
import remarkGfm from 'remark-gfm'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli, node, places, remark, remarkLines} from './support/run.js'
import {action, checkout, config, docs, draft, framework, home, installed, lines, skill, tree} from './support/trees.js'

function fromBoth(files, plugins, imports) {
  const root = tree({...files, ...installed(plugins, imports)})
  const {status, stdout} = cli(root)
  const other = remarkLines(root)
  assert.equal([other.status, other.stderr], [status, stdout])
  return places(stdout)
}

const drifted = {
  ...framework,
  [draft]: `${action}\n## Test\n`,
  [`${home}/references/Bad.json`]: '{}',
  'plugins/desk/skills/loose/SKILL.md': skill('loose')
}

test('remark . and the command print the same, for folders and JSON files too', () => {
  assert.equal(fromBoth(drifted), [
    `${draft}:11 V3`,
    `${home}/references/Bad.json V8`,
    'plugins/desk/skills/loose/ V8',
    'plugins/desk/skills/loose/SKILL.md:1 V7'
  ])
})

test('a finding on another path is shown on SKILL.md, and names that path', () => {
  const {stderr} = remark(tree({...drifted, ...installed()}), ['.', '--quiet', '--no-color'])
  assert.match(stderr, /01-mail\/SKILL\.md\n +error plugins\/desk\/skills\/01-mail\/references\/Bad\.json: name/)
})

test('the command and remark pass over ignored files and linked folders', () => {
  const found = fromBoth({
    '.gitignore': 'tmp/\n',
    'tmp/a/SKILL.md': skill('b'),
    'skills/a/SKILL.md': skill('b'),
    '.claude/skills': {link: '../skills'}
  })
  assert.equal(found, ['skills/a/SKILL.md:2 V1 warning'])
})

test('a nested project is checked under its own config, unless it is ignored', () => {
  const inner = (folder) => ({
    [`${folder}/rules.config.json`]: {kinds: {any: {match: ['*.md'], rules: {V8: {maxLength: 1}}}}},
    [`${folder}/a.md`]: lines(2)
  })
  const root = tree({
    ...docs({V5: {maxLines: 1}}, {ignore: ['docs/cases/']}),
    'docs/a.md': lines(2),
    ...inner('docs/app'),
    ...inner('docs/cases/one'),
    ...installed()
  })
  const {stdout} = cli(root)
  assert.equal(places(stdout), ['docs/a.md:1 V5', 'docs/app/a.md V8'])
  assert.is(remarkLines(root).stderr, stdout)
})

test('lint comments work on the whole file, a stretch and the next block, and a stray one is harmless', () => {
  const found = fromBoth({
    ...docs({V5: {maxLines: 1}, V9: {forbidden: [{text: 'TODO'}]}}),
    'docs/a.md':
      '---\na: b\n---\n\n<!--lint disable V5-->\n\n<!-- lint the code first -->\n\n<!--lint ignore V9-->\n\nTODO\n\nTODO\n\n<!--lint disable-->\n\nTODO\n\n<!--lint enable-->\n\nTODO\n'
  })
  assert.equal(found, ['docs/a.md:13 V9', 'docs/a.md:21 V9'])
})

test('inlineComments false wins, even beside another remark-lint', () => {
  const files = {...docs({V5: {maxLines: 1}}, {inlineComments: false}), 'docs/a.md': '<!--lint disable-->\n\nText.\n'}
  for (const plugins of ['lint, skillfence', 'skillfence, lint']) {
    assert.equal(fromBoth(files, plugins, "import lint from 'remark-lint'"), ['docs/a.md:1 V5'])
  }
})

test('it composes with other lint rules, and their comments work', () => {
  const files = {
    ...docs({V5: {maxLines: 3}}),
    'docs/a.md': 'No newline',
    'docs/b.md': '<!--lint disable final-newline-->\n\nNo newline'
  }
  const root = tree({...files, ...installed('skillfence, newline', "import newline from 'remark-lint-final-newline'")})
  assert.match(remarkLines(root).stderr, /^docs\/a.md:1 final-newline warning: [^\n]*\n$/)
})

test('the parser is native with gfm, and falls back for other syntax', () => {
  // Only remark-parse starts a task item's paragraph at the checkbox.
  const column = (used) => used.parse('- [ ] *a*\n').children[0].children[0].children[0].position.start.column
  assert.is.not(column(processor().use(preset)), column(processor().use(remarkGfm)))
  assert.is(column(processor().use(preset).use(remarkGfm, {singleTilde: true})), column(processor().use(preset)))
  assert.is(
    processor().use(preset).use(remarkDirective).parse(':::note\na\n:::\n').children[0].type,
    'containerDirective'
  )
})

test('without the native binary, the command and remark fall back and find the same', () => {
  const root = tree({
    ...drifted,
    ...installed(),
    'node_modules/skillfence': {link: '../vendor/node_modules/skillfence'}
  })
  const copy = path.join(root, 'vendor/node_modules/skillfence')
  for (const name of ['dist', 'package.json'])
    fs.cpSync(path.join(checkout, name), path.join(copy, name), {recursive: true})
  const {stdout} = cli(root)
  assert.is(remarkLines(root).stderr, stdout)
  assert.is(node(root, [path.join(copy, 'dist/skillfence.cjs')]).stdout, stdout)
})

test('a broken config exits 2 under remark, and is listed once', () => {
  const {status, stderr} = remark(tree({...docs({V99: {}}), 'docs/a.md': '', 'docs/b.md': '', ...installed()}))
  assert.equal([status, stderr.match(/unknown rule "V99"/g).length], [2, 1])
})

test('a project with nothing to check exits 2 from the command and from remark', () => {
  const root = tree({...config({}), 'README.md': '# A\n', ...installed()})
  assert.equal([cli(root).status, remark(root).status], [2, 2])
})

test('as a library, it checks the text in hand against the disk', async () => {
  const cwd = tree(framework)
  const {messages} = await processor().use(preset).process({cwd, path: draft, value: '## Output\n'})
  assert.equal(
    messages.map(({ruleId, source, fatal}) => [source, ruleId, fatal]),
    [['remark-lint', 'V3', true]]
  )
  assert.equal((await processor().use(preset).process('# No path\n')).messages, [])
})

test.run()
