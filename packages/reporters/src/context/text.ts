import {cached, groupBy, listed, oneLine, sum, withCommas} from '@skillfence/core'
import type {When} from '@skillfence/hosts'
import {inert} from '../inert.js'
import {wrap} from '../table.js'
import type {ContextEntry, ContextFile, ContextReport, Cost, HostContext} from './report.js'
import {changeOf, countsOf, isLost, reasonOfEntry, titleOf, verdictOn} from './summary.js'

const width = 100
const barWidth = 20

export function contextText(report: ContextReport, {all}: {all: boolean}): string {
  const hosts = Object.values(report.hosts).sort((left, right) => right.tokens - left.tokens)
  const most = Math.max(1, ...hosts.map(({tokens}) => tokens))
  const column = (cell: string | number, size = 8): string => String(cell).padStart(size)
  const head = `${'Host'.padEnd(14)}${column('Tokens')}${report.since ? column('Change') : ''}  ${' '.repeat(barWidth)}${['Files', 'Skills', 'Agents', 'Unasked', 'Harmed'].map((cell) => column(cell)).join('')}`
  const rows = hosts.map((host) => {
    const counts = Object.values(countsOf(host))
      .map((count) => column(count || '-'))
      .join('')
    const name = host.name + (host.basis === 'observed' ? '' : ' *')
    return `${name.padEnd(14)}${column(withCommas(host.tokens))}${report.since ? column(changeOf(host)) : ''}  ${bar(host.tokens, most).padEnd(barWidth)}${counts}`
  })

  // A host that was not run, and that the tree was not set up for, has only its row.
  const detailed = hosts.filter(({basis, inUse}) => all || basis === 'observed' || inUse || hosts.length === 1)
  const shown = all ? undefined : new Map<string, string>()
  const sections = groupBy(detailed, (host) => details(host, most, shown).join('\n'))
  const body = [...sections].flatMap(([text, same]) =>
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
  const prose = (lines: string[]): string[] => lines.flatMap((line) => wrap(inert(line), width))
  return `${[...prose([titleOf(report), ...verdictOn(report)]), '', head, ...rows, ...body, '', ...prose([...legend, ...report.notes])].join('\n')}\n`
}

function bar(tokens: number, most: number): string {
  const eighths = Math.ceil((Math.min(tokens, most) / most) * barWidth * 8)
  return '█'.repeat(Math.floor(eighths / 8)) + ['', ...'▏▎▍▌▋▊▉'][eighths % 8]
}

/** Cuts the middle, since both ends of a path say the most. */
function fit(text: string, size: number): string {
  const characters = [...inert(text)]
  if (characters.length <= size) return characters.join('').padEnd(size)
  return `${characters.slice(0, Math.floor(size / 3)).join('')}…${characters.slice(Math.floor(size / 3) + 1 - size).join('')}`
}

/** `shown` has the lists that an earlier host has, which are not shown again. Without it nothing is folded. */
function details(host: HostContext, most: number, shown: Map<string, string> | undefined): string[] {
  const row = (label: string, tokens: number, after = ''): string[] => [
    `    ${fit(label, 46)} ${withCommas(tokens).padStart(7)}  ${inert(after)}`.trimEnd()
  ]
  const reason = (label: string, why = ''): string[] => wrap(inert(`    ${label}: ${why}`), width)
  const repeats: [title: string, host: string][] = []
  const section = <Item extends {path: string; why?: string | undefined}>(
    title: string,
    items: Item[],
    show: (item: Item) => string[],
    kept: number,
    cost?: (item: Item) => number
  ): string[] => {
    if (items.length === 0) return []
    const first =
      shown && cached(shown, JSON.stringify([title, items.map(({path, why}) => [path, why])]), () => host.name)
    if (first !== undefined && first !== host.name) {
      repeats.push([title.replace(/,.*/, '').toLowerCase(), first])
      return []
    }
    const rest = shown && items.length > kept + 1 ? items.slice(kept) : []
    const folded = cost ? row(`and ${rest.length} more`, sum(rest.map(cost))) : [`    and ${rest.length} more`]
    return [
      `  ${title}`,
      ...items.slice(0, items.length - rest.length).flatMap(show),
      ...(rest.length > 0 ? folded : [])
    ]
  }
  const tokensOf = ({tokens}: Cost): number => tokens
  const largestFirst = <Item extends Cost>(items: Item[]): Item[] =>
    items.toSorted((left, right) => right.tokens - left.tokens)
  const filesAt = (when: When): ContextFile[] => host.files.filter((file) => file.when === when)
  const listing = (title: string, entries: ContextEntry[]): string[] => [
    ...section(
      `${title}, always listed`,
      largestFirst(entries.filter(({state}) => state !== 'dropped')),
      (entry) => row(entry.name, entry.tokens, `${withCommas(entry.tokensWhenUsed)} tokens when used`),
      3,
      tokensOf
    ),
    ...section(`${title} harmed`, entries.filter(isLost), (entry) => reason(entry.name, reasonOfEntry(entry)), 5),
    ...section(
      `${title} hidden on purpose`,
      entries.filter(({meant}) => meant),
      (entry) => reason(entry.name, entry.why),
      2
    )
  ]
  const start = (file: ContextFile): string[] => [
    ...row(
      `${file.depth > 0 ? `${'  '.repeat(file.depth - 1)}└ ` : ''}${file.path}`,
      file.tokens,
      bar(file.tokens, most)
    ),
    ...(file.cutFrom
      ? wrap(`      cut at byte ${withCommas(file.bytes)} of ${withCommas(file.cutFrom)}: ${file.why}`, width)
      : [])
  ]
  const lines = [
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
    )
  ]
  const same = [...groupBy(repeats, ([, other]) => other)].map(
    ([other, titles]) => `As for ${other}: ${titles.map(([title]) => title).join('; ')}`
  )
  return [...lines, ...[...same, ...host.notes].flatMap((note) => wrap(`  ${inert(note)}`, width))]
}
