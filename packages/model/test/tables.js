import {allHosts} from '@skillfence/hosts'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {openTree} from '../../../test/support/run.js'
import {tree} from '../../../test/support/trees.js'

export const projectOf = (files, hosts) => openTree(tree(files), {config: 'skillfence:kinds/ignored', hosts}).project

export const hostOf = (id) => allHosts.find((host) => host.id === id)

/** One test for each row, which is some arguments and then what they give. */
export function table(name, give, rows) {
  for (const row of rows) {
    const given = row.slice(0, -1)
    test(`${name}: ${JSON.stringify(given)}`, () => assert.equal(give(...given), row.at(-1)))
  }
}

/** Rows for a table in which many single arguments give the same. */
export const each = (values, result) => values.map((value) => [value, result])

const isMap = (value) => value?.constructor === Object

/** A value with only the keys that an expected one names, at any depth. A list keeps all its items. */
function partStated(actual, expected) {
  if (Array.isArray(actual) && Array.isArray(expected))
    return actual.map((item, index) => partStated(item, expected[index]))
  if (typeof actual !== 'object' || actual === null || !isMap(expected)) return actual
  return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, partStated(actual[key], value)]))
}

/** As `assert.equal`, but an object may have more keys than the test speaks of. */
export const assertLike = (actual, expected) => assert.equal(partStated(actual, expected), expected)

/** As `table`, compared by `assertLike`. */
export function tableLike(name, give, rows) {
  for (const row of rows) {
    const given = row.slice(0, -1)
    test(`${name}: ${JSON.stringify(given)}`, () => assertLike(give(...given), row.at(-1)))
  }
}
