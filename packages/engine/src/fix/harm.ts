// The one test of what a writer may do. No rule guesses at it: the edit is laid over the tree, and the model is asked.

import {type Finding, groupBy, isError, type Project, unique} from '@skillfence/core'
import {type Change, changesBetween, type Difference, generatorOf, isInstalled} from '@skillfence/model'
import {type Laid, type Overlay, Renames} from '@skillfence/project'
import {runRules} from '../check.js'
import {checkWrite} from '../check-write.js'
import {onTree, type Run} from '../open.js'
import {type Edit, pathsOf} from './edits.js'

/** Why an edit is not made. `path` is where that shows. */
export type Harm = {path: string} & (
  | {does: 'grants'; change: Change}
  | {does: 'drops'; change: Change}
  | {does: 'breaks'; error: Finding}
)

/** Whether a tool generates or installed a file, so that an edit would be lost, or would break its lock. */
export function isWrittenByTool(project: Project, path: string): boolean {
  return generatorOf(project, path) !== undefined || isInstalled(project, path)
}

/** What any host would run or allow beyond today, were some files laid over the project. Empty means safe. */
export function grantsOf(run: Run, overlay: Overlay): Change[] {
  const after = onTree(run, run.project.tree.under(overlay))
  return changesBetween(run.project, after.project, {changed: [...overlay.keys()]}).filter(grants)
}

/** No host reads a misspelt key. So it lifts no restraint as it goes, and a host that does not know the right one gains nothing. */
function grants({differences}: Change): boolean {
  const dropsUnknown = (one: Difference): boolean => one.kind === 'power' && one.was?.does === 'unknown' && !one.now
  const addsUnknown = (one: Difference): boolean => one.kind === 'power' && one.now?.does === 'unknown' && !one.was
  const isRespelt = differences.filter(addsUnknown).length <= differences.filter(dropsUnknown).length
  return differences.some((one) => one.grants && !dropsUnknown(one) && !(isRespelt && addsUnknown(one)))
}

/** `after` is the project with the edits made. With `unsafe` they may grant, and still may break nothing. */
export async function harmsOf(before: Run, after: Run, edits: Edit[], unsafe: boolean): Promise<Harm[]> {
  const moves = edits.flatMap(({alteration: one}): [string, string][] =>
    one && 'moveTo' in one ? [[one.path, one.moveTo]] : []
  )
  const renames = new Renames(moves)
  const changed = unique(edits.flatMap(pathsOf))
  const changes =
    unsafe && moves.length === 0
      ? []
      : changesBetween(before.project, after.project, {changed, renamedTo: (path) => renames.renamedTo(path)})
  const harms: Harm[] = changes.flatMap((change): Harm[] => {
    if (!unsafe) return grants(change) ? [{does: 'grants', path: change.path, change}] : []
    // One file in a folder that two hosts link to may have the right name for only one of them.
    const isLost = change.type === 'instructions' && change.change === 'removed'
    return isLost ? [{does: 'drops', path: change.path, change}] : []
  })
  for (const edit of edits)
    for (const error of await errorsGainedIn(before, after, edit.subject))
      if (!(unsafe && error.isFixable)) harms.push({does: 'breaks', path: before.project.realPath(edit.subject), error})

  // Only a fix that says so changes what other files rely on.
  const wide = edits.filter(({findings}) => findings.some(({fixIs}) => fixIs === 'unsafe')).flatMap(pathsOf)
  if (wide.length === 0) return harms
  const {tree} = before.project
  const earlier = new Map<string, Laid>(
    wide.map((path) => [path, tree.typeOf(path) ? {read: () => tree.read(path)} : null])
  )
  const own = new Set([...edits.map(({subject}) => subject), ...moves.flat()])
  for (const error of await checkWrite(after, {before: [earlier], unknown: new Set(), renames}))
    if (error.rule !== 'baseline' && !own.has(error.subject) && !own.has(after.project.realPath(error.subject)))
      harms.push({does: 'breaks', path: '', error})
  return harms
}

/** They are counted by message, since a corrected key changes what the errors below it are about. */
async function errorsGainedIn(before: Run, after: Run, subject: string): Promise<Finding[]> {
  // What shows only once a file parses was wrong before.
  if (before.project.file(subject).fields.status === 'invalid') return []
  const errorsIn = async (run: Run): Promise<Finding[]> => (await runRules(run, subject)).findings.filter(isError)
  const now = await errorsIn(after)
  if (now.length === 0) return []
  const keyOf = ({rule, id}: Finding): string => `${rule} ${id}`
  const earlier = groupBy(await errorsIn(before), keyOf)
  return now.filter((error) => !earlier.get(keyOf(error))?.pop())
}
