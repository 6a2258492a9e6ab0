import type {Finding, Rule, Splice} from '@skillfence/rule-kit'
import {type Dispatched, dispatch} from './dispatch.js'
import type {Run} from './open.js'
import {silence} from './silence.js'

export interface CheckOptions {
  /** The kinds whose totals are due. The default is all. */
  totalsOf?: string[] | undefined
  only?: ((rule: Rule) => boolean) | undefined
}

function unsilenced(run: Run, subject: string, only?: CheckOptions['only']): Dispatched {
  const {findings, unread} = dispatch(run, subject, only)
  return {findings: unread ? findings : silence(run, subject, findings), unread}
}

/** What the rules say of a subject once its comments are obeyed, before the baseline has its say. */
export function inspect(run: Run, subject: string, only?: CheckOptions['only']): Dispatched {
  const dispatched = unsilenced(run, subject, only)
  // A fix holds on to its file's tree, and findings are kept until the run ends.
  for (const finding of dispatched.findings) finding.fix = undefined
  return dispatched
}

/** The edits that mend the first finding that can be mended, baselined or not. */
export function firstFix(run: Run, subject: string): Splice[] | undefined {
  for (const {fix} of unsilenced(run, subject).findings) {
    const splices = fix?.() ?? []
    if (splices.length > 0) return splices
  }
  return undefined
}

/** The whole pipeline for one subject. Every door calls this. */
export function check(run: Run, subject: string, {totalsOf, only}: CheckOptions = {}): Finding[] {
  const {findings, unread} = inspect(run, subject, only)
  const wasRun = (rule: string): boolean => !only && (!unread || rule === 'input')
  return run.postprocessor
    .apply(subject, findings, wasRun)
    .filter(({kind}) => !kind || !totalsOf || totalsOf.includes(kind))
}
