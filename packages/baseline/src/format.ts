import {CannotRun, type Content, compareCodePoints, isRecord, type Problem} from '@skillfence/project'
import {quote} from '@skillfence/rule-kit'

export const baselineFolder = 'baseline/'
const version = 1

export interface Entry {
  subject: string
  about: string
  measure?: number | undefined
}

/** The entries of each rule that has a file. */
export type Baseline = Map<string, Entry[]>

export function pathOfRule(rule: string): string {
  return `${baselineFolder}${rule}.json`
}

/** The rule whose file a path is. Anything else in the folder is none of ours. */
function ruleOfPath(path: string): string | undefined {
  return /^baseline\/(V\d+|input)\.json$/.exec(path)?.[1]
}

/** Reads the baseline files among some paths. Throws `CannotRun` with all that are broken. */
export function parseBaseline(paths: string[], read: (path: string) => Content): Baseline {
  const baseline: Baseline = new Map()
  const problems: Problem[] = []
  for (const path of paths) {
    const rule = ruleOfPath(path)
    if (!rule) continue
    const parsed = parseFile(read(path), rule)
    if (Array.isArray(parsed)) baseline.set(rule, parsed)
    else problems.push({text: `baseline ${path}: ${parsed.text}`, hint: parsed.hint ?? 'restore it from git'})
  }
  if (problems.length > 0) throw new CannotRun(problems)
  return baseline
}

function parseFile({text, fault}: Content, rule: string): Entry[] | Problem {
  if (fault) return {text: fault.problem, hint: fault.advice}
  if (/^(?:<{7}|={7}|>{7})/m.test(text))
    return {text: 'holds merge markers', hint: 'keep the entries of both sides, then run `skillfence baseline prune`'}
  let file: unknown
  try {
    file = JSON.parse(text)
  } catch (error) {
    return {text: `invalid JSON (${(error as Error).message})`}
  }
  if (!isRecord(file) || typeof file.version !== 'number') return {text: 'has no "version"'}
  if (file.version > version)
    return {text: `has version ${file.version}, and this release reads version ${version}`, hint: 'upgrade skillfence'}
  if (file.version !== version || !Array.isArray(file.entries)) return {text: `is not a baseline of version ${version}`}
  if (file.rule !== rule) return {text: `is for the rule ${quote(String(file.rule))}`}
  const broken = file.entries.findIndex((entry) => !isEntry(entry))
  if (broken !== -1) return {text: `entry ${broken + 1} is not {subject, about, measure}`}
  return (file.entries as Entry[]).map(({subject, about, measure}) => ({
    subject: subject.normalize(),
    about: about.normalize(),
    measure
  }))
}

function isEntry(entry: unknown): boolean {
  if (!isRecord(entry)) return false
  const {subject, about, measure = 0, ...others} = entry
  return (
    typeof subject === 'string' &&
    typeof about === 'string' &&
    typeof measure === 'number' &&
    Object.keys(others).length === 0
  )
}

/** Sorted, one entry a line, so that diffs are small and merges seldom conflict. */
export function formatBaselineFile(rule: string, entries: Entry[]): string {
  const lines = entries
    .toSorted(
      (left, right) =>
        compareCodePoints(left.subject, right.subject) ||
        compareCodePoints(left.about, right.about) ||
        (right.measure ?? 0) - (left.measure ?? 0)
    )
    .map(({subject, about, measure}) => `    ${JSON.stringify({subject, about, measure})}`)
  const list = lines.length > 0 ? `[\n${lines.join(',\n')}\n  ]` : '[]'
  return `{\n  "version": ${version},\n  "rule": ${JSON.stringify(rule)},\n  "entries": ${list}\n}\n`
}
