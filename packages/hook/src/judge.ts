import {readLayout} from '@skillfence/config'
import {CannotRun, configName, isFolder, type Overlay, type Parse} from '@skillfence/project'
import {check, gained, kindsWithTotals, loadParser, open, type Run} from '@skillfence/remark-preset-lint/engine'
import {inert, lineOf} from '@skillfence/reporters/line'
import {compareFindings, type Finding, isError, plural} from '@skillfence/rule-kit'
import {hasSameFields, neighbours, ownsFolder, writtenSubjects} from './affected.js'
import type {Change} from './event.js'
import {isSetting, type Write} from './locate.js'
import {type States, statesOf} from './states.js'

// The tightest host takes about 2,500 tokens.
const mostLines = 20
const mostBytes = 6000
const longestLine = 600

export async function judge(writes: Write[]): Promise<{text: string} | {silent: string}> {
  const parse = await loadParser()
  const verdicts = writes.map((write) => brokenBy(write, parse))
  const lines = verdicts.flatMap((verdict) => (Array.isArray(verdict) ? verdict : []))
  if (lines.length > 0) return {text: capped(lines)}
  const [earlier] = verdicts.filter((verdict) => verdict instanceof CannotRun)
  return {
    silent: earlier
      ? `the config or baseline was broken before this write:\n${earlier.message}`
      : 'the write broke nothing'
  }
}

/** A line for each thing that a write broke, or the reason why the project could not be checked even before it. */
function brokenBy({layout, changes}: Write, parse: Parse): string[] | CannotRun {
  const {disk} = layout.listing
  const states = statesOf(disk, changes)
  const setting = changes.find(({path}) => isSetting(layout, path))
  const openWith = (overlay: Overlay): Run | CannotRun => {
    const laid = overlay.size > 0 ? readLayout(layout.root, {overlay, disk}) : layout
    // Counting the kinds of every path would make each write as slow as the project is large.
    const countKindsOf = setting ? undefined : changes.map(({path}) => path).filter((path) => laid.listing.has(path))
    try {
      return open(laid, parse, {countKindsOf})
    } catch (error) {
      if (error instanceof CannotRun) return error
      throw error
    }
  }

  const now = openWith(states.now)
  if (!(now instanceof CannotRun)) {
    const openEarlier = (overlay: Overlay): Run =>
      open(readLayout(layout.root, {overlay, disk}), parse, {countKindsOf: [], allowEmptyKinds: true})
    const checked = changes.filter(({path}) => !isSetting(layout, path))
    return checked.length > 0 ? newErrors(now, checked, states, setting ? () => now : openEarlier).map(lineOf) : []
  }
  const before = openWith(states.before[0] ?? new Map())
  const earlier = new Set(before instanceof CannotRun ? before.problems.map(({text}) => withoutLine(text)) : [])
  const problems = now.problems.filter(({text}) => !earlier.has(withoutLine(text)))
  const file = setting?.path ?? configName
  return problems.length > 0
    ? problems.map(({text, hint}) =>
        inert(`${file}:${/\.json:(\d+):/.exec(text)?.[1] ?? 1} ${text}${hint ? ` (${hint})` : ''}`)
      )
    : now
}

function withoutLine(problem: string): string {
  return problem.replace(/:\d+:/, ':')
}

function newErrors(
  now: Run,
  changes: Change[],
  {before, unknown}: States,
  openEarlier: (overlay: Overlay) => Run
): Finding[] {
  const [first = new Map<string, null>()] = before
  const mayBeNew = new Set([...first].filter(([, text]) => text === null).map(([path]) => path))
  const touched = writtenSubjects(now, changes).filter(
    (subject) => !isFolder(subject) || ownsFolder(now, subject, mayBeNew)
  )
  // A total reads every file of its kind, and only a change of fields can move it.
  const totalsOf = kindsWithTotals(
    now,
    touched.filter((path) => before.some((state) => !hasSameFields(now.project.file(path), state.get(path))))
  )
  const written = totalsOf.length > 0 ? [...touched, configName] : touched
  const others = neighbours(now, changes, first, (path) => isSetting(now.config.layout, path)).filter(
    (path) => !written.includes(path)
  )
  const errorsOf = (run: Run, subject: string): Finding[] =>
    check(run, subject, {
      totalsOf,
      only: others.includes(subject) ? ({dependsOnOthers}) => dependsOnOthers === true : undefined
    }).filter(isError)

  const errors = [...written, ...others].flatMap((subject) => errorsOf(now, subject))
  if (errors.length === 0) return []
  const runs = before.map(openEarlier)
  const fresh = [...new Set(errors.map(({subject}) => subject))].flatMap((subject) => {
    const own = errors.filter((error) => error.subject === subject)
    if (isFolder(subject)) return own
    // Whether an entry fired before cannot be known either, and its going stale is not a break.
    if (unknown.has(subject)) return own.filter(({rule}) => rule !== 'baseline')
    const former = changes.find(({path}) => path === subject)?.movedFrom ?? subject
    // A fault in the text moves with its file. A fault in the name is a new one.
    const earlierIn = (run: Run): Finding[] =>
      errorsOf(run, former).map((error) => (error.position ? {...error, subject} : error))
    return [...new Set(runs.flatMap((run) => gained(own, earlierIn(run))))]
  })
  return fresh.sort(compareFindings)
}

/** Worded as facts, since a host may take an order in a hook's reply for prompt injection. */
function capped(lines: string[]): string {
  let size = 0
  const shown = lines
    .slice(0, mostLines)
    .map((line) => (line.length > longestLine ? `${[...line].slice(0, longestLine).join('')}…` : line))
    .filter((line) => {
      size += Buffer.byteLength(line)
      return size <= mostBytes
    })
  const rest =
    lines.length > shown.length
      ? [`${lines.length - shown.length} more are not shown. \`npx skillfence\` lists them all.`]
      : []
  return [`Skillfence found ${plural(lines.length, 'error')} after this write:`, ...shown, ...rest].join('\n')
}
