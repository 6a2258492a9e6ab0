import type {Applied} from '@skillfence/baseline'
import {entriesOf} from '@skillfence/config'
import {
  andThen,
  compareFindings,
  configName,
  type Finding,
  fewOf,
  inTurn,
  isRecord,
  type Maybe,
  own,
  sum,
  unique
} from '@skillfence/core'
import {generatorOf, isInstalled} from '@skillfence/model'
import {checkoutOf, folderFrom} from '@skillfence/project'
import {canRead, type Dispatched, dispatch, type Only} from './dispatch.js'
import {infoOf, type Run} from './open.js'
import {kindsWithTotals} from './select.js'
import {silence} from './silence.js'
import type {Target} from './target.js'

/** What the rules say of a subject once its comments are obeyed, before the baseline has its say. */
export interface Checked extends Dispatched {
  subject: string
  silenced: Finding[]
  wasRun: Only
}

export interface Result {
  /** Sorted, with their paths as the output shows them. */
  findings: Finding[]
  /** How many paths had a kind. */
  paths: number
  silenced: number
  baselined: number
  /** What was not checked, though the user may think it was. */
  notices: string[]
  targets: Target[]
}

/** From this many subjects on, memory matters more than a few repeated reads. */
const largeRun = 3000
const subjectsPerTurn = 500
const unfixable = {fix: undefined, fixFile: undefined, fixIs: undefined, isFixable: false}

/** Findings keep their fixes only when asked, since a fix holds on to its file's tree. */
export function runRules(run: Run, subject: string, only: Only = () => true, keepsFixes = false): Maybe<Checked> {
  return andThen(dispatch(run, subject, only), ({findings, unread, crashed = []}) => {
    // No other checkout has a file that git ignores, so it may fail none.
    if (findings.length > 0 && run.project.listing.isUnshared(subject))
      for (const finding of findings) finding.severity = 'warning'
    const generator = findings.length > 0 ? generatorOf(run.project, subject) : undefined
    // An edit here would be lost at the next run of the tool.
    for (const finding of generator ? findings : [])
      Object.assign(finding, unfixable, {
        advice: `${finding.advice} (${generator?.tool} generates this file, so edit ${generator?.source})`
      })
    // The text of a link is fixed in the file that it points at, and that of an installed skill at its source.
    if (
      findings.some(({isFixable}) => isFixable) &&
      (run.project.tree.typeOf(subject) === 'link' || isInstalled(run.project, subject))
    )
      for (const finding of findings) Object.assign(finding, unfixable)
    if (!keepsFixes) for (const finding of findings) finding.fix = undefined
    const wasRun = (rule: string): boolean =>
      only(rule) &&
      (!unread || (rule === 'input' && run.project.listing.has(subject))) &&
      !run.plugins.skipped.has(rule) &&
      !crashed.includes(rule) &&
      !missesFiles(run, rule, subject)
    return {subject, unread, wasRun, ...(unread ? {findings, silenced: []} : silence(run, subject, findings))}
  })
}

/** In a sparse checkout, a rule that compares files may not see the other one of two. */
function missesFiles({project: {tree}, ruleMap}: Run, id: string, subject: string): boolean {
  const readsOthers = subject === configName || ruleMap.rules.some((rule) => rule.id === id && rule.affectedBy)
  return readsOthers && Boolean(tree.disk.checkout?.sparsePaths.size)
}

export function applyBaseline(run: Run, {subject, findings, wasRun}: Checked): Applied {
  return run.postprocessor.apply(subject, findings, wasRun)
}

/** The whole pipeline for one subject. `totalsOf` has the kinds whose totals are due. */
export function checkSubject(run: Run, subject: string, totalsOf: string[], prefix = ''): Maybe<Finding[]> {
  return andThen(runRules(run, subject), (checked) =>
    presented({run, prefix}, applyBaseline(run, checked).findings, totalsOf)
  )
}

/** Runs the rules on each subject of a target, and lets go of each file when there are many. */
export async function runOnAll({run, subjects}: Pick<Target, 'run' | 'subjects'>): Promise<Checked[]> {
  let done = 0
  return inTurn(subjects, (subject) =>
    andThen(runRules(run, subject), (checked) => {
      if (subjects.length > largeRun) run.project.release(subject)
      done++
      run.options.onProgress?.(done, subjects.length)
      // Node frees what the native parser has allocated only between turns of the event loop.
      return done % subjectsPerTurn === 0 ? new Promise<Checked>((resolve) => setImmediate(resolve, checked)) : checked
    })
  )
}

/** `narrow` may take the place of the baseline, and say which of a subject's findings count. */
export async function checkTargets(
  targets: Target[],
  narrow: (run: Run, checked: Checked) => Maybe<Applied> = applyBaseline
): Promise<Result> {
  const result: Result = {findings: [], paths: 0, silenced: 0, baselined: 0, notices: [], targets}
  for (const target of targets) {
    const {run, subjects} = target
    const all = await runOnAll(target)
    const applied = await inTurn(all, (checked) => narrow(run, checked))
    const totalsOf = subjects.includes(configName) ? kindsWithTotals(run, subjects) : []
    const found = applied.flatMap(({findings}) => findings)
    result.findings = result.findings.concat(presented(target, found, totalsOf))
    result.paths += subjects.filter((subject) => run.project.kinds.of(subject) !== undefined).length
    result.silenced += sum(all.map(({silenced}) => silenced.length))
    result.baselined += sum(applied.map(({held}) => held))
    result.notices.push(...noticesOf(target))
  }
  const kindless = targets.flatMap(({kindless, prefix}) => kindless.map((path) => prefix + path))
  if (kindless.length > 0)
    result.notices.push(`Not checked, since no rule applies or the path is ignored: ${fewOf(kindless, 10)}`)
  result.findings.sort(compareFindings)
  return result
}

/** Gives findings what reporters need, and their paths as the output shows them. */
export function presented(
  {run, prefix}: Pick<Target, 'run' | 'prefix'>,
  findings: Finding[],
  totalsOf?: string[]
): Finding[] {
  const lead = run.project.index(['in repository'], () => {
    const checkout = checkoutOf(run.root)
    return checkout && folderFrom(checkout, run.root)
  })
  return findings
    .filter(({kind}) => !kind || !totalsOf || totalsOf.includes(kind))
    .map((finding) => ({
      ...finding,
      subject: prefix + finding.subject,
      inRepository: lead === undefined ? undefined : lead + finding.subject,
      ruleInfo: infoOf(run, finding.rule)
    }))
}

/** What the config asks for and does not get. Shipped configs map rules to mixed kinds on purpose, and are left out. */
function noticesOf({run, subjects, prefix}: Target): string[] {
  const {project, ruleMap, config, examined} = run
  const idle = unique(subjects.flatMap((subject) => project.kinds.of(subject) ?? [])).flatMap((kind) => {
    const written = new Set(
      config.layers.flatMap(({file, value}) => (file ? rulesNamedFor(value, kind).map(config.merged.idOf) : []))
    )
    return ruleMap
      .rulesOfKind(kind)
      .filter(({rule}) => written.has(rule.id) && !examined.get(kind)?.has(rule.id))
      .filter(
        ({rule}) =>
          project.kinds.paths(kind).length > 0 &&
          !project.kinds.paths(kind).some((path) => canRead(rule, project.file(path)))
      )
      .map(
        ({rule}) =>
          `config ${kind}.${rule.id}: the rule reads ${rule.reads}, which no file of this kind has, so it checked nothing`
      )
  })
  return [...config.merged.notices, ...idle].map((notice) => (prefix ? `${prefix}: ${notice}` : notice))
}

function rulesNamedFor({kinds}: Record<string, unknown>, kind: string): string[] {
  const written = isRecord(kinds) ? own(kinds, kind) : undefined
  return entriesOf(isRecord(written) ? written.rules : undefined).map(([key]) => key)
}
