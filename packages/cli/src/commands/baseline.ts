import {baselineFolder, countEntries} from '@skillfence/baseline'
import {type Finding, isError, own, plural, sum, unique} from '@skillfence/core'
import type {Rewrite} from '@skillfence/engine'
import {writeOrRefuse} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {openFlags, openOptionsOf, parse, usageError} from '../arguments.js'
import {findingsPrinter} from '../findings.js'
import {note} from '../output.js'

const host = {host: openFlags.host}
const against = {...host, against: {type: 'string'}} as const

export function run([action, ...args]: string[]): Promise<number> {
  const act = own({init, update, prune, check}, action ?? '')
  if (!act) throw usageError('baseline takes update, init, prune or check')
  return act(args)
}

/** Saves the baselines of all projects, and says what became of them. */
function save(rewrites: Rewrite[]): {before: number; after: number; files: number} {
  const writes = rewrites.flatMap((rewrite) => rewrite.writes)
  writeOrRefuse(writes)
  return {
    before: sum(rewrites.map(({run}) => countEntries(run.baseline))),
    after: sum(rewrites.map(({after}) => countEntries(after))),
    files: writes.length
  }
}

function errorsLeft(rewrites: Rewrite[]): Finding[] {
  return rewrites.flatMap(({left}) => left).filter(isError)
}

async function init(args: string[]): Promise<number> {
  const rewrites = await (await builtIn()).baseline.init(openOptionsOf(parse(args, host, 0).values))
  const {before, after, files} = save(rewrites)
  note(`Recorded ${plural(after - before, 'error')} in ${plural(files, 'new file')} under ${baselineFolder}`)
  const passedOver = unique(errorsLeft(rewrites).map(({rule}) => rule)).filter((rule) => rule !== 'baseline')
  if (passedOver.length > 0)
    note(
      `Left the files of ${passedOver.join(', ')} as they are, though they lack some errors: \`skillfence baseline update\` records those that are old`
    )
  return 0
}

async function prune(args: string[]): Promise<number> {
  const rewrites = await (await builtIn()).baseline.prune(openOptionsOf(parse(args, host, 0).values))
  const {before, after, files} = save(rewrites)
  note(
    `Removed ${plural(before - after, 'entry')} and rewrote ${plural(files, 'file')}, leaving ${plural(after, 'entry')}`
  )
  const kept = errorsLeft(rewrites).filter(({rule}) => rule === 'baseline').length
  if (kept > 0)
    note(
      `Kept ${plural(kept, 'entry')} whose file seems to have been renamed: \`skillfence baseline update\` moves them`
    )
  return 0
}

async function update(args: string[]): Promise<number> {
  const {values} = parse(args, against, 0)
  const ref = values.against ?? 'HEAD'
  const rewrites = await (await builtIn()).baseline.update(ref, openOptionsOf(values))
  const {before, after, files} = save(rewrites)
  note(`Rewrote ${plural(files, 'file')}: the baseline had ${plural(before, 'entry')}, and has ${after}`)
  const left = errorsLeft(rewrites)
  const unrecorded = left.filter(({rule}) => rule !== 'baseline').length
  if (unrecorded > 0)
    note(`Did not record ${plural(unrecorded, 'error')} that ${ref} did not have: \`skillfence\` lists them`)
  if (left.length > unrecorded)
    note(`Kept ${plural(left.length - unrecorded, 'entry')} that it could not settle: \`skillfence\` says why`)
  return 0
}

async function check(args: string[]): Promise<number> {
  const {values} = parse(args, {...against, strict: {type: 'boolean'}, format: {type: 'string'}}, 0)
  if (!values.against) throw usageError('baseline check needs --against <git ref>')
  const printFindings = await findingsPrinter(values.format)
  const {findings, hidden, entries} = await (await builtIn()).baseline.check(values.against, openOptionsOf(values))
  printFindings([
    ...findings,
    ...hidden.map((finding): Finding => (values.strict ? finding : {...finding, severity: 'warning'}))
  ])
  note(`${plural(findings.length, 'entry')} gained or loosened since ${values.against}, of ${entries}`)
  if (hidden.length > 0)
    note(
      `${plural(hidden.length, 'error')} hidden by config or comment${values.strict ? '' : ', on which --strict would fail'}`
    )
  return findings.length > 0 || (values.strict && hidden.length > 0) ? 1 : 0
}
