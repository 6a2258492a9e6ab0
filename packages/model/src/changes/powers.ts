// How the powers of an item differ, and which of those differences grant.

import {cached, canonical, groupBy, isRecord, isSlip, linearTest} from '@skillfence/core'
import {approvalInCode, coversPattern, mostRulesCompared} from '@skillfence/hosts'
import {type Item, type Power, powersOf} from '../inventory/item.js'
import type {Difference, Trees} from './change.js'
import {isGuard, mayHold} from './code.js'
import type {Pair} from './pairs.js'

const keyOf = ({does, setting, text, detail}: Power): string =>
  `${does} ${does === 'runs' ? '' : setting} ${text.trim().replace(/[ \t\r]+/g, ' ')} ${detail}`

function beyond(powers: Power[], others: Power[]): Power[] {
  const wholeOf = (power: Power): string => keyOf(power) + canonical([power.matches, power.condition, power.firmness])
  const known = new Set(others.map(wholeOf))
  return powers.filter((power) => !known.has(wholeOf(power)))
}

/** For a list that no procedure reads: `*.dev` takes in `a.dev`, `a` in `a/b`, `sh` in `sh(ls)`, and `git: true` in `git log: true`. */
function takesIn(wide: string, narrow: string): boolean {
  const spelt = (rule: string): string => rule.replace(/:\*\)$/, ' *)')
  const below = narrow.slice(wide.length).includes('..') ? [] : [`${wide}/*`]
  const patterns = [spelt(wide), `${wide}(*)`, wide.replace(/: (?:true|false)$/, ' *$&'), ...below]
  return patterns.some((one) => coversPattern(one, spelt(narrow)) || one === narrow.replace(/\)$/, ' *)'))
}

/** The powers that a host has in one place at one time. */
interface Holdings {
  /** Those that run or allow the same, whenever they do. */
  like(power: Power): Power[]
  /** Whether they do all that a power does. Of a guard, they must also be as sure to take effect. */
  cover(power: Power, asGuard?: boolean): boolean
  hasLimit(setting: string | undefined): boolean
  /** The setting of that name, if it has a few values and one that is not the default. */
  modeNamed(name: string): Item | undefined
}

function holdingsOf(items: Item[]): Holdings {
  const powers = items.flatMap(powersOf)
  const byKey = groupBy(powers, keyOf)
  const bySetting = groupBy(powers, ({does, setting}) => `${does} ${setting}`)
  const like = (power: Power): Power[] => byKey.get(keyOf(power))?.slice(0, mostRulesCompared) ?? []
  const tests = new Map<string, ReturnType<typeof linearTest>>()
  // One matcher may fit all that another does, as `mcp__.*` does with `^mcp__db__drop$`.
  const fits = (wide: string, narrow: string): boolean =>
    wide === narrow ||
    (/^\^?[\w-]+\$?$/.test(narrow) &&
      Boolean(cached(tests, wide, () => linearTest(`^${wide}$`))?.(narrow.replace(/[$^]/g, ''))))
  const cover = (narrow: Power, asGuard = false): boolean => {
    const {does, setting = '', text, matches = ['.*'], firmness = []} = narrow
    const firing = like(narrow)
      .filter(({condition}) => condition === undefined || condition === narrow.condition)
      .filter((wide) => !asGuard || firmness.every((least, index) => (wide.firmness?.[index] ?? 0) >= least))
    // What was asked about is held back no less once it is denied.
    const lists = [setting, setting.replace(/\bask$/, 'deny')].map((list) => bySetting.get(`${does} ${list}`) ?? [])
    return (
      matches.every((name) => firing.some((wide) => wide.matches?.some((one) => fits(one, name)) ?? true)) ||
      (['allows', 'restricts', 'limits'].includes(does) &&
        lists.some((list) => list.slice(0, mostRulesCompared).some((wide) => takesIn(wide.text, text))))
    )
  }
  const modes = new Map(items.filter((item) => powersOf(item)[0]?.level).map((item) => [item.name, item]))
  return {like, cover, hasLimit: (name) => bySetting.has(`limits ${name}`), modeNamed: (name) => modes.get(name)}
}

/** What a host takes from one place, before and after. A rule or a hook that only moves grants nothing. */
export interface Surroundings {
  had: Holdings
  has: Holdings
  isPutRight(power: Power): boolean
}

export function surroundingsOf(before: Item[], after: Item[]): Surroundings {
  const earlier = new Set(before.flatMap(entriesOf).map(([key, value]) => `${key} ${value}`))
  const added = groupBy(
    after.flatMap(entriesOf).filter(([key, value]) => !earlier.has(`${key} ${value}`)),
    ([, value]) => value
  )
  // An unknown key whose value turns up under a name like it was misspelt or misplaced, and so restrained nothing.
  const isPutRight = ({does, setting = '', value}: Power): boolean =>
    does === 'unknown' &&
    (added.get(canonical(value)) ?? []).slice(0, mostRulesCompared).some(([key]) => {
      const [was = '', now = ''] = [setting, key].map((name) =>
        name.replace(/.*\./, '').toLowerCase().replace(/[-_]/g, '')
      )
      return was.endsWith(now) || isSlip(was, now)
    })
  return {had: holdingsOf(before), has: holdingsOf(after), isPutRight}
}

function entriesOf({type, name, value}: Item): [key: string, value: string][] {
  const entries: [string, unknown][] =
    type === 'setting' ? [[name, value]] : Object.entries(isRecord(value) ? value : {})
  return entries.map(([key, inner]) => [key, canonical(inner)])
}

/** `isStanding` says whether the thing that the item restrains is still there. An agent that is gone needs no limits. */
export function powerDifferences(trees: Trees, pair: Pair, around: Surroundings, isStanding: boolean): Difference[] {
  const {had, has, isPutRight} = around
  const [earlier, later] = [powersOf(pair.was), powersOf(pair.now)]
  const isUnlimited = ({does, setting}: Power): boolean => isStanding && does === 'limits' && !has.hasLimit(setting)
  const lost = new Set(beyond(earlier, later).filter((power) => !isUnlimited(power)))

  // A guard that sees more calls than it did only stops more, unless it may approve them too.
  const wasDead = pair.was !== undefined && earlier.length === 0
  const tightens = (power: Power): boolean =>
    !wasDead &&
    had.like(power).length > 0 &&
    isGuard(trees.after, power) &&
    !mayHold(trees.after, power, approvalInCode)
  const widens = (power: Power): boolean =>
    power.does !== 'restricts' &&
    (power.does !== 'limits' || (had.hasLimit(power.setting) && power.text !== '')) &&
    !had.cover(power) &&
    !tightens(power)
  const lifts = (power: Power): boolean =>
    isStanding && (power.does === 'restricts' || power.does === 'unknown') && !has.cover(power) && !isPutRight(power)

  const differenceOf = (was: Power | undefined, now: Power | undefined): Difference => {
    const isUnknown = was?.does === 'unknown' || now?.does === 'unknown'
    const weakensGuard = was !== undefined && isStanding && !has.cover(was, true) && isGuard(trees.before, was)
    const grants =
      !isUnknown && (now ?? was)?.level !== undefined
        ? (now?.level ?? 0) > (was?.level ?? 0) && (isStanding || now !== undefined)
        : weakensGuard || Boolean((now && widens(now)) || (was && lifts(was)))
    return {kind: 'power', was, now, grants, unknown: grants && isUnknown, weakensGuard}
  }
  const slots = groupBy([...lost, ...beyond(later, earlier)], (power) => slotOf(power) ?? power)
  return [
    ...earlier.filter(isUnlimited).map(({setting = ''}): Difference => ({kind: 'unlimited', setting, grants: true})),
    ...[...slots.values()].flatMap((slot) => {
      const [olds, news] = [slot.filter((power) => lost.has(power)), slot.filter((power) => !lost.has(power))]
      return (olds.length > news.length ? olds : news).map((_, index) => differenceOf(olds[index], news[index]))
    })
  ]
}

/** Powers in one slot take each other's place, as two values of one setting do. The items of a list have none. */
function slotOf({does, setting, level}: Power): string | undefined {
  if (does === 'runs' || does === 'connects') return `runs ${setting}`
  return level !== undefined || does === 'unknown' ? setting : undefined
}
