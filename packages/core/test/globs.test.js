import fc from 'fast-check'
import picomatch from 'picomatch'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds} from '../../../test/support/properties.js'
import {Globs} from '../src/index.ts'

test('globs match as picomatch does', () => {
  const part = fc.constantFrom(
    'a',
    'b',
    '*',
    '**',
    '*.md',
    'a*',
    '?',
    '{a,b}',
    '{a,b/a}',
    '[ab]',
    '.a',
    '{1..3,a}',
    'a.md'
  )
  const name = fc.constantFrom('a', 'b', 'ab', 'a.md', '.a', '2')
  const joined = (parts) => fc.array(parts, {minLength: 1, maxLength: 4}).map((all) => all.join('/'))
  // Where `a/**` ends a glob, picomatch also takes `a` itself, which is no file in that folder.
  const glob = joined(part).filter((text) => !text.startsWith('!') && !text.endsWith('**'))
  let matched = 0
  holds(5000, glob, joined(name), (text, path) => {
    const wanted = picomatch(text, {dot: true})(path)
    matched += wanted
    assert.is(new Globs([text]).selects(path), wanted)
  })
  assert.ok(matched > 200)
})

test.run()
