// A round is every finding on some repositories at one time, with the verdicts on those that were drawn. It is kept as a
// table that holds none of their text.

import fs from 'node:fs'
import path from 'node:path'
import type {Severity} from '@skillfence/core'

export const verdicts = ['true', 'useless', 'false'] as const

export interface Row {
  repository: string
  commit: string
  /** `path:line:column`, or a path alone. */
  place: string
  /** The rule and the id of its message, as in `V37/moved`. */
  message: string
  severity: Severity
  verdict: (typeof verdicts)[number] | 'drawn' | 'undrawn'
}

const columns = ['repository', 'commit', 'place', 'message', 'severity', 'verdict'] as const

export function isLabelled({verdict}: Row): boolean {
  return verdict !== 'drawn' && verdict !== 'undrawn'
}

export function readRounds(folder: string): Map<string, Row[]> {
  const names = fs.readdirSync(folder).filter((name) => name.endsWith('.tsv'))
  return new Map(
    names.sort().map((name) => {
      const lines = fs.readFileSync(path.join(folder, name), 'utf8').trimEnd().split(/\r?\n/).slice(1)
      return [path.basename(name, '.tsv'), lines.map(rowOf)]
    })
  )
}

/** The findings whose words have changed since their round, each labelled again. The table is no round of its own. */
const secondLook = 'second-look'

/** The findings of all rounds, each with the last verdict that it got. */
export function latestVerdicts(rounds: Map<string, Row[]>): Row[] {
  const keyOf = ({repository, place, message}: Row): string =>
    [repository, place, message.replace(/\/.*/, '')].join(' ')
  const again = new Map(rounds.get(secondLook)?.map((row) => [keyOf(row), row.verdict]))
  return [...rounds]
    .flatMap(([name, rows]) => (name === secondLook ? [] : rows))
    .map((row) => ({...row, verdict: again.get(keyOf(row)) ?? row.verdict}))
}

function rowOf(line: string): Row {
  const cells = line.split('\t')
  return Object.fromEntries(columns.map((column, index) => [column, cells[index]])) as unknown as Row
}

export function writeRound(folder: string, name: string, rows: Row[]): void {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))]
  fs.writeFileSync(path.join(folder, `${name}.tsv`), lines.map((cells) => `${cells.join('\t')}\n`).join(''))
}

/** Takes in a labeller's answers: lines of `{"n": 7, "verdict": "true"}`, where `n` counts the round's rows from 1. */
export function withVerdicts(rows: Row[], answers: string): Row[] {
  const labelled = [...rows]
  for (const line of answers.split('\n').filter((text) => text.trim() !== '')) {
    const {n, verdict} = JSON.parse(line)
    const row = rows[n - 1]
    if (!row || row.verdict === 'undrawn') throw new Error(`finding ${n} was not drawn`)
    if (!verdicts.includes(verdict)) throw new Error(`the verdict on finding ${n} is none of ${verdicts.join(', ')}`)
    labelled[n - 1] = {...row, verdict}
  }
  return labelled
}
