import {spawn} from 'node:child_process'
import {once} from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import {writeTogether} from '@skillfence/project'
import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {parse} from 'yaml'
import {holdsInTurn} from './support/properties.js'
import {cli, command, engine, lint} from './support/run.js'
import {filesIn, framework, home, read, shipped, skill, tree, write} from './support/trees.js'

const mail = '.claude/skills/mail/SKILL.md'
const start = (cwd, ...args) => spawn(process.execPath, [command, ...args], {cwd})

test('a text that can be read in two ways is reported and left', () => {
  const text = '---\nname: a\ndescription: Files mail. Example: file this\n  tools: Read, Grep\n---\n'
  const root = tree({'.claude/agents/a.md': text})
  assert.equal([cli(root, ['fix', '--unsafe']).status, read(root, '.claude/agents/a.md')], [1, text])
})

test('no fix adds, drops or changes any other field', async () => {
  const faulty = fc.constantFrom('a: b', 'Say "hi": it\'s', '[a] [b]', '*.ts', '@lee', 'a: b # c', '"a" b', '{a} b')
  const sound = fc.constantFrom(
    'Read, Grep',
    '[a, b]',
    '"a: b"',
    'true',
    '12',
    '>\n  a: b',
    '\n  - a',
    '\n  a: b',
    'a # b'
  )
  const field = (key) => fc.record({key: fc.constant(key), indent: fc.constantFrom('', '', '', '  '), value: sound})
  const root = tree({[mail]: skill('mail')})
  let fixes = 0
  await holdsInTurn(150, faulty, fc.tuple(field('tools'), field('x-team')), fc.nat(2), async (value, others, place) => {
    const written = others
      .map(({key, indent, value}) => `${indent}${key}: ${value}\n`)
      .toSpliced(place, 0, `description: ${value}\n`)
    write(root, {[mail]: `---\nname: mail\n${written.join('')}---\n`})
    const {writes} = await engine.fix([], {cwd: root, unsafe: true})
    for (const {text} of writes) {
      fixes++
      const [line] = /^description: .*\n/m.exec(text)
      assert.is(text.replace(line, ''), `---\nname: mail\n${written.toSpliced(place, 1).join('')}---\n`)
      assert.ok(value.startsWith(parse(line).description), line)
    }
  })
  assert.ok(fixes > 20)
})

test('a new name needs --unsafe, and fix names what it changed', () => {
  const root = tree({[mail]: skill('post')})
  cli(root, ['fix'])
  assert.is(read(root, mail), skill('post'))
  assert.match(cli(root, ['fix', '--unsafe']).stderr, mail)
  assert.match(read(root, mail), 'name: mail')
})

test('a save that is made while fix works is kept', async () => {
  const root = tree({[mail]: skill('mail', {description: 'Sorts #1 first.'})})
  const {writes} = await engine.fix([], {cwd: root})
  write(root, {[mail]: 'Mine.\n'})
  assert.match(writeTogether(writes).reason, 'changed')
  assert.equal(filesIn(root), {[mail]: Buffer.from('Mine.\n')})
})

test('actions that are added at once share no number and lose no row', async () => {
  const root = tree(framework)
  const statuses = await Promise.all(
    ['send', 'file', 'sign'].map(async (slug) => (await once(start(root, 'new', 'action', home, slug), 'close'))[0])
  )
  const numbers = fs.readdirSync(path.join(root, home, 'actions')).map((name) => name.slice(0, 2))
  const made = statuses.filter((status) => status === 0).length
  assert.ok(made > 0)
  assert.equal(
    [new Set(numbers).size, numbers.length, read(root, `${home}/SKILL.md`).match(/^\| 0\d/gm).length],
    [made + 1, made + 1, made + 1]
  )
})

test('fix follows a file that moved to one other place, and guesses nothing else', () => {
  const folder = path.dirname(mail)
  const root = tree({
    [mail]: skill('mail', {body: '[a](terms.md) [b](references/IBC_PATTERNS.md)\n'}),
    [`${folder}/references/terms.md`]: '# A\n',
    [`${folder}/references/EVM_PATTERNS.md`]: '# B\n'
  })
  assert.not.match(cli(root, ['fix']).stdout, 'EVM')
  assert.match(read(root, mail), '[a](references/terms.md) [b](references/IBC_PATTERNS.md)')
})

test('hook install refuses settings that the host ignores', () => {
  for (const text of ['{\n// Ours.\n}', '{"model": "opus",}', '{"hooks": {}, "hooks": {}}']) {
    const root = tree({'.claude/settings.json': text})
    assert.equal([cli(root, ['hook', 'install', 'claude']).status, read(root, '.claude/settings.json')], [2, text])
  }
  assert.is(cli(tree(), ['hook', 'instal', 'claude']).status, 2)
})

test("what hook install writes passes the check, and uninstall leaves the user's own", () => {
  const hosts = ['claude', 'codex', 'cursor', 'copilot', 'gemini', 'opencode']
  const mine = {model: 'opus', hooks: {PostToolUse: [{matcher: 'Bash', hooks: [{type: 'command', command: 'true'}]}]}}
  const root = tree({'.claude/settings.json': mine})
  cli(root, ['hook', 'install', ...hosts])
  assert.is(cli(root).stdout, '')
  assert.is(cli(root, ['hook', 'uninstall', ...hosts]).status, 0)
  assert.equal(JSON.parse(read(root, '.claude/settings.json')), mine)
  assert.not.match(Object.values(filesIn(root)).join(), 'skillfence')
})

test('messages for someone with no config use no words of the config', () => {
  const found = lint({'.claude/agents/a.md': skill('a', {fields: 'tools: Fax\nskills: [gone]\n'})})
  assert.is(found.length, 2)
  assert.not.match(found.join(), /namespace|tier|kind/)
})

test('each command has its own help, and explain fits the terminal', () => {
  const root = tree({...shipped('recommended', 'framework'), [mail]: skill('mail')})
  for (const name of ['context', 'fix', 'baseline', 'hook', 'measure', 'new', 'test', 'init', 'explain'])
    assert.match(cli(root, [name, '--help']).stdout, new RegExp(`^Usage\n  skillfence ${name}`))
  const {stdout} = cli(root, ['explain', mail], {env: {COLUMNS: '60'}})
  const isToBeCopied = (line) => /^ {2}(?:source |to \w+: )/.test(line)
  assert.equal(
    stdout.split('\n').filter((line) => line.length > 60 && !isToBeCopied(line)),
    []
  )
})

test('--watch checks again on each save', async () => {
  const root = tree({[mail]: skill('mail')})
  const child = start(root, '--watch')
  const summaries = []
  try {
    for await (const chunk of child.stderr) {
      summaries.push(...(String(chunk).match(/\d errors?/g) ?? []))
      if (summaries.includes('1 error')) break
      write(root, {[mail]: skill('mail', {body: '[a](gone.md)\n'})})
    }
  } finally {
    child.kill()
  }
  assert.equal([summaries[0], summaries.at(-1)], ['0 errors', '1 error'])
})

test.run()
