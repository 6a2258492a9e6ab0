import {unique} from '@skillfence/core'
import type {Alteration, Disk, Write} from '@skillfence/project'
import {checkTargets, type Result} from '../check.js'
import {checkSince} from '../compare.js'
import type {OpenOptions, Run} from '../open.js'
import {pastOf} from '../rewind.js'
import {select} from '../select.js'
import type {Target} from '../target.js'
import {Fixer, type Withheld} from './fixer.js'

export interface FixOptions extends OpenOptions {
  /** Whether to make the fixes that grant something, move a file or change a name too. */
  unsafe?: boolean | undefined
  /** A git ref, so that links and paths can follow the renames since then. */
  since?: string | undefined
}

export interface Fixed {
  /** Each with its path as the output shows it. */
  writes: (Write & {path: string; text: string})[]
  /** The moves and run bits, each with its project's disk. */
  alterations: {disk: Disk; prefix: string; alteration: Alteration}[]
  /** The fixes that would have done harm. Their paths are as the output shows them. */
  withheld: Withheld[]
  /** What is left once they are made. */
  result: Result
}

export async function fixTargets(targets: Target[], {unsafe = false, since}: FixOptions): Promise<Fixed> {
  const past = since === undefined ? undefined : pastOf(targets, since)
  const writes: Fixed['writes'] = []
  const fixed: Target[] = []
  const withheld: Withheld[] = []
  const alterations: Fixed['alterations'] = []
  for (const target of targets) {
    const {tree} = target.run.project
    const {prefix, subjects} = target
    const fixer = new Fixer(past?.inform(target.run) ?? target.run, unsafe)
    await fixer.fix(subjects)
    for (const [path, text] of fixer.texts) writes.push({path: prefix + path, ...tree.writeOf(path, text)})
    for (const alteration of fixer.alterations) alterations.push({disk: tree.disk, prefix, alteration})
    for (const {finding, harm} of fixer.withheld)
      withheld.push({finding: {...finding, subject: prefix + finding.subject}, harm})
    // A moved file may be checked under the name of a link that leads to it.
    const added =
      fixer.moved.length > 0
        ? select(fixer.run, '').filter((path) => fixer.moved.includes(fixer.run.project.realPath(path)))
        : []
    fixed.push({...target, run: fixer.run, subjects: unique([...subjects, ...added])})
  }
  return {writes, alterations, withheld, result: await (past ? checkSince(fixed, past) : checkTargets(fixed))}
}

/** One file's text once all its safe fixes are made, if it has any. */
export async function fixedText(run: Run, subject: string): Promise<string | undefined> {
  const real = run.project.realPath(subject)
  const fixer = new Fixer(run, false)
  await fixer.fix([real])
  return fixer.texts.get(real)
}
