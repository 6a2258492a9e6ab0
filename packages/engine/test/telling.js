import * as assert from 'uvu/assert'
import {lint, places} from '../../../test/support/run.js'
import {shipped} from '../../../test/support/trees.js'

export const told = (files) => places(lint(files))
export const toldAll = (files) => places(lint({...files, ...shipped('pedantic')}))

/** `recommended` says nothing of these files, and `pedantic` does. */
export function isPedantic(files, ...expected) {
  assert.equal(told(files), [])
  assert.equal(toldAll(files), expected)
}
