import {hasGrown, pair} from '@skillfence/baseline'
import {andThen, type Document, type Finding, groupBy} from '@skillfence/core'
import {applyBaseline, checkTargets, type Result} from './check.js'
import type {Past} from './rewind.js'
import type {Target} from './target.js'

interface State {
  findings: Finding[]
  /** With it, a finding is first matched with one on a line of the same text, so the right one of two is called new. */
  file?: Document
}

/** The findings beyond those of an earlier state. Like the baseline, it goes by what they are about, not by line. */
export function gained(now: State, before: State): Finding[] {
  const keyOf = ({subject, rule, about, severity}: Finding): string => [subject, rule, about, severity].join('\0')
  const lineOf = ({file}: State, {position}: Finding): string =>
    file && position ? file.slice(file.lines.around(position.start.offset ?? 0)).slice(0, 200) : ''
  const earlier = groupBy(before.findings, (finding) => keyOf(finding) + lineOf(before, finding))
  const moved = now.findings.filter((finding) => !earlier.get(keyOf(finding) + lineOf(now, finding))?.pop())
  const left = groupBy([...earlier.values()].flat(), keyOf)
  return moved.filter((finding) => !left.get(keyOf(finding))?.pop())
}

/** Those that were there before, with a smaller measure. */
function grown(now: Finding[], before: Finding[], ref: string): Finding[] {
  const measured = groupBy(
    now.filter(({measure}) => measure !== undefined),
    ({rule, severity}) => `${rule} ${severity}`
  )
  return [...measured.values()].flatMap((findings) =>
    pair(
      findings,
      before.filter(({rule, severity}) => rule === findings[0]?.rule && severity === findings[0].severity)
    )
      .paired.filter(([finding, was]) => hasGrown(finding, was))
      .map(([finding, was]) => ({...finding, problem: `${finding.problem} (${was.measure} at ${ref})`}))
  )
}

/** The baseline hides nothing here, since it could only hold what the ref had. An entry that went stale since is new. */
export function checkSince(targets: Target[], past: Past): Promise<Result> {
  const informed = targets.map((target) => ({...target, run: past.inform(target.run)}))
  return checkTargets(informed, (run, checked) => {
    const {subject, findings} = checked
    const isStale = ({rule}: Finding): boolean => rule === 'baseline'
    const stale = applyBaseline(run, checked).findings.filter(isStale)
    if (findings.length + stale.length === 0) return {findings, held: 0}
    return andThen(past.findingsOf(run, subject), (before) => {
      const wasStale = applyBaseline(run, {...checked, findings: before.findings}).findings.filter(isStale)
      const fresh = gained(
        {findings: [...findings, ...stale], file: run.project.file(subject)},
        {...before, findings: [...before.findings, ...wasStale]}
      )
      const larger = grown(findings, before.findings, past.ref)
      const places = new Set(larger.map(({position}) => position))
      return {
        findings: [...fresh.filter(({measure, position}) => measure === undefined || !places.has(position)), ...larger],
        held: 0
      }
    })
  })
}
