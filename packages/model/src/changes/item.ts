// One item before and after, for one host.

import {isMarkdown, toList} from '@skillfence/core'
import {acts, type Item, isActive, isPart, type Power, powersOf} from '../inventory/item.js'
import type {Difference, Trees} from './change.js'
import {codeDifferences, waitingCommands} from './code.js'
import {bundledDifferences, contentDifferences, contentOf, isDifferent, lineDifferences} from './content.js'
import {isDecided, scopedDecisions} from './decisions.js'
import type {Doubt} from './doubts.js'
import type {Pair} from './pairs.js'
import {powerDifferences, type Surroundings, surroundingsOf} from './powers.js'
import type {Sides} from './sides.js'

/** Whether it holds for a whole session, and not only while some skill or agent is in use. */
export function isOfSession(item: Item): boolean {
  return isPart(item) && !item.path.endsWith('.md')
}

/** `session` is left out where the whole plugin is gone. */
export function differencesOf(trees: Trees, sides: Sides, pair: Pair, session: Surroundings | undefined): Difference[] {
  const {was, now} = pair
  // A new setting may override the same one in another file, even with the default value.
  const overridden = !was && now?.type === 'setting' ? session?.had.modeNamed(now.name) : undefined
  const powers = powersBetween(trees, sides, overridden ? {...pair, was: overridden} : pair, session)
  if (!now) {
    const text = was?.type === 'instructions' ? contentOf(trees.before, was).text : ''
    return [...powers, ...lineDifferences(text, ''), ...(powers.length > 0 ? [] : plainValues(was, undefined))]
  }
  // What only the user could start, the model now can, and with it all that it runs or allows.
  const isLetLoose = was?.state === 'dropped' && isActive(was) && now.state !== 'dropped' && now.powers.some(acts)
  const status: Difference[] = [
    ...waitingCommands(trees, was, now),
    ...(now.state === (was?.state ?? 'whole')
      ? []
      : [{kind: 'status', host: sides.host, item: now, grants: isLetLoose} as const])
  ]
  if (!was) {
    // A command that only moves here may have other code behind it all the same.
    const code = powers.some(({grants}) => grants) ? [] : codeDifferences(trees, now, now)
    const value = now.powers.length > 0 ? [] : plainValues(undefined, now)
    return [...powers, ...code, ...value, ...status, ...lineDifferences('', contentOf(trees.after, now).text)]
  }
  const isMoved = trees.before.realPath(was.path) !== trees.after.realPath(now.path)
  const renamed: Difference[] =
    was.name !== now.name || isMoved ? [{kind: 'renamed', name: was.name, path: was.path, grants: false}] : []
  return [
    ...withValues(powers, contentDifferences(trees, was, now)),
    ...codeDifferences(trees, was, now),
    ...doubtsAbout(trees, sides, was, now).map(
      (doubt) => ({kind: 'doubt', doubt, grants: true, unknown: true}) as const
    ),
    ...renamed,
    ...status,
    ...bundledDifferences(trees, now)
  ]
}

function doubtsAbout({before, after}: Trees, sides: Sides, was: Item, now: Item): Doubt[] {
  const isRepaired = before.file(was.path).fields.status === 'invalid' && after.file(now.path).fields.status === 'ok'
  if (isRepaired && isMarkdown(now.path)) return powersOf(now).some(acts) ? [{cause: 'repaired'}] : []
  if (now.type !== 'server' || was.name === now.name) return []
  // Rules and guards go by a server's name, so a new one may take it past a denial, or under an allow rule.
  const reaches = ({does, text, matches = []}: Power): boolean =>
    `${text} ${matches}`.split(/__|[^\w-]/).includes(does === 'allows' ? now.name : was.name)
  const rules = sides.after?.filter(({type}) => type === 'permission' || type === 'hook')
  return rules?.some((item) => powersOf(item).some(reaches)) ? [{cause: 'renamed'}] : []
}

/** The value of a setting that comes or goes, and has no power to tell it by. */
function plainValues(was: Item | undefined, now: Item | undefined): Difference[] {
  return (was ?? now)?.type === 'setting'
    ? [{kind: 'value', key: '', was: was?.value, now: now?.value, grants: false}]
    : []
}

function powersBetween(
  trees: Trees,
  {host, folder}: Sides,
  pair: Pair,
  session: Surroundings | undefined
): Difference[] {
  const {was, now} = pair
  const item = (now ?? was) as Item
  const isShared = isOfSession(item) && item.type !== 'server'
  const isStanding = isShared
    ? session !== undefined
    : item.type === 'hook'
      ? trees.after.tree.typeOf(item.path) !== undefined
      : now !== undefined && isActive(now)
  const around = (isShared && session) || surroundingsOf(toList(was), toList(now))
  const isRule = (power: Power): boolean => isDecided(trees.after, host, item, power)
  const spelt = powerDifferences(trees, pair, around, isStanding)
  const others = spelt.filter((one) => one.kind !== 'power' || !isRule((one.now ?? one.was) as Power))
  // The order of rules may count too, so any edit of a file that has some asks the host again.
  const isEdited = others.length < spelt.length || isDifferent(trees, item.path)
  const hasRules = !isPart(item) && [...powersOf(was), ...powersOf(now)].some(isRule)
  return [...others, ...(hasRules && isEdited ? scopedDecisions(trees, host, pair, folder) : [])]
}

/** A value stands once: with its power, where it has one. The key of a setting's own value is empty. */
function withValues(powers: Difference[], content: Difference[]): Difference[] {
  const all = powers.flatMap((one) => (one.kind === 'power' ? [one.was ?? [], one.now ?? []].flat() : []))
  const wholes = new Set(all.flatMap(({setting, value}) => (value === undefined ? [] : setting)))
  const commands = all.filter(({does}) => does === 'runs' || does === 'connects')
  const isTold = (key: string, value: unknown): boolean =>
    key === ''
      ? all.length > 0
      : wholes.has(key) || commands.some(({text}) => key === 'args' || text.startsWith(String(value)))
  const values = new Map(content.flatMap((one) => (one.kind === 'value' ? [[one.key, one] as const] : [])))
  return [
    ...powers.map((one) =>
      one.kind === 'power' ? {...one, values: values.get((one.now ?? one.was)?.setting ?? '') ?? values.get('')} : one
    ),
    ...content.filter((one) => one.kind !== 'value' || !isTold(one.key, one.now))
  ]
}
