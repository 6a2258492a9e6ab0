// Holds a host to what a team expects of it, and works out the rules that it lacks.

import type {Policy, Project} from '@skillfence/core'
import {
  type Attempt,
  actions,
  type Decision,
  decisions,
  type Host,
  outcomesOf,
  pathsCoveredBy,
  type Remedy,
  type Ruling
} from '@skillfence/hosts'
import {changesBetweenRules} from './compare.js'
import {defaultsOf, type HostPermissions, permissionsOf} from './decide.js'
import {anyText, exampleOf} from './examples.js'

/** One entry of a policy. Its value may have `*` for any text, and a path may name a folder. */
export interface Expectation extends Attempt {
  wanted: Decision
}

export interface Breach {
  expectation: Expectation
  ruling: Ruling
  /** Whether the host is known not to comply. */
  isCertain: boolean
  /** Whether some committed file could make it comply, though perhaps not by one more rule. */
  isCurable: boolean
  /** The rule to add, and the file that it goes in. `isWritten` says whether the edits have it. */
  remedy?: {rule: string; path: string; isWritten: boolean} | undefined
  /** Whether it waits until the edits are made, since they hold as many rules as they may. */
  waits: boolean
}

export interface PolicyResult {
  breaches: Breach[]
  /** The new texts, in an order in which each can be written without the ones after it. */
  edits: Map<string, string>
}

export function expectationsOf(policy: Policy = {}): Expectation[] {
  return decisions.flatMap((wanted) =>
    actions.flatMap((action) => (policy[wanted]?.[action] ?? []).map((value) => ({wanted, action, value})))
  )
}

/** A folder ends in a slash, and no path starts with `./`. */
function tidied(project: Project, expectation: Expectation): Expectation {
  if (expectation.action === 'run' || expectation.action === 'call')
    return {...expectation, value: expectation.value.trim()}
  const value = expectation.value.replace(/^(?:\.\/)+/, '')
  return {...expectation, value: project.tree.typeOf(value) === 'folder' ? value.replace(/\/?$/, '/') : value}
}

/** The attempts that stand for an entry. */
export function attemptsOf(project: Project, expectation: Expectation): Attempt[] {
  const {action, value} = tidied(project, expectation)
  const isGlob = (action === 'read' || action === 'write') && /\*|\/$/.test(value)
  const values = isGlob ? pathsCoveredBy(`/${value}`) : [value]
  return values.map((one) => exampleOf({action, value: one}, anyText))
}

/** A denial meets a wish for a question. */
function meets(wanted: Decision, outcome: Decision): boolean {
  return outcome === wanted || (wanted === 'ask' && outcome === 'deny')
}

/** The ruling that falls short, if any does. */
function shortfall(permissions: HostPermissions, expectation: Expectation): Ruling | undefined {
  return attemptsOf(permissions.project, expectation)
    .map((attempt) => permissions.decide(attempt))
    .find((ruling) => !outcomesOf(ruling).every((outcome) => meets(expectation.wanted, outcome)))
}

/** Each rule is tried on the text with all those before it, so a long policy is written in several rounds. */
const mostWrittenAtOnce = 50

export function holdToPolicy(project: Project, host: Host, policy: Policy): PolicyResult {
  const all = expectationsOf(policy)
  const permissions = permissionsOf(project, host, {onlyShared: true})
  const edits = new Map<string, string>()
  const blank = defaultsOf(project, host)
  let edited = permissions
  let count = 0
  const breaches = all.flatMap((expectation): Breach[] => {
    const ruling = shortfall(permissions, expectation)
    if (!ruling) return []
    const isCertain = !outcomesOf(ruling).some((outcome) => meets(expectation.wanted, outcome))
    const isOpen = shortfall(edited, expectation) !== undefined
    const waits = isOpen && count === mostWrittenAtOnce
    const written = isOpen && !waits ? safeRemedy(edited, expectation, all) : undefined
    if (written) {
      count++
      edited = edited.withRemedy(written)
      for (const {path, text} of written.edits.toReversed()) edits.set(path, text)
    }
    // Where its own files are in the way, the rule is still worth naming.
    const remedy =
      written ?? remediesFor(blank, expectation).find((one) => !shortfall(blank.withRemedy(one), expectation))
    const isWritten = !shortfall(edited, expectation)
    const isCurable = remedy !== undefined || !shortfall(blank, expectation)
    const named = remedy && {rule: remedy.rule, path: remedy.edits[0]?.path ?? '', isWritten}
    return [{expectation, ruling, isCertain, waits, isCurable, remedy: named}]
  })
  return {breaches, edits}
}

function remediesFor(permissions: HostPermissions, expectation: Expectation): Remedy[] {
  return permissions.remedies(expectation.wanted, tidied(permissions.project, expectation))
}

/** The widest rule that meets an entry, loosens nothing else, and stands in the way of no other entry. */
function safeRemedy(permissions: HostPermissions, expectation: Expectation, all: Expectation[]): Remedy | undefined {
  const {project} = permissions
  const fitting = remediesFor(permissions, expectation).flatMap((remedy) => {
    const after = permissions.withRemedy(remedy)
    const isSafe =
      // What git ignores was not read, so its text would be lost.
      remedy.edits.every(({path}) => !project.listing.gitIgnores(path)) &&
      !shortfall(after, expectation) &&
      // A denial can loosen nothing, and an allow is no wider than its entry.
      (expectation.wanted !== 'ask' ||
        changesBetweenRules(permissions, after).every(({direction}) => direction === 'stricter'))
    return isSafe ? {remedy, after} : []
  })
  const rivals = all.filter(
    ({wanted, action}) =>
      wanted !== expectation.wanted &&
      (wanted === 'allow' || expectation.wanted === 'allow') &&
      action === expectation.action
  )
  const isInTheWay = (after: HostPermissions, rival: Expectation): boolean => {
    const {origin} = shortfall(after, rival) ?? {}
    return origin !== undefined && origin.text !== shortfall(permissions, rival)?.origin?.text
  }
  const peaceful = fitting.find(({after}) => !rivals.some((rival) => isInTheWay(after, rival)))
  // Where two entries cannot both hold, the stricter one does.
  return (peaceful ?? (expectation.wanted === 'allow' ? undefined : fitting[0]))?.remedy
}
