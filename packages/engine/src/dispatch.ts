import type {ActiveRule} from '@skillfence/config'
import type {Document, Finding, Maybe, Obstacle, Report, Rule, Tier} from '@skillfence/core'
import {
  ancestorsOf,
  andThen,
  attempt,
  CannotRun,
  cached,
  configName,
  escapeRegExp,
  inTurn,
  isError,
  isFolder,
  reasonOf,
  toFinding,
  unique
} from '@skillfence/core'
import {scopedRuleOf} from '@skillfence/model'
import {type Run, rulesFor} from './open.js'
import {saysAll, severityToTell} from './tell.js'

export interface Dispatched {
  findings: Finding[]
  /** Whether the subject could not be read, so that most rules had no say. */
  unread: boolean
  /** The rules that crashed on it. */
  crashed?: string[]
}

class Crash extends CannotRun {}

/** Which rules to run. */
export type Only = (rule: string) => boolean

export function canRead({reads}: Rule, {language, format}: Document): boolean {
  if (reads === 'path') return true
  if (reads === 'markdown') return language.syntax !== undefined
  return format !== 'folder' && (reads === 'text' || language.fields !== undefined)
}

/** Runs the rules of a subject's kind on it. */
export function dispatch(run: Run, subject: string, only: Only): Maybe<Dispatched> {
  const {project} = run
  const ofConfig = subject === configName ? [...overKinds(run, only), ...skippedPlugins(run)] : []
  if (!project.listing.has(subject)) {
    // Under a folder that cannot be listed, or is not checked out, a file may well still be there.
    const unread =
      ancestorsOf(subject).some((folder) => project.listing.has(folder) && !project.tree.entries(folder)) ||
      (!project.tree.typeOf(subject) && project.tree.disk.checkout?.leavesOut(subject) === true)
    return {findings: ofConfig, unread}
  }
  const file = project.file(subject)
  const active = rulesFor(run, subject).filter(({rule}) => only(rule.id) && canRead(rule, file))
  const crashed: string[] = []
  // A caller that can tell of a crash gets the findings of all else.
  const survive = (error: unknown, {rule}: ActiveRule): Finding[] => {
    if (!(error instanceof Crash) || !run.options.onCrash) throw error
    run.options.onCrash(error)
    crashed.push(rule.id)
    return []
  }
  return andThen(
    inTurn(active, (entry) =>
      attempt(
        () => runOnce(run, entry, file),
        (error) => survive(error, entry)
      )
    ),
    (results) => {
      const obstacle = obstacleOf(run, file, active)
      if (!obstacle) return {findings: [...ofConfig, ...concealed(results.flat())], unread: false, crashed}
      // A size is known even of a file that is not text.
      const findings = results.flatMap((own, index) =>
        active[index]?.rule.reads === 'path'
          ? own
          : own.filter(({measure}) => obstacle.bytes !== undefined && measure === obstacle.bytes)
      )
      // A rule that names the obstacle itself does so with its cause as its `about`.
      const isReported = findings.some(({about}) => about === obstacle.cause)
      // An image or an archive among a kind's files is no fault. It merely has no text to check.
      const isBinary =
        file.language.isRaw &&
        !scopedRuleOf(project, subject) &&
        ['encoding', 'size'].includes(obstacle.cause) &&
        active.every(({rule}) => rule.reads !== 'fields')
      const isLinkedFolder = !isFolder(subject) && isFolder(project.realPath(subject))
      if (!isReported && !isBinary && !isLinkedFolder)
        findings.push({
          subject,
          rule: 'input',
          severity: 'error',
          problem: obstacle.problem,
          advice: obstacle.advice,
          about: obstacle.cause
        })
      return {findings, unread: true}
    }
  )
}

function obstacleOf({project}: Run, file: Document, active: ActiveRule[]): Obstacle | undefined {
  if (file.format === 'folder') {
    if (project.tree.entries(file.path)) return undefined
    return {cause: 'unreadable', problem: 'cannot be listed', advice: 'check its permissions, or add it to "ignore"'}
  }
  return active.some(({rule}) => rule.reads !== 'path' || (rule.readsIfItCan && !file.language.isRaw))
    ? file.obstacle
    : undefined
}

/** One cause is one finding: what a link shows of its file is told at that file alone. */
function runOnce(run: Run, active: ActiveRule, file: Document): Maybe<Finding[]> {
  const {project} = run
  return andThen(runRule(run, active, file), (findings) => {
    const real = findings.length > 0 && !active.tiers.some((tier) => saysAll(run, tier)) && project.realPath(file.path)
    const there =
      real &&
      real !== file.path &&
      project.listing.has(real) &&
      rulesFor(run, real).find(({rule}) => rule === active.rule)
    if (!there) return findings
    return andThen(runRule(run, there, project.file(real)), (told) => {
      const identityOf = ({position, about}: Finding): string => `${position?.start.offset} ${about}`
      const byIdentity = new Map(told.map((finding) => [identityOf(finding), finding]))
      return findings.filter((finding) => {
        const twin = byIdentity.get(identityOf(finding))
        return !twin || (isError(finding) && !isError(twin))
      })
    })
  })
}

function runRule(run: Run, {rule, tiers}: ActiveRule, file: Document): Maybe<Finding[]> {
  const {project} = run
  const counts = cached(
    cached(run.examined, project.kinds.of(file.path) ?? '', () => new Map()),
    rule.id,
    () => ({files: 0, references: 0})
  )
  counts.files++
  const examined = (references: number): void => {
    counts.references += references
  }
  return overTiers(run, file, rule, tiers, ({options}, report) =>
    rule.check({file, options, project, report, examined})
  )
}

/** Runs a check once a tier. Where several tiers make the same finding, the gravest stays, or else the first. */
function overTiers(
  run: Run,
  subject: Document,
  rule: Rule,
  tiers: Tier[],
  check: (tier: Tier, report: (report: Report) => void) => unknown
): Maybe<Finding[]> {
  const findings = new Map<string, Finding>()
  const runTier = (tier: Tier): unknown => {
    const repeats = new Map<string, number>()
    return check(tier, (report) => {
      const severity = severityToTell(run, tier, rule.id, subject.path, report)
      if (!severity) return
      const finding = toFinding(subject, rule.id, severity, report)
      const identity = `${finding.position?.start.line}\0${finding.about}`
      repeats.set(identity, (repeats.get(identity) ?? 0) + 1)
      const key = `${identity}\0${repeats.get(identity)}`
      const earlier = findings.get(key)
      if (!earlier || (isError(finding) && !isError(earlier))) findings.set(key, finding)
    })
  }
  return attempt(
    () => andThen(inTurn(tiers, runTier), () => [...findings.values()]),
    (error) => {
      if (error instanceof CannotRun) throw error
      const whose = run.parts.rules.includes(rule) ? 'this is a bug in skillfence' : 'this is a fault of the plugin'
      const hint = `${whose}: until it is fixed, turn ${rule.id} off there with an override`
      throw new Crash([{text: `rule ${rule.id} crashed on ${subject.path}: ${reasonOf(error)}`, hint}])
    }
  )
}

function overKinds(run: Run, only: Only): Finding[] {
  const {project, config, ruleMap} = run
  return [...config.merged.kinds.keys()].flatMap((kind) =>
    ruleMap.rulesOfKind(kind).flatMap(({rule, tiers}) => {
      const {overKind} = rule
      if (!overKind || !only(rule.id)) return []
      const findings = overTiers(run, project.file(configName), rule, tiers, ({options, appliesTo}, report) => {
        if (options[overKind.option] === undefined) return
        const files = project.kinds
          .paths(kind)
          .filter(appliesTo)
          .map((path) => project.file(path))
        overKind.check({kind, files, options, report})
      })
      return (findings as Finding[]).map((finding) => ({...finding, kind}))
    })
  )
}

function skippedPlugins({plugins, options}: Run): Finding[] {
  if (!plugins.isUntrusted) return []
  const problem = `its plugins were skipped (${[...plugins.skipped].join(', ')}), since they are code from outside the config where this run starts`
  return [
    {
      subject: configName,
      rule: 'input',
      severity: 'warning',
      problem,
      advice:
        options.isTrusted === false
          ? 'to run them, trust this workspace in the editor'
          : 'to run them, list this folder under "trust" there',
      about: 'plugins'
    }
  ]
}

/** Any rule may quote the line that holds a secret, whole or cut short, so its start is enough to find it by. */
function concealed(findings: Finding[]): Finding[] {
  const starts = unique(findings.flatMap(({secret}) => (secret ? escapeRegExp(secret.slice(0, 12)) : [])))
  if (starts.length === 0) return findings
  const pattern = new RegExp(`(?:${starts.join('|')})[\\w+/=.-]*`, 'g')
  const hide = (text: string): string => text.replace(pattern, '[secret]')
  return findings.map((finding) => ({
    ...finding,
    problem: hide(finding.problem),
    advice: hide(finding.advice),
    about: hide(finding.about),
    expected: finding.expected?.filter((text) => hide(text) === text),
    secret: undefined
  }))
}
