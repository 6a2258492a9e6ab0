import {compareFindings, type Finding, isError, isFolder, unique} from '@skillfence/core'
import type {Overlay, Renames} from '@skillfence/project'
import {applyBaseline, runRules} from './check.js'
import {gained} from './compare.js'
import {onTree, type Run} from './open.js'
import {trace} from './trace.js'

/** A write, as the project's files were before it. The run that goes with it has them as they are now. */
export interface WriteStates {
  /** Several when an edit could have been in several places. */
  before: Overlay[]
  /** The files whose earlier text cannot be known. They are hidden in `before`. */
  unknown: Set<string>
  renames: Renames
}

/** The errors that the project has now, and did not have before a write. */
export async function checkWrite(opened: Run, {before, unknown, renames}: WriteStates): Promise<Finding[]> {
  const earlier = before.map((overlay) => onTree(opened, opened.project.tree.under(overlay)))
  const [first] = earlier
  if (!first) return []
  const written = [...(before[0]?.keys() ?? [])]
  const formerPath = (path: string): string => (isFolder(path) ? undefined : renames.formerPath(path)) ?? path
  const now = onTree(opened, opened.project.tree, {
    project: first.project,
    formerPath,
    renamedTo: (path) => renames.renamedTo(path),
    isSurelyRenamed: () => true,
    changed: written
  })

  // A rule that only ever warns has nothing to say here, and is not run.
  const blocking = new Set(['input', ...now.ruleMap.blockingRules()])
  const found: Finding[][] = []
  for (const [subject, rules] of trace(now, earlier, written, unknown)) {
    const errorsIn = async (run: Run, path: string): Promise<Finding[]> => {
      const checked = await runRules(run, path, (id) => blocking.has(id) && (rules === 'all' || rules.has(id)))
      return applyBaseline(run, checked).findings.filter(isError)
    }
    const errors = await errorsIn(now, subject)
    // Whether an entry fired before cannot be known either, and its going stale is not a break.
    if (unknown.has(subject)) found.push(errors.filter(({rule}) => rule !== 'baseline'))
    if (unknown.has(subject) || errors.length === 0) continue
    for (const run of earlier) {
      const former = formerPath(subject)
      // An error in the text moves with its file. One in the name is a new one.
      const old = (await errorsIn(run, former)).map((error) => (error.position ? {...error, subject} : error))
      found.push(
        gained({findings: errors, file: now.project.file(subject)}, {findings: old, file: run.project.file(former)})
      )
    }
  }
  return unique(found.flat()).sort(compareFindings)
}
