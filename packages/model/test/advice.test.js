import fs from 'node:fs'
import path from 'node:path'
import {isError} from '@skillfence/core'
import {lineOf} from '@skillfence/reporters'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {engine, skillfence} from '../../../test/support/run.js'
import {probeTreesOf, recordedHosts} from './probe-trees.js'

const suites = ['skill', 'command', 'agent', 'hook', 'fires', 'server', 'manifest']
const faultOf = ({subject, rule, about}) => `${subject} ${rule} ${about}`

/** Takes the first text that an editor offers for each finding that `fix` has left, one a file. */
function takeOffers(root, findings) {
  const offers = findings.filter(({expected, position}) => expected?.length > 0 && position)
  for (const {subject, expected, position} of new Map(offers.map((one) => [one.subject, one])).values()) {
    const file = path.join(root, subject)
    const text = fs.readFileSync(file, 'utf8')
    fs.writeFileSync(file, text.slice(0, position.start.offset) + expected[0] + text.slice(position.end.offset))
  }
}

for (const id of recordedHosts)
  test(`following the advice on a probe of ${id} leads to no other error`, async () => {
    const findingsIn = async (root) => (await engine.checkProject(await engine.open(root, {hosts: [id]}))).findings
    let followed = 0
    for (const {root} of probeTreesOf(id, suites)) {
      const before = await findingsIn(root)
      if (!before.some(({isFixable, expected}) => isFixable || expected)) continue
      followed++
      await skillfence(root, ['fix', '--unsafe', '--host', id])
      takeOffers(root, await findingsIn(root))
      // A fix may move a file, which takes its other faults along.
      const subjects = new Set(before.map(({subject}) => subject))
      const known = new Set(before.filter(isError).flatMap((one) => [faultOf(one), faultOf({...one, subject: ''})]))
      // Broken YAML hides that a host refuses the very key whose value lacked its quotes.
      const wasHidden = ({subject, about}) =>
        before.some(
          (old) =>
            old.subject === subject &&
            about === `key ${/^[\w-]+(?=:)/.exec(old.expected?.[0])}` &&
            old.id === 'unquoted-value'
        )
      const added = (await findingsIn(root)).filter(
        (one) =>
          isError(one) &&
          !wasHidden(one) &&
          !known.has(faultOf(subjects.has(one.subject) ? one : {...one, subject: ''}))
      )
      assert.equal(added.map(lineOf), [])
    }
    assert.ok(followed > 0)
  })

test.run()
