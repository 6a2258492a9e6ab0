// One host's part of the text of `context`.

import {oneLine, sum, withCommas} from '@skillfence/core'
import type {When} from '@skillfence/hosts'
import {inert} from '@skillfence/reporters'
import type {Cost} from '../cost.js'
import {bar, width} from '../layout.js'
import type {ContextEntry, ContextFile, HostContext} from './report.js'
import {isLost, placeOfSection, reasonOfEntry, reasonOfRepeat} from './summary.js'

const labelWidth = 50
const longestCommand = 300

interface Layout {
  /** The tokens of a full bar. */
  most: number
  /** Whether to fold no list. */
  all: boolean
  isForFile: boolean
}

/** Nothing is cut: a long name takes a line of its own, and so does what follows the number. */
function row(name: string, tokens: number, more = ''): string[] {
  const [label, after] = [`    ${inert(name)}`, inert(more)]
  const isLong = label.length > labelWidth
  const line = `${(isLong ? '' : label).padEnd(labelWidth)} ${withCommas(tokens).padStart(7)}`
  const rest = `${line}  ${after}`.length > width ? [line, `      ${after}`] : [`${line}  ${after}`.trimEnd()]
  return isLong ? [label, ...rest] : rest
}

function reason(label: string, why = ''): string[] {
  return [inert(`    ${label}: ${why}`)]
}

const tokensOf = ({tokens}: Pick<Cost, 'tokens'>): number => tokens

function largestFirst<Row extends Cost>(entries: Row[]): Row[] {
  return entries.toSorted((left, right) => right.tokens - left.tokens)
}

export function detailsOf(host: HostContext, {most, all, isForFile}: Layout): string[] {
  const notes = host.notes.map((note) => `  ${inert(note)}`)
  // All else that could be said of a host that does not start is that it loads nothing.
  if (host.stoppedBy) return notes
  const section = <Row>(
    title: string,
    entries: Row[],
    show: (entry: Row) => string[],
    kept: number,
    cost?: (entry: Row) => number
  ): string[] => {
    if (entries.length === 0) return []
    if (all || entries.length <= kept + 1) return [`  ${title}`, ...entries.flatMap(show)]
    const rest = entries.slice(kept)
    const folded = cost ? row(`and ${rest.length} more`, sum(rest.map(cost))) : [`    and ${rest.length} more`]
    return [`  ${title}`, ...entries.slice(0, kept).flatMap(show), ...folded]
  }
  const filesAt = (when: When): ContextFile[] => host.files.filter((file) => file.when === when)
  const inOrder = (file: ContextFile): string[] => {
    const {depth, path, when, tokens, times, note, cutFrom, bytes, why, globs = []} = file
    const name = `${depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : ''}${path}${times ? ', sent twice' : ''}`
    return [
      ...row(name, tokens, when === 'start' ? bar(tokens, most) : globs.join(', ')),
      ...(note ? [`      ${note}`] : []),
      ...(cutFrom ? [`      cut at byte ${withCommas(bytes)} of ${withCommas(cutFrom)}: ${why}`] : [])
    ]
  }
  const unsent = (title: string, onRequest: true | undefined): string[] => {
    const files = filesAt('never').filter((file) => file.onRequest === onRequest)
    return section(title, files, (file) => reason(file.path, file.why), 3)
  }
  const largest = all ? host.sections : host.sections.slice(0, isForFile ? 5 : 3)
  const weight = [
    ...section('Sent twice', host.repeats, (one) => row(one.path, one.tokens, reasonOfRepeat(one)), 3, tokensOf),
    ...section('Largest sections', largest, (one) => row(one.heading, one.tokens, placeOfSection(one)), Infinity)
  ]
  if (isForFile) {
    const listings = sum([...host.skills, ...host.agents].map(tokensOf))
    return [
      ...section('At the start, in this order', filesAt('start'), inOrder, Infinity),
      ...(listings > 0 ? row('the listing of skills and agents', listings, bar(listings, most)) : []),
      ...section('Then, for this file', filesAt('touch'), inOrder, Infinity),
      `${'  Total'.padEnd(labelWidth)} ${withCommas(host.tokens).padStart(7)}`,
      ...weight,
      ...unsent('On request', true),
      ...unsent('Not sent', undefined),
      ...notes
    ]
  }

  const listing = (title: string, entries: ContextEntry[]): string[] => {
    const kept = largestFirst(entries.filter(({state}) => state !== 'dropped'))
    const hidden = entries.filter(({meant, state}) => meant && state === 'dropped')
    const withCost = (entry: ContextEntry): string[] =>
      row(entry.name, entry.tokens, `${withCommas(entry.tokensWhenUsed)} tokens when used`)
    const withLoss = (entry: ContextEntry): string[] => reason(entry.name, reasonOfEntry(entry))
    return [
      ...section(`${title}, always listed`, kept, withCost, 3, tokensOf),
      ...section(`${title} that do not arrive whole`, entries.filter(isLost), withLoss, 5),
      ...section(`${title} hidden on purpose`, hidden, (entry) => reason(entry.name, entry.why), 2)
    ]
  }
  const touched = largestFirst(filesAt('touch')).map((file) => ({...file, depth: 0}))
  const shortened = (line: string): string =>
    all || line.length <= longestCommand ? line : `${line.slice(0, longestCommand)}… (--all shows the rest)`
  return [
    ...section('At the start, in this order', filesAt('start'), inOrder, 12, tokensOf),
    ...weight,
    ...section('On touching a file', touched, inOrder, 3, tokensOf),
    ...unsent('On request', true),
    ...unsent('Never', undefined),
    ...listing('Skills', host.skills),
    ...listing('Agents', host.agents),
    ...section(
      'Runs without being asked',
      host.unasked,
      ({type, name, runs}) => [`    ${inert(`${type} ${name}`).padEnd(29)}  ${shortened(inert(oneLine(runs)))}`],
      10
    ),
    ...notes
  ]
}
