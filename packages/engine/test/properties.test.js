import {isError, Lines} from '@skillfence/core'
import {select} from '@skillfence/engine'
import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds, holdsInTurn} from '../../../test/support/properties.js'
import {engine, findingsOf, openTree, save} from '../../../test/support/run.js'
import {shipped, tree, write} from '../../../test/support/trees.js'

const pieces = [
  ...[
    '---',
    'name: mail',
    'name: 01-mail',
    'description: a: b',
    'description: >',
    '  more #x',
    'description: Sorts -> gone',
    'argument-hint: [a]',
    'allowed-tools: A, B(',
    'source_keys: [a]',
    'a: &a *a'
  ],
  ...[
    '# T',
    '## Process',
    '## Output',
    '## Test',
    '## Actions',
    '## Self-review',
    '### Verification outputs',
    '## Commands',
    'Gotchas',
    '===',
    '',
    '',
    ''
  ],
  ...[
    '1. Step',
    '- Test: n/a',
    '- [ ] item',
    '  ```',
    '```md',
    '```',
    '> quote',
    '| Action | b |',
    '| - | - |',
    '| `draft` | TODO |',
    '\tcode',
    '<!--',
    '-->',
    '<!--lint disable V3-->',
    '<!--lint ignore-->',
    '<!-- lint this -->'
  ],
  ...[
    '[a](gone.md#x)',
    '[a](../x.md)',
    '[a](skill.md)',
    '[a]: <b c.md>',
    '[a](%E0%A4)',
    '@./a.md',
    'src: a.md',
    '`references/a.md`',
    '{{x}} $1 !`x`',
    'desk:gone',
    'one two three four five six seven eight nine ten eleven twelve.',
    '\u202E😀é'
  ]
]
const line = fc.oneof({weight: 9, arbitrary: fc.constantFrom(...pieces)}, fc.string({unit: 'grapheme', maxLength: 12}))
const text = fc
  .tuple(fc.constantFrom('', '---\n'), fc.array(line, {maxLength: 24, size: 'max'}))
  .map(([head, body]) => head + body.join('\n'))
const paths = ['01-mail/SKILL.md', '01-mail/actions/01-draft.md', '01-mail/references/sources.md'].map(
  (path) => `plugins/desk/skills/${path}`
)
paths.push(
  'agents/a.md',
  'commands/a.md',
  'memory/a.md',
  'memory/b.md',
  'AGENTS.md',
  '.agents/tasks/a.md',
  '.claude-plugin/plugin.json'
)
const files = fc.record(Object.fromEntries(paths.map((path) => [path, text])), {noNullPrototype: true})
const everything = shipped('recommended', 'framework', 'audit', 'memory', 'tasks')
const root = tree(everything)
const over = (texts) => openTree(root, {texts})

test('any text gives findings inside the file, and no throw', () => {
  holds(150, files, (texts) => {
    const findings = findingsOf(over(texts))
    assert.ok(findings.length > 0)
    for (const {subject, position} of findings.filter(({position}) => position)) {
      const lines = new Lines(texts[subject])
      assert.ok(position.start.line >= 1 && position.end.line <= Math.max(lines.count, 1))
      assert.ok(position.start.offset <= position.end.offset && position.end.offset <= texts[subject].length)
      assert.equal(lines.pointAt(position.start.offset), position.start)
    }
  })
})

test('line ends never change findings', () => {
  const summary = (texts) =>
    findingsOf(over(texts)).map(({subject, rule, about, measure, position}) =>
      [subject, rule, about, measure, position?.start.line].join()
    )
  holds(100, files, (texts) => {
    assert.equal(
      summary(Object.fromEntries(Object.entries(texts).map(([path, lf]) => [path, lf.replaceAll('\n', '\r\n')]))),
      summary(texts)
    )
  })
})

test('file order never matters', () => {
  holds(40, files, fc.shuffledSubarray(paths, {minLength: paths.length}), (texts, order) => {
    const shuffled = over(Object.fromEntries(order.map((path) => [path, texts[path]])))
    assert.equal(
      findingsOf(shuffled, [...order, ...select(shuffled, '').filter((path) => !order.includes(path))]),
      findingsOf(over(texts))
    )
  })
})

test('a tree passes right after baseline init, and prune never adds or loosens', async () => {
  await holdsInTurn(30, files, files, async (first, second) => {
    const saved = tree({...everything, ...first})
    save(await engine.baseline.init({cwd: saved}))
    assert.equal(findingsOf(openTree(saved)).filter(isError), [])

    const later = openTree(write(saved, second))
    save(await engine.baseline.prune({cwd: saved}))
    for (const [rule, entries] of openTree(saved).baseline) {
      const left = later.baseline.get(rule).toSorted((a, b) => (a.measure ?? 0) - (b.measure ?? 0))
      for (const {subject, about, measure = 0} of entries) {
        const index = left.findIndex(
          (old) => old.subject === subject && old.about === about && (old.measure ?? Infinity) >= measure
        )
        assert.is(left.splice(index, index === -1 ? 0 : 1).length, 1)
      }
    }
  })
})

test.run()
