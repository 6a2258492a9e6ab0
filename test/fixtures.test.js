import fs from 'node:fs'
import path from 'node:path'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {findCases} from '../packages/authoring/src/test/cases.ts'
import {parseFallback} from '../packages/languages/src/parsers/fallback.ts'
import {parseNative} from '../packages/languages/src/parsers/native.ts'
import {cli, findingsOf, openTree} from './support/run.js'
import {checkout, filesIn, read, tree} from './support/trees.js'

const folder = path.join(checkout, 'fixtures/rules')
const contract = path.join(checkout, 'fixtures/contracts/tasks')
const roots = [
  ...findCases(folder),
  ...findCases(contract).map((root) =>
    tree({...filesIn(root), 'rules.config.json': read(contract, 'rules.config.json')})
  ),
  tree({
    'rules.config.json': {extends: ['skillfence:recommended', 'skillfence:framework']},
    ...filesIn(path.join(checkout, 'fixtures/framework'))
  })
]
const opened = (root, options) => openTree(root, {allowEmptyKinds: true, ...options})

test('every case gives its expected findings', () => {
  const {status, stdout} = cli(checkout, ['test', 'fixtures/rules'])
  assert.is(stdout, `${findCases(folder).length} passed, 0 failed\n`)
  assert.is(status, 0)
})

test('the cases of the tasks contract pass, and make each of its rules fire', () => {
  const {status, stdout} = cli(checkout, ['test', contract, '--require-coverage'])
  assert.is(status, 0, stdout)
})

// V30 needs a real credential, and V36 a history. surface.test.js and gate.test.js make those.
for (const {id, options} of rules.filter(({id}) => !['V30', 'V36'].includes(id))) {
  test(`${id} has a case that breaks each option and one that passes`, () => {
    for (const option of Object.keys(options ?? {default: {}})) {
      const [breaks, passes] = ['breaks', 'passes'].map((half) => path.join(folder, id, `${option}-${half}`))
      assert.ok(fs.existsSync(breaks) && fs.existsSync(passes), `${id} ${option} lacks a case`)
      assert.match(read(breaks, 'expected.txt'), ` ${id} `)
      assert.is(read(passes, 'expected.txt'), '')
      for (const root of [breaks, passes]) assert.match(read(root, 'rules.config.json'), `"${options ? option : id}"`)
    }
  })
}

test('the native and the fallback parser give the same findings, columns included', () => {
  for (const root of roots) {
    assert.equal(findingsOf(opened(root, {parse: parseNative})), findingsOf(opened(root, {parse: parseFallback})), root)
  }
})

test('the parsers agree where satteri alone would not', () => {
  for (const text of [
    '+++\na = 1\n+++\n',
    '---\na: 1\n...\n\ntext\n',
    '---\r\na: 1\r\n---  \r\n# A\r\n',
    '\uFEFF---\n---\ntext',
    '---\na: 1\n'
  ]) {
    const outline = (parse) => parse(text).children.map(({type, value, position}) => ({type, value, position}))
    assert.equal(outline(parseNative), outline(parseFallback), text)
  }
})

test('a subject checked alone gets the findings that it gets in a full run', () => {
  for (const root of roots) {
    const all = findingsOf(opened(root))
    for (const subject of new Set(all.map((finding) => finding.subject))) {
      assert.equal(
        findingsOf(opened(root), [subject]),
        all.filter((finding) => finding.subject === subject),
        root
      )
    }
  }
})

const ways = {
  'with CRLF': (text) => text.replace(/\r?\n/g, '\r\n'),
  'with a BOM': (text) => `\uFEFF${text}`,
  'with no final newline': (text) => text.replace(/\r?\n$/, ''),
  'with decomposed accents': (text) => text.normalize('NFD')
}
for (const [way, change] of Object.entries(ways)) {
  test(`files saved ${way} get the same findings at the same lines`, () => {
    // These cases are about the bytes themselves.
    for (const root of roots.filter((root) => !/V21|Bytes|V5.byHost|symlink/.test(root))) {
      const texts = Object.fromEntries(
        Object.entries(filesIn(root)).map(([name, bytes]) => [name, change(String(bytes))])
      )
      const summary = (run) =>
        findingsOf(run)
          .filter(({about}) => about !== 'bom')
          .map(({subject, rule, about, position}) => [subject, rule, about, position?.start.line])
      assert.equal(summary(opened(root, {texts})), summary(opened(root)), root)
    }
  })
}

test.run()
