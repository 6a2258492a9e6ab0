import {fewOf, groupBy, groupsOf, listed, oneLine, plural} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {inert, toJson} from '@skillfence/reporters'
import {bar, escaped, markdownRow, page, viewFormats} from '../layout.js'
import {html} from './html.js'
import type {ProjectSummary} from './summary.js'
import {reportOf, type Table, type TableCell, type TableSet} from './tables.js'

export const reportFormats = [...viewFormats, 'html'] as const
export type ReportFormat = (typeof reportFormats)[number]

/** A terminal gets every project, with its risky actions, and this many rows of any other table. */
const mostRows = 20

export function reportView(projects: ProjectSummary[], hosts: readonly Host[], format: ReportFormat): string {
  return format === 'json' ? toJson({version: 1, projects}) : {text, markdown, html}[format](reportOf(projects, hosts))
}

function totalsOf({totals}: TableSet): string {
  const counts = totals.map(({label, count}) => plural(count, label))
  return listed(counts, 'and')
}

const cellOf = ({text}: TableCell): string => inert(oneLine(text))

function asColumns({columns}: Table, rows: TableCell[][]): string[] {
  const widths = columns.map((title, index) =>
    Math.max(title.length, ...rows.map((row) => cellOf(row[index] as TableCell).length))
  )
  const line = (cells: string[]): string =>
    cells
      .map((cell, index) => cell[rows[0]?.[index]?.number === undefined ? 'padEnd' : 'padStart'](widths[index] ?? 0))
      .join('  ')
  const barOf = (row: TableCell[]): string =>
    row.flatMap(({share}) => (share === undefined ? [] : bar(share, 1))).join('')
  return [line(columns), ...rows.map((row) => `${line(row.map(cellOf))}  ${barOf(row)}`)].map((one) =>
    `  ${one}`.trimEnd()
  )
}

/** The first two cells are a heading, and each other has a line. */
function asList({columns}: Table, rows: TableCell[][]): string[] {
  return rows.flatMap((row) => [
    `  ${row.slice(0, 2).map(cellOf).join(': ')}`,
    ...row.flatMap((value, index) => (index < 2 || value.text === '' ? [] : `    ${columns[index]}: ${cellOf(value)}`))
  ])
}

/** Rows that differ only in their first cell are told once. */
function byValue({columns}: Table, rows: TableCell[][]): string[] {
  return groupsOf(rows, (row) => row.slice(1).map(cellOf).join('\0')).flatMap((same) => {
    const [row] = same
    const firsts = same.map(([first]) => cellOf(first as TableCell))
    const alike = groupBy([...columns.keys()].slice(2), (index) => cellOf(row[index] as TableCell))
    return [
      `  ${cellOf(row[1] as TableCell)}, in ${fewOf(firsts, mostRows)}`,
      ...[...alike].map(([value, indexes]) => `    ${value}: ${indexes.map((index) => columns[index]).join('; ')}`)
    ]
  })
}

function text(report: TableSet): string {
  const sections = report.tables.flatMap((table, index) => {
    const rows = index === 0 || table.onTerminal === 'by value' ? table.rows : table.rows.slice(0, mostRows)
    const rest = table.rows.length - rows.length
    return [
      '',
      table.title,
      ...(rows.length === 0
        ? [`  ${table.empty}`]
        : {columns: asColumns, 'by value': byValue, list: asList}[table.onTerminal ?? 'list'](table, rows)),
      ...(rest > 0 ? [`  and ${rest} more, which the other formats show`] : [])
    ]
  })
  return page([`${report.title}: ${totalsOf(report)}`, ...sections])
}

function markdown(report: TableSet): string {
  const blocks = report.tables.flatMap(({title, lead, columns, rows, empty}) => {
    const aligned = columns.map((_, index) => (rows[0]?.[index]?.number === undefined ? '---' : '--:'))
    const cells = rows.map((row) =>
      row.map(({text, tone}) => (tone === 'bad' ? `**${escaped(text)}**` : escaped(text)))
    )
    return [
      `### ${title}`,
      ...(rows.length === 0 ? [empty] : [lead, [columns.map(escaped), aligned, ...cells].map(markdownRow).join('\n')])
    ]
  })
  return `${[`## ${report.title}`, `${totalsOf(report)}.`, ...blocks].join('\n\n')}\n`
}
