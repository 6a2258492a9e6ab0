// How two trees differ in what a host decides. How the rules are spelt, and where they stand, counts for nothing.

import {groupsOf, type Project, unique} from '@skillfence/core'
import {
  type Attempt,
  decisions,
  type Host,
  type Origin,
  outcomesOf,
  type PermissionRule,
  type Ruling,
  type Scope,
  undecided
} from '@skillfence/hosts'
import {defaultsOf, type HostPermissions, permissionsOf} from './decide.js'
import {anyText, exampleOf, fillerFor, hasInnerStar, isAnyCommand, overlapOf} from './examples.js'

/** All that one rule or setting changes. */
export interface PermissionChange {
  /** `unknown` may be looser. */
  direction: 'looser' | 'stricter' | 'unknown'
  /** The rule or the setting behind it. One that is `gone` lies in the earlier tree. A `kept` one has moved, or another has. */
  cause: Origin
  causeIs: 'new' | 'gone' | 'kept'
  /** One attempt that shows it, where `…` is any text, with the ruling on it in each tree. */
  attempt: Attempt
  before: Ruling
  after: Ruling
  /** The agent of a config that it holds for, if not for all. */
  agent?: string | undefined
  /** Whether every command now runs, unasked and outside a sandbox. */
  allowsAnyCommand: boolean
}

export interface PermissionComparison {
  host: Host
  /** Left out, it is a project with no rules. */
  before: Project | undefined
  after: Project
  folder?: string | undefined
  /** A skill, command or agent in each tree. Then only what its own frontmatter changes is given. */
  scope?: {was: Scope | undefined; now: Scope} | undefined
  /** Whether that is yet to be installed, so that the tree's own settings do not count. */
  isAlone?: boolean
}

/** Rules with a star inside are tried against each other, up to this many pairs. */
const mostOverlaps = 5000

const anything: Attempt[] = [
  {action: 'run', value: '*'},
  {action: 'read', value: '*'},
  {action: 'write', value: '*'},
  {action: 'call', value: '*/*'}
]

export function permissionChanges(comparison: PermissionComparison): PermissionChange[] {
  const {host, before, after, folder, scope, isAlone} = comparison
  if (!host.permissions) return []
  const now = (within?: Scope): HostPermissions =>
    (isAlone ? defaultsOf : permissionsOf)(after, host, {folder, scope: within})
  // The earlier frontmatter is read under today's settings, so that a change of those is not told again for each skill.
  if (scope) return changesBetweenRules(now(scope.was), now(scope.now), scope)
  const then = (within?: Scope): HostPermissions => {
    const earlier = before && permissionsOf(before, host, {folder, scope: within})
    return earlier?.lost.every(({loss}) => loss !== 'stops the host')
      ? earlier
      : defaultsOf(after, host, {folder, scope: within})
  }
  const common = changesBetweenRules(then(), now())
  const told = new Set(common.map(keyOfChange))
  const ofAgents = now().agents.flatMap((name) =>
    changesBetweenRules(then({type: 'agent', name}), now({type: 'agent', name}))
      .filter((change) => !told.has(keyOfChange(change)) && change.cause.file.format !== 'markdown')
      .map((change) => ({...change, agent: name}))
  )
  return [...common, ...ofAgents]
}

const keyOfOrigin = (origin: Origin | undefined): string =>
  origin ? `${'decision' in origin ? origin.decision : ''} ${origin.text}` : ''
const keyOfChange = ({direction, cause}: PermissionChange): string =>
  `${direction} ${cause.file.path} ${keyOfOrigin(cause)}`

export function changesBetweenRules(
  before: HostPermissions,
  after: HostPermissions,
  scope?: PermissionComparison['scope']
): PermissionChange[] {
  const isInScope = ({file}: PermissionRule): boolean => !scope || file === scope.now.file || file === scope.was?.file
  const [had, has] = [before.rules.filter(isInScope), after.rules.filter(isInScope)]
  const [hadKeys, hasKeys] = [new Set(had.map(keyOfOrigin)), new Set(has.map(keyOfOrigin))]
  const isNew = (origin: Origin): boolean => !hadKeys.has(keyOfOrigin(origin))
  const isGone = (origin: Origin): boolean => !hasKeys.has(keyOfOrigin(origin))
  // Only these can make anything looser, unless the order has changed too.
  const loosening = new Set([
    ...has.filter((rule) => isNew(rule) && rule.decision !== 'deny'),
    ...had.filter((rule) => isGone(rule) && rule.decision !== 'allow')
  ])
  const moved = movedRules(
    had.filter((rule) => !isGone(rule)),
    has.filter((rule) => !isNew(rule))
  )
  const {overlaps, untried} = overlapsOf([...loosening, ...moved], [...had, ...has])
  const filler = fillerFor([...before.rules, ...after.rules])
  const tries = [
    ...[...anything, ...(after.host.permissions?.builtIn ?? [])].map((attempt) => ({attempt, rule: undefined})),
    ...[...has, ...had].flatMap((rule) => rule.covers.map((attempt) => ({attempt, rule}))),
    ...overlaps
  ]
  const found = groupsOf(tries, ({attempt}) => `${attempt.action} ${attempt.value}`).flatMap(
    (same): PermissionChange[] => {
      const [{attempt}] = same
      const [was, is] = [before, after].map((side) => side.decide(exampleOf(attempt, filler))) as [Ruling, Ruling]
      const suspect = same.find(({rule}) => rule && loosening.has(rule))?.rule
      const direction = directionOf(was, is, suspect !== undefined)
      const cause = [is.origin && isNew(is.origin) && is.origin, was.origin && isGone(was.origin) && was.origin].filter(
        (one) => one !== false && one !== undefined
      )
      // A rule that is gone explains a looser answer better than a setting that was there all along.
      const origin =
        cause.find((one) => 'covers' in one) ??
        (direction === 'unknown' ? suspect : undefined) ??
        cause[0] ??
        is.origin ??
        was.origin ??
        suspect ??
        same[0].rule
      if (!direction || !origin) return []
      const isOfBefore = origin === was.origin || (had.includes(origin as PermissionRule) && origin !== is.origin)
      return [
        {
          direction,
          cause: origin,
          causeIs: isOfBefore ? (isGone(origin) ? 'gone' : 'kept') : isNew(origin) ? 'new' : 'kept',
          attempt: exampleOf(attempt, anyText),
          before: was,
          after: is,
          allowsAnyCommand: direction === 'looser' && isAnyCommand(attempt) && is.decision === 'allow' && !is.sandboxed
        }
      ]
    }
  )
  const opaque = [...loosening, ...moved].filter(
    (rule) => rule.isOpaque && !(isNew(rule) && rule.decision === 'ask' && !mayOverruleDenial(rule, before))
  )
  const unread = unique([...opaque, ...untried]).map((rule): PermissionChange => {
    const ruling = undecided('all that this rule matches cannot be told')
    const causeIs = isNew(rule) ? 'new' : isGone(rule) ? 'gone' : 'kept'
    const attempt: Attempt = {action: 'use', value: anyText}
    return {direction: 'unknown', cause: rule, causeIs, attempt, before: ruling, after: ruling, allowsAnyCommand: false}
  })
  return oneForEachCause([...found, ...unread])
}

/** A question loosens only what was denied: by a rule that does not outrank it, or by the host's mode. */
function mayOverruleDenial({rank = 0}: PermissionRule, permissions: HostPermissions): boolean {
  const isDeniedByMode = ({decision, origin}: Ruling): boolean => decision === 'deny' && !(origin && 'covers' in origin)
  return (
    permissions.rules.some((other) => other.decision === 'deny' && (other.rank ?? Infinity) <= rank) ||
    anything.some((attempt) => isDeniedByMode(permissions.decide(exampleOf(attempt, anyText))))
  )
}

/** From the strictest: deny, ask, allow in a sandbox, allow. */
function ranksOf(ruling: Ruling): number[] {
  return outcomesOf(ruling).map(
    (outcome) => decisions.indexOf(outcome) - (outcome === 'allow' && ruling.sandboxed ? 0.5 : 0)
  )
}

function directionOf(before: Ruling, after: Ruling, isSuspect: boolean): PermissionChange['direction'] | undefined {
  const [was, is] = [ranksOf(before), ranksOf(after)]
  const [wasLeast, wasMost, isLeast, isMost] = [Math.min(...was), Math.max(...was), Math.min(...is), Math.max(...is)]
  if (isMost <= wasLeast) return isLeast < wasMost ? 'stricter' : undefined
  if (isLeast >= wasMost) return 'looser'
  if (isSuspect) return 'unknown'
  // Both are open, and no rule that could loosen this has changed.
  if (isLeast > wasLeast || isMost > wasMost) return 'unknown'
  return isLeast < wasLeast || isMost < wasMost ? 'stricter' : undefined
}

/** The rules from the first that has changed its place to the last. */
function movedRules(had: PermissionRule[], has: PermissionRule[]): PermissionRule[] {
  const differs = (rule: PermissionRule, index: number): boolean =>
    keyOfOrigin(rule) !== keyOfOrigin(had[index]) || rule.rank !== had[index]?.rank
  const first = has.findIndex(differs)
  return first === -1 ? [] : has.slice(first, has.findLastIndex(differs) + 1)
}

function overlapsOf(
  changed: PermissionRule[],
  all: PermissionRule[]
): {overlaps: {attempt: Attempt; rule: PermissionRule}[]; untried: PermissionRule[]} {
  const patterns = all.flatMap(({covers, decision}) => covers.map((attempt) => ({attempt, decision})))
  const crossing = patterns.filter(({attempt}) => hasInnerStar(attempt))
  const overlaps: {attempt: Attempt; rule: PermissionRule}[] = []
  for (const rule of changed) {
    if (overlaps.length > mostOverlaps) return {overlaps, untried: [rule]}
    for (const own of rule.covers)
      for (const other of hasInnerStar(own) ? patterns : crossing) {
        const attempt = other.decision === rule.decision ? undefined : overlapOf(own, other.attempt)
        if (attempt) overlaps.push({attempt, rule})
      }
  }
  return {overlaps, untried: []}
}

/** What is surely looser says more than what may be, so it stands for both. */
function oneForEachCause(changes: PermissionChange[]): PermissionChange[] {
  const groups = groupsOf(
    changes,
    ({direction, cause}) => `${direction === 'stricter'} ${cause.file.path} ${keyOfOrigin(cause)}`
  )
  return groups.map(
    (same) =>
      same.find(({allowsAnyCommand}) => allowsAnyCommand) ??
      same.find(({direction}) => direction === 'looser') ??
      same[0]
  )
}
