// Measures how many findings of `recommended` are worth acting on. docs/accuracy.md has the method.

import fs from 'node:fs'
import path from 'node:path'
import {fileURLToPath} from 'node:url'
import {parseArgs} from 'node:util'
import {type CheckedTree, checkTree} from './check.js'
import {compare} from './compare.js'
import {draw} from './draw.js'
import {latestVerdicts, type Row, readRounds, withVerdicts, writeRound} from './rounds.js'
import {scoreTable, share, totals} from './scores.js'

const usage = `usage: npm run -s accuracy                                   the scores of each round, as it was labelled
       npm run -s accuracy -- <clone...>                     today's scores on these clones, and what was added or removed
       npm run -s accuracy -- --draw <round> <clone...>      starts a round, and prints the findings to label
       npm run -s accuracy -- --record <round> <answers...>  stores the verdicts`

const folder = fileURLToPath(new URL('rounds', import.meta.url))
const mostWarnings = 200

function showRounds(rounds: Map<string, Row[]>): string[] {
  return [...rounds].flatMap(([name, rows]) => [`${name}: ${totals(rows)}`, '', ...scoreTable(rows), ''])
}

function showChange(rounds: Map<string, Row[]>, trees: CheckedTree[]): string[] {
  const isOfTrees = (row: Row): boolean =>
    trees.some(({repository, commit}) => row.repository === repository && row.commit === commit)
  const recorded = latestVerdicts(rounds).filter(isOfTrees)
  const given = trees.flatMap(({found}) => found)
  const {kept, added, removed} = compare(recorded, given)
  const trueAmong = (rows: Row[]): number => rows.filter(({verdict}) => verdict === 'true').length
  const lineOf = ({repository, place, message, severity}: Row): string =>
    `${repository} ${place} ${message} ${severity}`
  return [
    ...removed.map((row) => `- ${lineOf(row)} (${row.verdict})`),
    ...added.map((row) => `+ ${lineOf(row)}: ${row.text}`),
    '',
    ...scoreTable([...kept, ...added]),
    '',
    `${added.length} added, ${removed.length} removed. Of the true findings, ${share(trueAmong(kept), trueAmong(recorded))} are still given`,
    `Of those given, ${totals(kept)}`
  ]
}

function startRound(name: string, trees: CheckedTree[]): string[] {
  const given = trees.flatMap(({found}) => found)
  const rows = draw(given, name, mostWarnings)
  writeRound(folder, name, rows)
  const lines = trees.map(({repository, commit}) => `${repository} ${commit}\n`)
  fs.writeFileSync(path.join(folder, `${name}.txt`), lines.join(''))
  return rows.flatMap(({verdict, ...row}, index) => (verdict === 'drawn' ? JSON.stringify({n: index + 1, ...row}) : []))
}

async function main(): Promise<string[]> {
  const {values, positionals} = parseArgs({
    allowPositionals: true,
    options: {draw: {type: 'string'}, record: {type: 'string'}}
  })
  const paths = positionals.map((given) => path.resolve(process.env.INIT_CWD ?? '.', given))
  const rounds = readRounds(folder)
  if (paths.length === 0) {
    if (values.draw ?? values.record) throw new Error('no path was given')
    return showRounds(rounds)
  }
  if (values.record !== undefined) {
    const rows = rounds.get(values.record)
    if (!rows) throw new Error(`there is no round ${values.record}`)
    const labelled = withVerdicts(rows, paths.map((file) => fs.readFileSync(file, 'utf8')).join('\n'))
    writeRound(folder, values.record, labelled)
    return showRounds(new Map([[values.record, labelled]]))
  }
  if (values.draw !== undefined && rounds.has(values.draw)) throw new Error(`${values.draw} has been drawn already`)
  const trees: CheckedTree[] = []
  for (const tree of paths) trees.push(await checkTree(tree))
  return values.draw === undefined ? showChange(rounds, trees) : startRound(values.draw, trees)
}

try {
  console.log((await main()).join('\n'))
} catch (error) {
  console.error(`${(error as Error).message}\n${usage}`)
  process.exitCode = 2
}
