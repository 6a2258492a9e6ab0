import type {Document, Project} from '@skillfence/core'
import {compareRuleIds, countCharacters, groupBy, sum, textOfField, unique} from '@skillfence/core'
import {type Run, select} from '@skillfence/engine'
import {fallbackListingBudget, listingsIfInstalled, type Plugin, pluginOf} from '@skillfence/model'
import {countWords, declaredName} from '@skillfence/rule-kit'

export interface Spread {
  count: number
  median: number
  p90: number
  max: number
  /** The tightest limit that the kind has on it. */
  limit: number | null
  /** How many values fall in each eighth of the range from 0 to the maximum. */
  histogram: number[]
  worst: {path: string; value: number}[]
}

export interface KindMeasures {
  count: number
  measures: Record<string, Spread>
  descriptions: {total: number; budget: number | null}
}

export interface Measures {
  version: 1
  kinds: Record<string, KindMeasures>
  /** The descriptions of all kinds, which a host loads whether or not they are used. */
  alwaysLoaded: {total: number; budget: number}
  /** The same for each plugin, which is installed by itself. It counts names too, as the listing does. */
  plugins: Record<string, {total: number; budget: number}>
  baseline: Record<string, number>
}

const worstShown = 3
const bars = 8

const hasText = (file: Document): boolean => file.format !== 'folder' && !file.obstacle

// Each is counted as the rule that limits it counts it.
const measures: Record<
  string,
  {rule?: string; option?: string; of: (file: Document, kind: string) => number | undefined}
> = {
  lines: {rule: 'V5', option: 'maxLines', of: (file) => (hasText(file) ? file.lines.count : undefined)},
  words: {
    rule: 'V5',
    option: 'maxWords',
    of: (file) => (hasText(file) ? countWords(file.text.slice(file.bodyStart)) : undefined)
  },
  description: {rule: 'V2', option: 'maxChars', of: descriptionLength},
  name: {
    rule: 'V8',
    option: 'maxLength',
    of: (file, kind) => (kind === 'skill' && skillNameLength(file)) || countCharacters(file.name)
  },
  skillName: {of: skillNameLength}
}

function skillNameLength(file: Document): number | undefined {
  return file.name === 'SKILL.md' ? countCharacters(declaredName(file, 'name')) : undefined
}

function descriptionLength(file: Document): number | undefined {
  const description = textOfField(file.field('description'))
  return description === undefined ? undefined : countCharacters(description)
}

/** `under` has the files and folders to measure. */
export function measure(run: Run, under = ['']): Measures {
  const {project, baseline} = run
  const present = unique(under.flatMap((path) => select(run, path))).filter(
    (path) => project.listing.has(path) && project.kinds.of(path) !== undefined
  )
  const kinds = [...groupBy(present, (path) => project.kinds.of(path) ?? '')].map(
    ([kind, paths]) => [kind, measureKind(run, kind, paths)] as const
  )
  const listed = kinds
    .filter(([kind, {descriptions}]) => descriptions.budget !== null || /skill|agent|command/.test(kind))
    .map(([, {descriptions}]) => descriptions)
  const budgets = listed.flatMap(({budget}) => budget ?? [])
  return {
    version: 1,
    kinds: Object.fromEntries(kinds),
    alwaysLoaded: {
      total: sum(listed.map(({total}) => total)),
      budget: budgets.length > 0 ? sum(budgets) : fallbackListingBudget
    },
    plugins: Object.fromEntries(
      unique(present.flatMap((path) => pluginOf(project, path) ?? [])).flatMap((plugin) => budgetOf(project, plugin))
    ),
    baseline: Object.fromEntries(
      [...baseline]
        .sort(([left], [right]) => compareRuleIds(left, right))
        .map(([rule, entries]) => [rule, entries.length])
    )
  }
}

function budgetOf(project: Project, {root, owners: [host]}: Plugin): [string, Measures['alwaysLoaded']][] {
  const entries = host ? Object.values(listingsIfInstalled(project, host, root)).flat() : []
  const total = sum(entries.map(({entry}) => countCharacters(entry)))
  return total > 0 ? [[root || './', {total, budget: fallbackListingBudget}]] : []
}

function measureKind({ruleMap, project}: Run, kind: string, paths: string[]): KindMeasures {
  const limitOf = (id?: string, option = ''): number | null => {
    const tiers = ruleMap.rulesOfKind(kind).find(({rule}) => rule.id === id)?.tiers ?? []
    const limits = tiers.map(({options}) => options[option]).filter((limit) => typeof limit === 'number')
    return limits.length > 0 ? Math.min(...limits) : null
  }
  const spreads = Object.entries(measures).flatMap(([name, {rule, option, of}]) => {
    const samples = paths.flatMap((path) => {
      const value = of(project.file(path), kind)
      return value === undefined ? [] : [{path, value}]
    })
    return samples.length > 0 ? [[name, spreadOf(samples, limitOf(rule, option))]] : []
  })
  const total = sum(paths.map((path) => descriptionLength(project.file(path)) ?? 0))
  return {
    count: paths.length,
    measures: Object.fromEntries(spreads),
    descriptions: {total, budget: limitOf('V2', 'maxTotalChars')}
  }
}

/** Percentiles are by nearest rank, so each is the value of a real file. */
function spreadOf(samples: Spread['worst'], limit: number | null): Spread {
  const worstFirst = samples.toSorted((left, right) => right.value - left.value)
  const percentile = (share: number): number =>
    worstFirst[samples.length - Math.ceil(share * samples.length)]?.value ?? 0
  const max = percentile(1)
  const byBar = groupBy(samples, ({value}) => Math.min(Math.floor((value * bars) / (max || 1)), bars - 1))
  const histogram = Array.from({length: bars}, (_, bar) => byBar.get(bar)?.length ?? 0)
  return {
    count: samples.length,
    median: percentile(0.5),
    p90: percentile(0.9),
    max,
    limit,
    histogram,
    worst: worstFirst.slice(0, worstShown)
  }
}
