import type {Finding, Rule} from '@skillfence/rule-kit'
import {type Dispatched, dispatch} from './dispatch.js'
import type {Run} from './open.js'
import {silence} from './silence.js'

export interface CheckOptions {
  /** The kinds whose totals are due. The default is all. */
  totalsOf?: string[] | undefined
  only?: ((rule: Rule) => boolean) | undefined
}

/** What the rules say of a subject once its comments are obeyed, before the baseline has its say. */
export function inspect(run: Run, subject: string, only?: CheckOptions['only']): Dispatched {
  const {findings, unread} = dispatch(run, subject, only)
  return {findings: unread ? findings : silence(run, subject, findings), unread}
}

/** The whole pipeline for one subject. Every door calls this. */
export function check(run: Run, subject: string, {totalsOf, only}: CheckOptions = {}): Finding[] {
  const {findings, unread} = inspect(run, subject, only)
  const wasRun = (rule: string): boolean => !only && (!unread || rule === 'input')
  // A fix holds on to its file's tree, and findings are kept until the run ends.
  for (const finding of findings) finding.fix = undefined
  return run.postprocessor
    .apply(subject, findings, wasRun)
    .filter(({kind}) => !kind || !totalsOf || totalsOf.includes(kind))
}
