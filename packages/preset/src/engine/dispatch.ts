import type {ActiveRule} from '@skillfence/config'
import {ancestorsOf, CannotRun, cached, configName, type Document, type Fault, isFolder} from '@skillfence/project'
import {canRead, type Finding, overTiers, type Rule, runRule} from '@skillfence/rule-kit'
import type {Examined, Run} from './open.js'

export interface Dispatched {
  findings: Finding[]
  /** Whether the subject could not be read, so that most rules had no say. */
  unread: boolean
}

/** Runs the rules of a subject's kind on it. */
export function dispatch(run: Run, subject: string, only: (rule: Rule) => boolean = () => true): Dispatched {
  const {project, config} = run
  const totals = subject === configName ? overKinds(run, only) : []
  if (!project.listing.has(subject)) {
    // Under a folder that cannot be listed, a file may well still be there.
    const unread = ancestorsOf(subject).some((folder) => project.listing.has(folder) && !project.disk.entries(folder))
    return {findings: totals, unread}
  }

  const file = project.file(subject)
  const active = config.rulesFor(subject).filter(({rule}) => only(rule) && canRead(rule, file))
  const results = active.map((entry) => ({rule: entry.rule, findings: runOne(run, entry, file)}))
  const fault = faultOf(run, file, active)
  if (!fault) return {findings: [...totals, ...results.flatMap(({findings}) => findings)], unread: false}

  const findings = results.flatMap(({rule, findings}) => (rule.reads === 'path' ? findings : []))
  const isReported = results.some(
    ({rule, findings}) => rule.reportsEncoding && findings.some(({problem}) => problem === fault.problem)
  )
  // An image or an archive among a kind's files is no fault. It merely has no text to check.
  const isBinary = file.format === 'other' && (fault.cause === 'encoding' || fault.cause === 'size')
  const isLinkedFolder = project.disk.typeOf(subject) === 'link' && isFolder(project.realPath(subject))
  if (!isReported && !isBinary && !isLinkedFolder) {
    findings.push({
      subject,
      rule: 'input',
      severity: 'error',
      problem: fault.problem,
      advice: fault.advice,
      about: fault.cause
    })
  }
  return {findings, unread: true}
}

function faultOf({project}: Run, file: Document, active: ActiveRule[]): Fault | undefined {
  if (file.format === 'folder') {
    if (project.disk.entries(file.path)) return undefined
    return {cause: 'unreadable', problem: 'cannot be listed', advice: 'check its permissions, or add it to "ignore"'}
  }
  const needsText = active.some(({rule}) => rule.reads !== 'path' || (rule.reportsEncoding && file.format !== 'other'))
  return needsText ? file.fault : undefined
}

function runOne(run: Run, {rule, tiers}: ActiveRule, file: Document): Finding[] {
  const ofKind = cached(run.examined, run.project.kinds.of(file.path) ?? '', () => new Map<string, Examined>())
  const examined = cached(ofKind, rule.id, () => ({files: 0, references: 0}))
  examined.files++
  return guard(rule, file.path, () =>
    runRule(rule, tiers, file, run.project, (references) => {
      examined.references += references
    })
  )
}

function overKinds({config, project}: Run, only: (rule: Rule) => boolean): Finding[] {
  return [...config.layout.merged.kinds.keys()].flatMap((kind) =>
    config.rulesOfKind(kind).flatMap(({rule, tiers}) => {
      const {overKind} = rule
      if (!overKind || !only(rule)) return []
      const findings = guard(rule, `the kind ${kind}`, () =>
        overTiers(project.file(configName), rule, tiers, ({options, appliesTo}, report) => {
          if (options[overKind.option] === undefined) return
          const files = project.kinds
            .paths(kind)
            .filter(appliesTo)
            .map((path) => project.file(path))
          overKind.check({kind, files, options, report})
        })
      )
      return findings.map((finding) => ({...finding, kind}))
    })
  )
}

function guard(rule: Rule, place: string, check: () => Finding[]): Finding[] {
  try {
    return check()
  } catch (error) {
    const hint = `this is a bug in skillfence: until it is mended, turn ${rule.id} off there with an override`
    throw new CannotRun([
      {text: `rule ${rule.id} crashed on ${place}: ${error instanceof Error ? error.message : error}`, hint}
    ])
  }
}
