import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {checkTree} from '../scripts/accuracy/check.ts'
import {compare} from '../scripts/accuracy/compare.ts'
import {draw} from '../scripts/accuracy/draw.ts'
import {latestVerdicts, readRounds, withVerdicts, writeRound} from '../scripts/accuracy/rounds.ts'
import {scoreTable, totals} from '../scripts/accuracy/scores.ts'
import {commit, git} from './support/run.js'
import {checkout, read, tree} from './support/trees.js'

const row = (line, rest) => ({
  repository: 'seeds/garden',
  commit: 'abc',
  place: `AGENTS.md:${line}:1`,
  message: 'V37/deleted',
  severity: 'warning',
  verdict: 'undrawn',
  ...rest
})
const many = (count, rest) => Array.from({length: count}, (_, index) => row(index + 1, rest))
const drawnOf = (rows) => rows.filter(({verdict}) => verdict === 'drawn')

test('every error is drawn, and at most five warnings of one message from one repository', () => {
  const rows = [...many(30), ...many(30, {repository: 'seeds/shed'}), ...many(9, {severity: 'error'})]
  assert.is(drawnOf(draw(rows, 'one', 100)).length, 19)
  assert.is(drawnOf(draw(rows, 'one', 4)).length, 13)
})

test('the seed decides the sample, and the order of the findings does not', () => {
  const placesOf = (rows, seed) =>
    drawnOf(draw(rows, seed, 5))
      .map(({place}) => place)
      .sort()
  assert.equal(placesOf(many(30), 'one'), placesOf(many(30).reverse(), 'one'))
  assert.not.equal(placesOf(many(30), 'one'), placesOf(many(30), 'two'))
})

test('verdicts are stored and read back, and one on a finding that was not drawn is refused', () => {
  const rows = [row(1, {verdict: 'drawn'}), row(2)]
  const labelled = withVerdicts(rows, '{"n": 1, "verdict": "useless", "reason": "quotes their text"}\n')
  const folder = tree()
  writeRound(folder, 'round-1', labelled)
  assert.equal(readRounds(folder).get('round-1'), [row(1, {verdict: 'useless'}), row(2)])
  assert.throws(() => withVerdicts(rows, '{"n": 2, "verdict": "true"}'), /was not drawn/)
  assert.throws(() => withVerdicts(rows, '{"n": 1, "verdict": "maybe"}'), /is none of/)
})

test('a second look replaces a verdict, and adds no finding', () => {
  const rounds = new Map([
    ['round-1', [row(1, {verdict: 'false'}), row(2, {verdict: 'true'})]],
    ['second-look', [row(1, {message: 'V37/moved', verdict: 'useless'})]]
  ])
  assert.equal(latestVerdicts(rounds), [row(1, {verdict: 'useless'}), row(2, {verdict: 'true'})])
})

test('a finding keeps its verdict under a new id or severity', () => {
  const recorded = [row(1, {verdict: 'true'}), row(2, {verdict: 'false'})]
  const changed = {message: 'V37/moved', severity: 'error'}
  assert.equal(compare(recorded, [row(1, changed), row(3)]), {
    kept: [row(1, {...changed, verdict: 'true'})],
    added: [row(3)],
    removed: [recorded[1]]
  })
})

test('nine in ten meets the bar for a warning, and not for an error', () => {
  const ten = (severity) => [...many(9, {severity, verdict: 'true'}), row(10, {severity, verdict: 'useless'})]
  assert.not.match(scoreTable(ten('warning'))[1], 'under the bar')
  assert.match(scoreTable(ten('error'))[1], 'under the bar')
  assert.is(totals([...ten('error'), row(1)]), '9 of 10 (90%) labelled errors and 0 of 0 labelled warnings are true')
})

test('a clone is checked as if it had no config, and goes by its origin', async () => {
  const root = commit(tree({'CLAUDE.md': 'See [a](./gone.md).\n', 'rules.config.json': {kinds: {}}}))
  git(root, 'remote', 'add', 'origin', 'git@forge.test:seeds/garden.git')
  const {repository, found} = await checkTree(path.resolve(root))
  assert.is(repository, 'seeds/garden')
  assert.equal(
    found.map(({place, message}) => `${place} ${message}`),
    ['CLAUDE.md:1:9 V10/missing']
  )
})

test('the manual states each round as it was labelled', () => {
  const manual = read(checkout, 'docs/accuracy.md')
  const rounds = readRounds(path.join(checkout, 'scripts/accuracy/rounds'))
  rounds.delete('second-look')
  assert.ok(rounds.size > 0)
  for (const [name, rows] of rounds) {
    const repositories = read(checkout, `scripts/accuracy/rounds/${name}.txt`).trim().split('\n').length
    const shares = totals(rows).match(/\d+ of \d+ \(\d+%\)/g)
    assert.match(manual, `| ${name.replace('round-', '')} | ${repositories} | ${shares.join(' | ')} |`)
  }
})

test.run()
