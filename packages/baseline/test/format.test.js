import {contentOf, Disk, FileTree, missing} from '@skillfence/project'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {tree} from '../../../test/support/trees.js'
import {formatBaselineFile, parseBaseline} from '../src/format.ts'
import {baselineWrites, countEntries, readBaseline} from '../src/read.ts'

const entry = (subject, about, measure) => ({subject, about, measure})
const file = (entries, more) => JSON.stringify({version: 1, rule: 'V5', entries, ...more})
const parse = (text, options) => parseBaseline(['baseline/V5.json'], () => (text ? contentOf(text) : missing), options)
const treeOf = (files) => new FileTree(new Disk(tree(files)))

function problemOf(work) {
  try {
    work()
  } catch ({problems: [{text, hint}]}) {
    return `${text.replace('baseline baseline/V5.json: ', '')} / ${hint}`
  }
}

test('a file has one entry a line, sorted, with the largest of equals first', () => {
  assert.is(
    formatBaselineFile('V5', [
      entry('b', 'a'),
      entry('a', 'y', 1),
      entry('a', 'y', 2),
      entry('a', 'x'),
      entry('a', 'y')
    ]),
    `{
  "version": 1,
  "rule": "V5",
  "entries": [
    {"subject":"a","about":"x"},
    {"subject":"a","about":"y","measure":2},
    {"subject":"a","about":"y","measure":1},
    {"subject":"a","about":"y"},
    {"subject":"b","about":"a"}
  ]
}
`
  )
  assert.match(formatBaselineFile('V5', []), '"entries": []\n')
})

test('accents are composed as a file is read', () => {
  assert.equal(parse(file([entry('e\u0301', 'e\u0301', 3)])).get('V5'), [entry('é', 'é', 3)])
})

test('only the files of rules, of plugins and of input are ours', () => {
  const paths = ['V5', 'own', 'input', 'other', 'xV5', 'V5x'].map((name) => `baseline/${name}.json`)
  const read = (path) => contentOf(file([], {rule: path.slice(9, -5)}))
  assert.equal(
    [...parseBaseline([...paths, 'baseline/V6.json.bak', 'old/baseline/V7.json'], read, {plugins: ['own']}).keys()],
    ['V5', 'own', 'input']
  )
})

test('a broken file is refused, with its cause and what to do', () => {
  const restore = ' / restore it from git'
  const badEntries = [
    1,
    {subject: 1, about: 'a'},
    {subject: 'a', about: 1},
    entry('a', 'a', '1'),
    {...entry('a', 'a'), line: 1}
  ]
  for (const [text, problem] of [
    ['[]', `has no "version"${restore}`],
    [file([], {version: '1'}), `has no "version"${restore}`],
    [file([], {version: 2}), 'has version 2, and this release reads version 1 / upgrade skillfence'],
    [file([], {version: 0}), `is not a baseline of version 1${restore}`],
    [file({}), `is not a baseline of version 1${restore}`],
    [file([], {rule: 'V6'}), `is for the rule "V6"${restore}`],
    ['{\n<<<<<<< ours\n', 'holds merge markers / run `skillfence baseline update`, which resolves them'],
    ...badEntries.map((bad) => [file([entry('a', 'a'), bad]), `entry 2 is not {subject, about, measure}${restore}`])
  ])
    assert.is(
      problemOf(() => parse(text)),
      problem
    )
  assert.match(
    problemOf(() => parse('{')),
    /^invalid JSON \(.+\)/
  )
  assert.is(
    problemOf(() => parse('')),
    `${missing.obstacle.problem} / ${missing.obstacle.advice}`
  )
  assert.is(parse(file([entry('a', '======= <<<<<<<')])).size, 1)
})

test('a conflict gives the entries of both sides, once each, whatever its style', () => {
  const line = (name) => `    {"subject":"${name}","about":"x"}`
  for (const base of ['', `||||||| base\n${line('z')}\n`])
    for (const end of ['\n', '\r\n']) {
      const text = `{"version": 1, "rule": "V5", "entries": [\n${line('a')}\n<<<<<<< ours\n${line('b')},\n${base}=======\n${line('c')}\n${line('d')}\n>>>>>>> theirs\n  ]}`
      const entries = parse(text.replaceAll('\n', end), {takesConflicts: true}).get('V5')
      assert.equal(
        entries.map(({subject}) => subject),
        ['a', 'b', 'c', 'd']
      )
    }
})

test('the folder may be missing, a file or a link, but may not lead out of the project', () => {
  const held = {'V5.json': file([entry('a', 'a'), entry('b', 'b')])}
  const trees = [
    {},
    {baseline: 'A file.'},
    {'kept/V5.json': held['V5.json'], baseline: {link: 'kept'}},
    {baseline: {link: 'gone'}}
  ]
  assert.equal(
    trees.map((files) => countEntries(readBaseline(treeOf(files)))),
    [0, 0, 2, 0]
  )
  assert.is(
    problemOf(() => readBaseline(treeOf({baseline: {link: tree(held)}}))),
    'baseline baseline/: links out of the project / put the folder itself here'
  )
})

test('a file that differs only in its line ends is not written again', () => {
  const files = treeOf({'baseline/V5.json': formatBaselineFile('V5', []).replaceAll('\n', '\r\n')})
  const writes = baselineWrites(
    files,
    new Map([
      ['V5', []],
      ['V6', []]
    ])
  )
  assert.equal(
    writes.map(({text}) => text),
    [formatBaselineFile('V6', [])]
  )
})

test.run()
