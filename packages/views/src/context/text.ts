import {groupBy, withCommas} from '@skillfence/core'
import {hostNames} from '@skillfence/model'
import {bar, barWidth, page} from '../layout.js'
import {detailsOf} from './details.js'
import type {ContextReport} from './report.js'
import {changeOf, countsOf, shownHosts, titleOf, verdictOn} from './summary.js'

export function contextText(report: ContextReport, {all}: {all: boolean}): string {
  const hosts = shownHosts(report)
  const most = Math.max(1, ...hosts.map(({tokens}) => tokens))
  const columns = (...cells: (string | number)[]): string => cells.map((cell) => String(cell).padStart(8)).join('')
  const row = (name: string, cost: string[], picture: string, counts: (string | number)[]): string =>
    `${name.padEnd(14)}${columns(...cost.slice(0, report.since ? 2 : 1))}  ${picture.padEnd(barWidth)}${columns(...counts)}`
  const rows = hosts.map((host) => {
    const {files, skills, agents} = countsOf(host, report)
    return row(
      host.name + (host.basis === 'observed' ? '' : ' *'),
      [withCommas(host.tokens), changeOf(host)],
      bar(host.tokens, most),
      [files, skills, agents].map((count) => count || '-')
    )
  })
  const alike = groupBy(hosts, (host) => detailsOf(host, {most, all, isForFile: report.file !== undefined}).join('\n'))
  const sections = [...alike].flatMap(([text, same]) => (text === '' ? [] : ['', hostNames(same), ...text.split('\n')]))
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
