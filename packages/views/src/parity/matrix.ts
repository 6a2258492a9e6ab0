// The rows of parity as a reader needs them: what all hosts get folded into a line, and like gaps into one row.

import {fewOf, groupBy, groupsOf, listed, maskedCommand, type NonEmpty, oneLine, plural} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import type {ParityState, Row} from '@skillfence/model'
import {hostNames, sentence} from '../layout.js'
import type {GluePlan} from './plan.js'

export const marks: Record<ParityState, string> = {
  loaded: 'yes',
  missing: 'MISSING',
  differs: 'DIFFERS',
  twice: 'TWICE',
  unsupported: '-',
  unknown: '?'
}

/** Rows with the same gaps are folded into one from this many on. */
const leastFolded = 3
const mostNamed = 5
const longestCommand = 80

export interface Matrix {
  hosts: readonly Host[]
  rows: {label: string; states: ParityState[]}[]
  /** What all hosts get alike. */
  agreed: string | undefined
  gaps: {title: string; lines: string[]}[]
  notes: string[]
}

/** How the reader asks for things, which differs between a terminal and an editor. */
export interface Controls {
  fix: string
  hosts: string
}

export const commandControls: Controls = {fix: 'skillfence parity --fix', hosts: 'with --host or under "hosts"'}

function nounOf({type, appliesTo, folder}: Row): string {
  if (!appliesTo) return type
  if (folder !== undefined) return 'nested file'
  if (Array.isArray(appliesTo)) return 'scoped rule file'
  return appliesTo === 'always' ? 'always-on file' : 'on-request rule file'
}

function nameOf({name, runs}: Row): string {
  if (runs === undefined) return name
  const line = maskedCommand(oneLine(runs))
  return `${name}: ${line.length > longestCommand ? `${line.slice(0, longestCommand)}…` : line}`
}

function labelOf(rows: NonEmpty<Row>): string {
  return rows.length > 1 ? plural(rows.length, nounOf(rows[0])) : `${nounOf(rows[0])} ${nameOf(rows[0])}`
}

function titleOf(rows: NonEmpty<Row>): string {
  const [{appliesTo, folder}] = rows
  if (rows.length > 1) return `${labelOf(rows)} (${fewOf(rows.map(nameOf), mostNamed)})`
  return labelOf(rows) + (Array.isArray(appliesTo) && folder === undefined ? `, for ${appliesTo.join(', ')}` : '')
}

const statesOf = ({cells}: Row): ParityState[] => [...cells.values()].map(({state}) => state)

export function matrixOf(hosts: readonly Host[], rows: Row[], plan: GluePlan | undefined, controls: Controls): Matrix {
  const parts = groupBy(rows, (row) => statesOf(row).every((state) => state === 'loaded'))
  const keyOf = (row: Row): string =>
    `${nounOf(row)} ${[...row.cells.values()].map(({state, isDropped, why, glue}) => `${state} ${glue} ${isDropped && why}`)}`
  const groups = groupsOf(parts.get(false) ?? [], keyOf).flatMap((same) =>
    same.length < leastFolded ? same.map((row): NonEmpty<Row> => [row]) : [same]
  )
  const agreed = [...groupBy(parts.get(true) ?? [], nounOf)].map(([noun, same]) =>
    noun === 'instructions' ? `the text of ${same[0]?.name}` : plural(same.length, noun)
  )
  const states = new Set(rows.flatMap(statesOf))
  const own = [...(rows[0]?.cells ?? [])].flatMap(([host, {alsoGets = []}]) => alsoGets.map((path) => ({host, path})))
  const alone = [...groupBy(own, ({path}) => path)].filter(([, same]) => same.length < hosts.length)
  const written = plan?.glue.map(({path}) => path) ?? []
  const notes = [
    rows.length === 0 &&
      'No host takes anything from the root of this project. A plugin loads only once it is installed.',
    ...alone.map(
      ([path, same]) => `${path} has text of its own, which goes only to ${hostNames(same.map(({host}) => host))}.`
    ),
    states.has('unsupported') && 'A dash: the host has no such feature.',
    states.has('unknown') && 'A question mark: it is not known whether the host gets it.',
    hosts.length === 1 && `Only one host is in use. To compare it with others, name them ${controls.hosts}.`,
    written.length > 0 && `${controls.fix} would write ${fewOf(written, mostNamed)}.`
  ]
  return {
    hosts,
    rows: groups.map((same) => ({label: labelOf(same), states: statesOf(same[0])})),
    agreed: agreed.length > 0 ? listed(agreed, 'and') : undefined,
    gaps: groups.map((same) => ({title: titleOf(same), lines: reasonsFor(same)})),
    notes: [...notes.filter((note) => typeof note === 'string'), ...(plan?.leftOut ?? [])]
  }
}

/** The reasons of the first row stand for the others. */
function reasonsFor([first, ...others]: NonEmpty<Row>): string[] {
  const cells = [...first.cells].filter(([, {state}]) => state !== 'loaded')
  return groupsOf(cells, ([, {why, advice}]) => `${why} ${advice}`).map((same) => {
    const [[host, {why, advice}]] = same
    const isExample = others.some(({cells}) => cells.get(host)?.advice !== advice || cells.get(host)?.why !== why)
    const remedy = advice ? ` ${sentence(advice + (isExample ? ', and so on' : ''))}` : ''
    return `${hostNames(same.map(([one]) => one))}: ${why}.${remedy}`
  })
}
