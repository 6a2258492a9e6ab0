import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {lint} from '../../../../test/support/run.js'
import {docs} from '../../../../test/support/trees.js'

// No checkout on macOS or Windows could hold these as a case.
test('two names that differ in case alone collide', () => {
  const found = lint({...docs({V21: {checks: ['case-collision']}}), 'docs/a.md': '', 'docs/A.md': '', 'docs/b.md': ''})
  assert.match(found[0], /^docs\/[aA]\.md V21 "?[aA]\.md"? and "?[aA]\.md"? are one name on Windows and macOS/)
  assert.not.match(found.join(), 'b.md')
})

test.run()
