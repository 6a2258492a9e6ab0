import {nothingToCheck} from '@skillfence/remark-preset-lint/engine'
import {toJson} from '@skillfence/reporters/json'
import {plural, quote} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {type KindMeasures, type Measures, measure} from '../measures.js'
import {print, say, table} from '../output.js'
import {openRoot} from '../targets.js'

const heights = '▁▂▃▄▅▆▇█'

export async function run(args: string[]): Promise<number> {
  const {format = 'text'} = parse(args, {format: {type: 'string'}}, 0).values
  if (format !== 'text' && format !== 'json')
    throw usageError(`unknown format ${quote(format)}`, 'measure has text and json')
  const project = await openRoot()
  const measures = measure(project)
  if (Object.keys(measures.kinds).length === 0) throw nothingToCheck(project)
  if (format === 'json') print(toJson(measures))
  else
    say(
      ...Object.entries(measures.kinds).flatMap(([kind, found]) => describeKind(kind, found)),
      ...describeTotals(measures)
    )
  return 0
}

function describeKind(kind: string, {count, measures, descriptions}: KindMeasures): string[] {
  const spreads = Object.entries(measures)
  const rows = spreads.map(([name, {median, p90, max, limit, histogram}]) => [
    name,
    median,
    p90,
    max,
    limit ?? '-',
    draw(histogram)
  ])
  // Where all are alike, as with the name SKILL.md, none is the worst.
  const worst = spreads.flatMap(([name, {worst, median}]) =>
    worst
      .filter(({value}) => value > median)
      .map(({path, value}, index) => [index === 0 ? `worst ${name}` : '', value, path])
  )
  const lines = [...table([['', 'median', 'p90', 'max', 'limit', '0 to max'], ...rows]), ...table(worst)]
  if (descriptions.budget !== null) lines.push(`descriptions total ${share(descriptions.total, descriptions.budget)}`)
  return [`${kind}: ${plural(count, 'path')}`, ...lines.map((line) => `  ${line}`), '']
}

function describeTotals({alwaysLoaded, baseline}: Measures): string[] {
  const held = Object.entries(baseline)
    .filter(([, count]) => count > 0)
    .map(([rule, count]) => `${rule} ${count}`)
  return [
    `Always-loaded descriptions: ${share(alwaysLoaded.total, alwaysLoaded.budget)}`,
    `Baseline: ${held.join(', ') || 'empty'}`
  ]
}

function share(total: number, budget: number): string {
  return `${plural(total, 'character')}, budget ${budget} (${Math.round((100 * total) / (budget || 1))}%)`
}

function draw(histogram: number[]): string {
  const tallest = Math.max(...histogram)
  return histogram
    .map((count) => (count === 0 ? '·' : heights[Math.ceil((count * heights.length) / tallest) - 1]))
    .join('')
}
