import {
  type Allowance,
  type Baseline,
  baselineWrites,
  countEntries,
  type Entry,
  excess,
  type Found,
  Postprocessor,
  prune,
  readBaseline,
  record,
  update
} from '@skillfence/baseline'
import {compareFindings, type Finding, inTurn, isError, type Maybe, resolvePath, sum, unique} from '@skillfence/core'
import type {Write} from '@skillfence/project'
import {type Checked, presented, runOnAll} from './check.js'
import type {Run} from './open.js'
import {type Past, pastOf} from './rewind.js'
import type {Target} from './target.js'
import {findHidden} from './uncover.js'

/** What a command makes of one project's baseline. */
export interface Rewrite extends Pick<Target, 'run' | 'prefix' | 'subjects'> {
  after: Baseline
  writes: Write[]
  /** The findings that the new baseline does not hold. */
  left: Finding[]
}

export interface BaselineCheck {
  /** An error for each entry that holds what the ref did not have. */
  findings: Finding[]
  /** The errors that this change hid by config or comment. */
  hidden: Finding[]
  entries: number
}

async function findAll(target: Target): Promise<Found & {checked: Checked[]}> {
  const checked = await runOnAll(target)
  const bySubject = new Map(checked.map((one) => [one.subject.normalize(), one]))
  return {
    checked,
    findings: checked.flatMap(({findings}) => findings),
    wasRun: (rule, subject) => bySubject.get(subject)?.wasRun(rule) ?? true
  }
}

async function rewrite(
  targets: Target[],
  change: (target: Target, found: Found) => Maybe<Baseline>
): Promise<Rewrite[]> {
  return inTurn(targets, async (target) => {
    const found = await findAll(target)
    const files = await change(target, found)
    const after = new Map([...target.run.baseline, ...files])
    const postprocessor = new Postprocessor(after, () => 'update')
    const left = found.checked.flatMap(
      ({subject, findings, wasRun}) => postprocessor.apply(subject, findings, wasRun).findings
    )
    return {...target, after, left, writes: baselineWrites(target.run.project.tree, files)}
  })
}

export function initBaselines(targets: Target[]): Promise<Rewrite[]> {
  return rewrite(targets, ({run}, found) => record(run.baseline, found))
}

export function pruneBaselines(targets: Target[]): Promise<Rewrite[]> {
  return rewrite(targets, ({run}, found) =>
    prune(run.baseline, found, (subject) => run.project.tree.locate(resolvePath('', subject)) !== undefined)
  )
}

export function updateBaselines(targets: Target[], ref: string): Promise<Rewrite[]> {
  const past = pastOf(targets, ref)
  return rewrite(targets, async ({run}, found) => update(run.baseline, found, await allowanceOf(run, found, past)))
}

export async function checkBaselines(targets: Target[], ref: string): Promise<BaselineCheck> {
  const past = pastOf(targets, ref)
  const results = await inTurn(targets, async (target) => {
    const {run} = target
    const found = await findAll(target)
    return {
      target,
      checked: found.checked,
      findings: presented(target, excess(run.baseline, found, await allowanceOf(run, found, past), ref))
    }
  })
  return {
    findings: results.flatMap(({findings}) => findings).sort(compareFindings),
    hidden: (await findHidden(results, past)).sort(compareFindings),
    entries: sum(targets.map(({run}) => countEntries(run.baseline)))
  }
}

async function allowanceOf(run: Run, found: Found, past: Past): Promise<Allowance> {
  const subjects = unique([
    ...found.findings.filter(isError).map(({subject}) => subject),
    ...run.postprocessor.subjects
  ])
  const findings = (await inTurn(subjects, (subject) => past.findingsOf(run, subject))).flatMap(
    (state) => state.findings
  )
  const recorded = readBaseline(past.runOf(run).project.tree, {
    plugins: run.config.merged.plugins.keys(),
    takesConflicts: true
  })
  const moved = (entry: Entry): Entry => ({
    ...entry,
    subject:
      (run.project.tree.typeOf(entry.subject) ? undefined : past.presentPath(run, entry.subject)) ?? entry.subject
  })
  // An entry may stand under either path, so that one that has yet to follow its file is stale, and not new.
  const both = (entries: Entry[]): Entry[] =>
    entries.flatMap((entry) => (moved(entry).subject === entry.subject ? entry : [entry, moved(entry)]))
  return {findings, baseline: new Map([...recorded].map(([rule, entries]) => [rule, both(entries)]))}
}
