// Each rule says, in `affectedBy`, which writes can move its findings. The hook checks nothing else.
import nodePath from 'node:path'
import {isError} from '@skillfence/core'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {casesOf, copyOf, folderOfRule} from '../../../test/support/cases.js'
import {pinned} from '../../../test/support/pinned.js'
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

/** The findings that a write has made and that its trace does not lead to, and the other files that it does lead to. */
function traced(now, before, path, findings) {
  const affected = trace(now, [before], [path], new Set())
  const missed = [...findings.get(now)].flatMap(([key, {subject, rule}]) => {
    const reach = affected.get(subject)
    return findings.get(before).has(key) || reach === 'all' || reach?.has(rule) ? [] : key
  })
  return {missed, others: [...affected.keys()].filter((subject) => subject !== path)}
}

/** Tries each write on a case, and tells how many other files the hook would check for it. */
function reachIn(root) {
  const whole = openTree(root, {allowEmptyKinds: true})
  const files = filesIn(root)
  // The hook does not follow what an edit of .gitignore reveals, and a broken config or schema stops the run.
  const paths = Object.keys(files).filter(
    (path) => !/(?:config\.json|schema\.json|\.gitignore)$/.test(path) && !whole.project.tree.isBehindLink(path)
  )
  const findings = new Map([[whole, keysOf(whole)]])
  return (paths.length > 1 ? paths : []).flatMap((path) => {
    const counts = [null, '', `${files[path]}\n`].flatMap((text) => {
      const other = onTree(whole, whole.project.tree.under(new Map([[path, text]])))
      findings.set(other, keysOf(other))
      const both = [traced(other, whole, path, findings), traced(whole, other, path, findings)]
      assert.equal([...both[0].missed, ...both[1].missed], [], `${root} ${path} ${JSON.stringify(text)}`)
      return Math.max(...both.map(({others}) => others.length))
    })
    return counts.some(Boolean) ? `  ${counts.join(' ')} ${path}\n` : []
  })
}

const legend =
  'The other files that the hook checks when a file comes or goes, is emptied or filled, or gains a blank line.\n'

for (const {name} of rules.filter(({name, affectedBy}) => affectedBy && casesOf(name).length > 0))
  test(`${name}: a write to any file of a case reaches each error that it makes, and no more files than are pinned`, () => {
    const lines = casesOf(name).flatMap((root) => {
      const reach = reachIn(copyOf(root))
      return reach.length > 0 ? [`${nodePath.basename(root)}\n`, ...reach] : []
    })
    pinned(nodePath.join(folderOfRule(name), 'cases/reach.txt'), lines.length > 0 ? legend + lines.join('') : '')
  })

test.run()
