import {remark} from 'remark'
import finalNewline from 'remark-lint-final-newline'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {tree} from '../../../test/support/trees.js'
import links from '../../rules/links/src/plugin.ts'
import baseline from '../src/plugin.ts'

const recorded = (rule, ...abouts) => ({
  [`baseline/${rule}.json`]: {version: 1, rule, entries: abouts.map((about) => ({subject: 'a.md', about}))}
})
const cwd = tree({
  'rules.config.json': {},
  'a.md': '',
  ...recorded('V10', 'old.md', 'mended.md'),
  ...recorded('V5', 'lines')
})
const processor = remark().use(finalNewline).use(links).use(baseline)

test("after a rule that is used alone, it holds what is recorded, and keeps new findings and other plugins' messages", async () => {
  const {messages} = await processor.process({cwd, path: 'a.md', value: '[a](old.md) [b](new.md)'})
  assert.equal(
    messages.map(({source, ruleId, fatal, reason}) => [source, ruleId, fatal, /"(.+?)"/.exec(reason)?.[1]]),
    [
      ['remark-lint', 'final-newline', false, undefined],
      ['remark-lint', 'V10', false, 'new.md'],
      ['remark-lint', 'baseline', true, 'mended.md']
    ]
  )
})

test('a text with no path is left as it is', async () => {
  assert.is((await remark().use(finalNewline).use(baseline).process('Hi')).messages.length, 1)
})

test.run()
