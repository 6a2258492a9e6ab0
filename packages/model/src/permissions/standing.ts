// Whether a rule does anything, by what its host decides on the very things that it is written for.

import {type Attempt, outcomesOf, type PermissionRule, type Ruling} from '@skillfence/hosts'
import type {HostPermissions} from './decide.js'
import {exampleOf, fillerFor, isAnyCommand} from './examples.js'

export interface Standing {
  rule: PermissionRule
  /** A `dead` rule can match nothing. An `overruled` one matches, and another rule always decides otherwise. */
  state: 'live' | 'dead' | 'overruled'
  /** The ruling that it loses to. */
  winner?: Ruling | undefined
  /** Whether it may let every command run, unasked and outside a sandbox. */
  allowsAnyCommand: boolean
}

/** `rules` narrows it to some of the host's rules, such as those of one file. */
export function standingsOf(permissions: HostPermissions, rules = permissions.rules): Standing[] {
  const filler = fillerFor(permissions.rules)
  return rules.map((rule) => {
    const rulings = rule.covers.map((attempt) => permissions.decide(exampleOf(attempt, filler)))
    const isLost = ({decision, origin}: Ruling): boolean =>
      decision !== rule.decision &&
      decision !== 'unknown' &&
      origin !== undefined &&
      origin !== rule &&
      'covers' in origin
    const isOverruled = rulings.length > 0 && rulings.every(isLost)
    const state = isOverruled ? 'overruled' : rulings.length === 0 && !rule.isOpaque ? 'dead' : 'live'
    const allowsAnyCommand =
      rule.decision === 'allow' &&
      rulings.some(
        (ruling, index) =>
          isAnyCommand(rule.covers[index] as Attempt) && outcomesOf(ruling).includes('allow') && !ruling.sandboxed
      )
    return {rule, state, winner: state === 'overruled' ? rulings[0] : undefined, allowsAnyCommand}
  })
}
