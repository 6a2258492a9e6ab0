// Each rule says, in `affectedBy`, which writes can move its findings. The hook checks nothing else.
import {isError} from '@skillfence/core'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {casesOf, copyOf} from '../../../test/support/cases.js'
import {findingsOf, openTree} from '../../../test/support/run.js'
import {filesIn} from '../../../test/support/trees.js'
import {onTree} from '../src/open.ts'
import {trace} from '../src/trace.ts'

const keysOf = (run) =>
  new Map(
    findingsOf(run)
      .filter(isError)
      .map((one) => [`${one.subject} ${one.rule} ${one.about}`, one])
  )

/** The findings that a write has made, and that the trace of that write does not lead to. */
function missed(now, before, path, findings) {
  const traced = trace(now, [before], [path], new Set())
  return [...findings.get(now)].flatMap(([key, {subject, rule}]) => {
    const reach = traced.get(subject)
    return findings.get(before).has(key) || reach === 'all' || reach?.has(rule) ? [] : key
  })
}

for (const {name} of rules.filter(({name, affectedBy}) => affectedBy && casesOf(name).length > 0))
  test(`${name}: creating, deleting, emptying or filling any file of a case reaches each finding that it makes`, () => {
    for (const root of casesOf(name).map(copyOf)) {
      const whole = openTree(root, {allowEmptyKinds: true})
      const paths = Object.keys(filesIn(root)).filter(
        (path) => !/(?:config|schema)\.json$/.test(path) && !whole.project.tree.isBehindLink(path)
      )
      const findings = new Map([[whole, keysOf(whole)]])
      for (const path of paths.length > 1 ? paths : [])
        for (const text of [null, '']) {
          const other = onTree(whole, whole.project.tree.under(new Map([[path, text]])))
          findings.set(other, keysOf(other))
          assert.equal(
            [...missed(whole, other, path, findings), ...missed(other, whole, path, findings)],
            [],
            `${root} ${path} ${text}`
          )
        }
    }
  })

test.run()
