import fs from 'node:fs'
import path from 'node:path'
import {isError} from '@skillfence/core'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {lineOf, linesOf} from '@skillfence/reporters'
import {structuredPatch} from 'diff'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {casesOf, copyOf, folderOfRule} from '../../../test/support/cases.js'
import {pinned} from '../../../test/support/pinned.js'
import {engine, skillfence} from '../../../test/support/run.js'
import {filesIn, read} from '../../../test/support/trees.js'

const findingsIn = async (root) =>
  (await engine.checkProject(await engine.open(root, {allowEmptyKinds: true}))).findings

/** What the line format leaves out. Baselines store the `about` and the measure, so a change to those is a break. */
function detailsOf({subject, position, rule, about, measure, expected, fixIs}) {
  const place = position
    ? `:${position.start.line}:${position.start.column}-${position.end.line}:${position.end.column}`
    : ''
  return `  ${subject}${place} ${rule} ${JSON.stringify({about, measure, expected, fixIs})}\n`
}

function changesBetween(before, after) {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((name) => {
    if (!before[name] || !after[name]) return `  ${before[name] ? 'removed' : 'added'} ${name}\n`
    const {hunks} = structuredPatch(name, name, String(before[name]), String(after[name]), '', '', {context: 0})
    return hunks.flatMap(({oldStart, lines}) =>
      lines.map((line) => `  ${name}:${oldStart} ${line.replace('\r', '\\r')}\n`)
    )
  })
}

/** Runs `fix`, and gives the lines that it changed. */
async function fixOnce(root, ...flags) {
  const before = filesIn(root)
  const {status, stderr} = await skillfence(root, ['fix', ...flags])
  assert.not.equal(status, 2, stderr)
  return [
    ...changesBetween(before, filesIn(root)),
    ...(stderr.match(/^Did give .*\n/gm) ?? []).map((line) => `  ${line}`)
  ]
}

const titled = (title, lines) => (lines.length > 0 ? [`${title}\n`, ...lines] : [])

for (const {id, name, options} of rules.filter(({name}) => casesOf(name).length > 0)) {
  const folder = path.join(folderOfRule(name), 'cases')
  const fixable = []

  test(`${name}: each case gives exactly its findings, at their places`, async () => {
    const details = []
    for (const root of casesOf(name)) {
      const copy = copyOf(root)
      const findings = await findingsIn(copy)
      if (process.env.UPDATE) fs.writeFileSync(path.join(root, 'expected.txt'), linesOf(findings))
      assert.is(linesOf(findings), read(root, 'expected.txt'), root)
      details.push(...titled(path.basename(root), findings.map(detailsOf)))
      if (findings.some(({isFixable}) => isFixable)) fixable.push({title: path.basename(root), copy, findings})
    }
    pinned(path.join(folder, 'details.txt'), details.join(''))
  })

  test(`${name}: a fix removes its finding, adds no error, and changes nothing the second time`, async () => {
    const changes = []
    for (const {title, copy, findings} of fixable) {
      changes.push(
        ...titled(title, await fixOnce(copy)),
        ...titled(`${title}, with --unsafe`, await fixOnce(copy, '--unsafe'))
      )
      const left = await findingsIn(copy)
      const known = new Set(findings.map(({rule, about}) => `${rule} ${about}`))
      const added = left.filter((finding) => isError(finding) && !known.has(`${finding.rule} ${finding.about}`))
      assert.equal([...left.filter(({isFixable}) => isFixable), ...added].map(lineOf), [], title)
      assert.equal(await fixOnce(copy, '--unsafe'), [], title)
    }
    pinned(path.join(folder, 'fixes.txt'), changes.join(''))
  })

  test(`${name}: each option has a case that breaks and one that passes`, () => {
    for (const option of Object.keys(options ?? {default: {}})) {
      const [breaks, passes] = ['breaks', 'passes'].map((half) => path.join(folder, `${option}-${half}`))
      assert.match(read(breaks, 'expected.txt'), ` ${id} `)
      assert.is(read(passes, 'expected.txt'), '')
      for (const root of [breaks, passes]) assert.match(read(root, 'rules.config.json'), `"${options ? option : id}"`)
    }
  })
}

test.run()
