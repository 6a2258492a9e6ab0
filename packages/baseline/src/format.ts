import {CannotRun, compareCodePoints, isRecord, type Problem, quote, unique} from '@skillfence/core'
import type {Content} from '@skillfence/project'
import {pair} from './pair.js'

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

export interface ParseOptions {
  /** The ids of the config's plugins. */
  plugins?: Iterable<string>
  /** Whether a file with merge markers gives the entries of both sides, and is no problem. */
  takesConflicts?: boolean | undefined
}

/** Reads the baseline files among some paths. Throws `CannotRun` with all that are broken. */
export function parseBaseline(
  paths: string[],
  read: (path: string) => Content,
  {plugins = [], takesConflicts}: ParseOptions = {}
): Baseline {
  const ids = new Set(['input', ...plugins])
  const baseline: Baseline = new Map()
  const problems: Problem[] = []
  for (const path of paths) {
    const rule = /^baseline\/(.+)\.json$/.exec(path)?.[1] ?? ''
    // Anything else in the folder is none of ours.
    if (!ids.has(rule) && !/^V\d+$/.test(rule)) continue
    const content = read(path)
    const sides = takesConflicts ? sidesOf(content) : [content]
    const files = sides.map((side) => parseFile(side, rule))
    const parsed =
      files.find((file) => !Array.isArray(file)) ??
      (files as Entry[][]).reduce((ours, theirs) => ours.concat(pair(theirs, ours).extra))
    if (Array.isArray(parsed)) baseline.set(rule, parsed)
    else problems.push({text: `baseline ${path}: ${parsed.text}`, hint: parsed.hint ?? 'restore it from git'})
  }
  if (problems.length > 0) throw new CannotRun(problems)
  return baseline
}

const conflict = /^<{7}.*\r?\n([\s\S]*?)(?:^\|{7}[\s\S]*?)?^={7}\r?\n([\s\S]*?)^>{7}.*$/gm

/** Git merges by lines, so either side may lack a comma between entries, or have one after the last. */
function sidesOf(content: Content): Content[] {
  const withCommas = (text: string): string => text.replace(/\},?(?=\s*^\s*\{)/gm, '},').replace(/,(?=\s*^\s*\])/gm, '')
  return unique(['$1', '$2'].map((side) => content.text.replace(conflict, side))).map((text) => ({
    ...content,
    text: withCommas(text)
  }))
}

function parseFile({text, obstacle}: Content, rule: string): Entry[] | Problem {
  if (obstacle) return {text: obstacle.problem, hint: obstacle.advice}
  if (/^(?:<{7}|={7}|>{7})/m.test(text))
    return {text: 'holds merge markers', hint: 'run `skillfence baseline update`, which resolves them'}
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
