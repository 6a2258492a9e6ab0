import fs from 'node:fs'
import {type KindMeasures, type Measures, measure} from '@skillfence/authoring'
import {plural, quote, refusal, unique} from '@skillfence/core'
import {locationOf, nothingToCheck} from '@skillfence/engine'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {table, toJson} from '@skillfence/reporters'
import {parse, usageError, workingFolder, workingRoot} from '../arguments.js'
import {print, say} from '../output.js'

const pluginsShown = 8
const heights = '▁▂▃▄▅▆▇█'

export async function run(args: string[]): Promise<number> {
  const {
    values: {format = 'text'},
    positionals
  } = parse(args, {format: {type: 'string'}})
  if (format !== 'text' && format !== 'json')
    throw usageError(`unknown format ${quote(format)}`, 'measure has text and json')
  const absent = positionals.find((typed) => !fs.existsSync(typed))
  if (absent !== undefined) throw refusal(`${absent}: no such file or folder`)
  const locations = positionals.map((typed) => locationOf(typed, workingFolder()))
  const [root = workingRoot(), another] = unique(locations.map((location) => location.root))
  if (another !== undefined) throw usageError('these paths lie in several projects', 'measure one at a time')
  const project = await (await builtIn()).open(root, {cwd: workingFolder()})
  const measures = measure(project, locations.length > 0 ? locations.map(({path}) => path) : undefined)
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
  // Every skill's file is called SKILL.md, so its own name is the one to show.
  const {skillName, ...others} = measures
  const spreads = Object.entries(skillName && skillName.count === count ? {...others, name: skillName} : others)
  const rows = spreads.map(([name, {median, p90, max, limit, histogram}]) => [
    name,
    median,
    p90,
    max,
    limit ?? '-',
    draw(histogram)
  ])
  // Where all are alike, none is the worst.
  const worst = spreads.flatMap(([name, {worst, median}]) =>
    worst
      .filter(({value}) => value > median)
      .map(({path, value}, index) => [index === 0 ? `worst ${name}` : '', value, path])
  )
  const lines = [...table([['', 'median', 'p90', 'max', 'limit', '0 to max'], ...rows]), ...table(worst)]
  if (descriptions.budget !== null) lines.push(`descriptions total ${share(descriptions.total, descriptions.budget)}`)
  return [`${kind}: ${plural(count, 'path')}`, ...lines.map((line) => `  ${line}`), '']
}

function describeTotals({alwaysLoaded, plugins, baseline}: Measures): string[] {
  const largest = Object.entries(plugins).sort(([, left], [, right]) => right.total - left.total)
  const byPlugin = table(
    largest.slice(0, pluginsShown).map(([root, {total, budget}]) => [`  ${root}`, share(total, budget)])
  )
  const held = Object.entries(baseline)
    .filter(([, count]) => count > 0)
    .map(([rule, count]) => `${rule} ${count}`)
  return [
    ...(largest.length > 1
      ? [
          `Always-loaded descriptions, of each of ${largest.length} plugins by itself:`,
          ...byPlugin,
          ...(largest.length > pluginsShown ? [`  and ${largest.length - pluginsShown} smaller`] : [])
        ]
      : [`Always-loaded descriptions: ${share(alwaysLoaded.total, alwaysLoaded.budget)}`]),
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
