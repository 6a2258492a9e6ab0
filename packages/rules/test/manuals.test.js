import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {generatedDocs} from '../../../scripts/generated-docs.ts'
import {checkout, read} from '../../../test/support/trees.js'

test('the manuals, the index of rules and the tables of hosts are what `npm run docs` writes', () => {
  const stale = [...generatedDocs()].filter(([file, text]) => read(checkout, file) !== text)
  assert.equal(
    stale.map(([file]) => file),
    []
  )
})

test.run()
