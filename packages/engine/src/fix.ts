import type {Finding, Splice} from '@skillfence/core'
import {spliced} from '@skillfence/core'
import type {Write} from '@skillfence/project'
import type {Result} from './check.js'
import {checkTargets, runRules} from './check.js'
import {checkSince} from './compare.js'
import type {OpenOptions, Run} from './open.js'
import {onTree} from './open.js'
import {Past} from './rewind.js'
import type {Target} from './target.js'

export interface FixOptions extends OpenOptions {
  /** Whether to make the fixes that others can notice too. */
  unsafe?: boolean | undefined
  /** A git ref, so that links and paths can follow the renames since then. */
  since?: string | undefined
}

export interface Fixed {
  /** Each with its path as the output shows it. */
  writes: (Write & {path: string; text: string})[]
  /** What is left once they are made. */
  result: Result
}

export async function fixTargets(targets: Target[], {unsafe = false, since}: FixOptions): Promise<Fixed> {
  const past =
    since === undefined
      ? undefined
      : new Past(
          targets.map(({run}) => run),
          since
        )
  const writes: Fixed['writes'] = []
  const fixed: Target[] = []
  for (const target of targets) {
    const {tree} = target.run.project
    const {texts, run} = await fixAll(past?.inform(target.run) ?? target.run, target.subjects, unsafe)
    for (const [path, text] of texts) writes.push({path: target.prefix + path, ...tree.writeOf(path, text)})
    fixed.push({...target, run})
  }
  return {writes, result: await (past ? checkSince(fixed, past) : checkTargets(fixed))}
}

/** Edits each file, then looks again, since an edit moves or reveals the next. It all happens in memory. */
async function fixAll(
  first: Run,
  subjects: string[],
  unsafe: boolean
): Promise<{texts: Map<string, string>; run: Run}> {
  const {tree} = first.project
  const texts = new Map<string, string>()
  const tried = new Set<string>()
  let run = first
  // A link's text belongs to the file that it points at.
  let pending = subjects.filter((subject) => tree.typeOf(subject) === 'file')
  while (pending.length > 0) {
    const edited: string[] = []
    for (const subject of pending) {
      const splices = nextSplices((await runRules(run, subject, undefined, true)).findings, unsafe)
      const text = spliced(run.project.file(subject), splices)
      // Two rules that undo each other would otherwise never stop.
      if (splices.length === 0 || tried.has(`${subject}\0${text}`)) continue
      tried.add(`${subject}\0${text}`)
      texts.set(tree.realPath(subject), text)
      edited.push(subject)
    }
    pending = edited
    if (pending.length > 0) run = onTree(run, tree.under(texts))
  }
  return {texts, run}
}

/** All the local fixes that do not overlap, or else the first other one. Baselined findings are fixed too. */
function nextSplices(findings: Finding[], unsafe: boolean): Splice[] {
  const local = findings.flatMap(({fix, fixIs}) => (fixIs === 'local' ? (fix?.() ?? []) : []))
  let reached = -1
  const apart = local
    .sort((left, right) => left.start - right.start)
    .filter(({start, end}) => {
      if (start < reached) return false
      reached = end
      return true
    })
  if (apart.length > 0) return apart
  for (const {fix, fixIs} of findings) {
    const splices = fixIs === 'unsafe' && !unsafe ? [] : (fix?.() ?? [])
    if (splices.length > 0) return splices
  }
  return []
}
