import {groupBy, listed, oneLine, sum, withCommas} from '@skillfence/core'
import type {When} from '@skillfence/hosts'
import {inert} from '@skillfence/reporters'
import type {Cost} from '../cost.js'
import {fit, page} from '../layout.js'
import type {ContextEntry, ContextFile, ContextReport, HostContext} from './report.js'
import {changeOf, countsOf, isLost, reasonOfEntry, shownHosts, titleOf, verdictOn} from './summary.js'

const barWidth = 20

export function contextText(report: ContextReport, {all}: {all: boolean}): string {
  const hosts = shownHosts(report)
  const most = Math.max(1, ...hosts.map(({tokens}) => tokens))
  const columns = (...cells: (string | number)[]): string => cells.map((cell) => String(cell).padStart(8)).join('')
  const row = (name: string, cost: string[], picture: string, counts: (string | number)[]): string =>
    `${name.padEnd(14)}${columns(...cost.slice(0, report.since ? 2 : 1))}  ${picture.padEnd(barWidth)}${columns(...counts)}`
  const rows = hosts.map((host) => {
    const {files, skills, agents} = countsOf(host)
    return row(
      host.name + (host.basis === 'observed' ? '' : ' *'),
      [withCommas(host.tokens), changeOf(host)],
      bar(host.tokens, most),
      [files, skills, agents].map((count) => count || '-')
    )
  })
  const sections = [...groupBy(hosts, (host) => details(host, most, all).join('\n'))].flatMap(([text, same]) =>
    text === ''
      ? []
      : [
          '',
          listed(
            same.map(({name}) => name),
            'and'
          ),
          ...text.split('\n')
        ]
  )
  const legend = hosts.some(({basis}) => basis !== 'observed') ? ['* From its docs: this host was not run.'] : []
  return page([
    titleOf(report),
    ...verdictOn(report),
    '',
    row('Host', ['Tokens', 'Change'], '', ['Files', 'Skills', 'Agents']),
    ...rows,
    ...sections,
    '',
    ...legend,
    ...report.notes
  ])
}

function bar(tokens: number, most: number): string {
  const eighths = Math.ceil((Math.min(tokens, most) / most) * barWidth * 8)
  return '█'.repeat(Math.floor(eighths / 8)) + ['', ...'▏▎▍▌▋▊▉'][eighths % 8]
}

function details(host: HostContext, most: number, all: boolean): string[] {
  const notes = host.notes.map((note) => `  ${inert(note)}`)
  // All else that could be said of a host that does not start is that it loads nothing.
  if (host.notes.some((note) => note.includes('does not start'))) return notes
  const row = (label: string, tokens: number, after = ''): string[] => [
    `    ${fit(label, 46)} ${withCommas(tokens).padStart(7)}  ${inert(after)}`.trimEnd()
  ]
  const reason = (label: string, why = ''): string[] => [inert(`    ${label}: ${why}`)]
  const section = <Entry>(
    title: string,
    entries: Entry[],
    show: (entry: Entry) => string[],
    kept: number,
    cost?: (entry: Entry) => number
  ): string[] => {
    const rest = !all && entries.length > kept + 1 ? entries.slice(kept) : []
    const folded = cost ? row(`and ${rest.length} more`, sum(rest.map(cost))) : [`    and ${rest.length} more`]
    return entries.length === 0
      ? []
      : [
          `  ${title}`,
          ...entries.slice(0, entries.length - rest.length).flatMap(show),
          ...(rest.length > 0 ? folded : [])
        ]
  }
  const tokensOf = ({tokens}: Cost): number => tokens
  const largestFirst = <Entry extends Cost>(entries: Entry[]): Entry[] =>
    entries.toSorted((left, right) => right.tokens - left.tokens)
  const filesAt = (when: When): ContextFile[] => host.files.filter((file) => file.when === when)
  const listing = (title: string, entries: ContextEntry[]): string[] => [
    ...section(
      `${title}, always listed`,
      largestFirst(entries.filter(({state}) => state !== 'dropped')),
      (entry) => row(entry.name, entry.tokens, `${withCommas(entry.tokensWhenUsed)} tokens when used`),
      3,
      tokensOf
    ),
    ...section(
      `${title} that do not arrive whole`,
      entries.filter(isLost),
      (entry) => reason(entry.name, reasonOfEntry(entry)),
      5
    ),
    ...section(
      `${title} hidden on purpose`,
      entries.filter(({meant, state}) => meant && state === 'dropped'),
      (entry) => reason(entry.name, entry.why),
      2
    )
  ]
  const start = ({depth, path, tokens, times, cutFrom, bytes, why}: ContextFile): string[] => [
    ...row(
      `${depth > 0 ? `${'  '.repeat(depth - 1)}└ ` : ''}${path}${times ? ', sent twice' : ''}`,
      tokens,
      bar(tokens, most)
    ),
    ...(cutFrom ? [`      cut at byte ${withCommas(bytes)} of ${withCommas(cutFrom)}: ${why}`] : [])
  ]
  return [
    ...section('At the start, in this order', filesAt('start'), start, 12, tokensOf),
    ...section(
      'On touching a file',
      largestFirst(filesAt('touch')),
      (file) => row(file.path, file.tokens, fit((file.globs ?? []).join(', '), 39).trimEnd()),
      3,
      tokensOf
    ),
    ...section('Never', filesAt('never'), (file) => reason(file.path, file.why), 3),
    ...listing('Skills', host.skills),
    ...listing('Agents', host.agents),
    ...section(
      'Runs without being asked',
      host.unasked,
      ({type, name, runs}) => [`    ${fit(`${type} ${name}`, 30)} ${fit(oneLine(runs), 65)}`.trimEnd()],
      10
    ),
    ...notes
  ]
}
