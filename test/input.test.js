import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {limits, toProjectPath} from '@skillfence/core'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {lineOf} from '@skillfence/reporters'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli, findingsOf, lint, openTree, places, remark, remarkLines} from './support/run.js'
import {config, docs, installed, read, skill, tree} from './support/trees.js'

const bomb = `a: &a [x, x, x, x, x, x]\n${[...'bcdefgh'].map((key, index) => `${key}: &${key} [${Array(6).fill(`*${'abcdefg'[index]}`)}]\n`).join('')}`
const hostile = {
  size: 'a'.repeat(limits.bytes + 1),
  quotes: `${'>'.repeat(50_000)} a\n`,
  lists: `${'- '.repeat(20_000)}a\n`,
  emphasis: `${'*a '.repeat(3000)}${' a*'.repeat(3000)}\n`,
  aliases: `---\n${bomb}---\n`,
  brackets: `---\na: ${'['.repeat(20_000)}${']'.repeat(20_000)}\n---\n`,
  utf16: Buffer.from('\uFEFF# A\n', 'utf16le'),
  latin1: Buffer.from('Café\n', 'latin1')
}
const files = {
  ...docs({V1: {optional: true}, V3: {required: ['Plan']}}),
  ...Object.fromEntries(Object.entries(hostile).map(([name, text]) => [`docs/${name}.md`, text])),
  'docs/z.md': '# Z\n'
}

test('a file past a limit gets one input finding, from the command and from remark, and the rest are checked', () => {
  const root = tree({...files, ...installed()})
  const {status, stdout} = cli(root)
  assert.equal(places(stdout), [
    ...Object.keys(hostile)
      .sort()
      .map((name) => `docs/${name}.md input`),
    'docs/z.md:1 V3'
  ])
  assert.is(status, 1)
  assert.is(remarkLines(root).stderr, stdout)
})

test('remark --output writes a file that is too deep back whole', () => {
  const root = tree({...installed(), 'skills/a/SKILL.md': skill('a'), 'deep.md': hostile.quotes})
  assert.is(remark(root, ['deep.md', '--output']).status, 0)
  assert.is(read(root, 'deep.md'), hostile.quotes)
})

test('links, pipes and a folder named like a file never crash or hang', () => {
  const outside = tree({'secret.md': 'SECRET\n', 'more/b.md': 'SECRET\n'})
  const root = tree({
    ...docs({V9: {forbidden: [{text: 'SECRET'}]}, V10: {}}),
    'docs/dangling.md': {link: 'gone.md'},
    'docs/loop.md': {link: 'loop.md'},
    'docs/out.md': {link: path.join(outside, 'secret.md')},
    'docs/far': {link: path.join(outside, 'more')},
    'docs/up': {link: '..'},
    'docs/folder.md/a.md': '[a](../far/b.md#nope) [b](../out.md#nope) [c](../up/docs/folder.md/a.md)\n'
  })
  execFileSync('mkfifo', [path.join(root, 'docs/pipe.md')])
  const {stdout} = cli(root)
  assert.equal(
    places(stdout),
    ['dangling', 'loop', 'out', 'pipe'].map((name) => `docs/${name}.md input`)
  )
  assert.is(cli(root, ['docs/far/b.md']).stdout, '')
})

test('what may not be read gets an input finding, and its baseline entries are not taken for stale', () => {
  const root = tree({...docs({V5: {maxLines: 0}}), 'docs/shut.md': 'x\n', 'docs/shut/a.md': 'x\n'})
  cli(root, ['baseline', 'init'])
  // Permissions do not bind root, so the refusal is staged.
  const real = {openSync: fs.openSync, readdirSync: fs.readdirSync}
  for (const [name, call] of Object.entries(real)) {
    fs[name] = (file, ...rest) => {
      if (/shut(?:\.md|\/)$/.test(file)) throw Object.assign(new Error('refused'), {code: 'EACCES'})
      return call(file, ...rest)
    }
  }
  try {
    assert.equal(places(findingsOf(openTree(root)).map(lineOf)), ['docs/shut.md input', 'docs/shut/ input'])
  } finally {
    Object.assign(fs, real)
  }
})

test('a binary file among references is only judged by its name', () => {
  const found = lint({
    ...config({kinds: {reference: {match: ['refs/*'], rules: {V5: {maxLines: 0}, V8: {maxLength: 3}}}}}),
    'refs/a.png': Buffer.from([0x89, 0xff, 10, 10])
  })
  assert.equal(places(found), ['refs/a.png V8'])
})

test('a broken sibling gives no finding in the file that names it', () => {
  const found = lint({
    '.claude/skills/mail/SKILL.md': hostile.aliases,
    '.claude/agents/a.md': skill('a', {fields: 'skills: [mail]\n'})
  })
  assert.equal(places(found), ['.claude/skills/mail/SKILL.md input'])
})

test('a rule that throws stops the run, naming rule and file', () => {
  const size = rules.find(({id}) => id === 'V5')
  const {check} = size
  size.check = () => assert.unreachable('out of order')
  try {
    assert.throws(
      () => findingsOf(openTree(tree({...docs({V5: {}}), 'docs/a.md': ''}))),
      ({name, message}) => name === 'CannotRun' && message === 'rule V5 crashed on docs/a.md: out of order'
    )
  } finally {
    size.check = check
  }
})

test('Windows paths become project paths', () => {
  const relative = (absolute) => toProjectPath('C:\\repo', absolute, path.win32)
  assert.is(relative('c:\\repo\\skills\\a b\\SKILL.md'), 'skills/a b/SKILL.md')
  assert.is(relative('C:/repo/..notes/a.md'), '..notes/a.md')
  assert.equal(['C:\\repo2\\a.md', 'D:\\repo\\a.md', '\\\\server\\share\\a.md'].map(relative), [
    undefined,
    undefined,
    undefined
  ])
})

test('a no-break space is named, in the language of its file', () => {
  const root = tree({
    ...config({kinds: {tool: {match: ['tools/*'], rules: {V1: {}}}}}),
    'tools/a.json': '{\n\u00A0"name": "a"\n}\n',
    'tools/b.md': '---\nname:\u00A0b\ndescription: B.\n---\n'
  })
  assert.equal(cli(root).stdout.trimEnd().split('\n'), [
    'tools/a.json:2 V1 invalid JSON (a no-break space stands for a space): type a plain space',
    'tools/b.md:2 V1 invalid YAML (a no-break space stands for a space): type a plain space'
  ])
})

test.run()
