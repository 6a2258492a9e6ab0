import type {Project} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import type {Item, ItemType, Power} from '../inventory/item.js'
import type {PermissionChange} from '../permissions/compare.js'
import type {Doubt} from './doubts.js'

export interface Trees {
  before: Project
  after: Project
  /** The paths that differ. */
  changed: readonly string[]
  /** Where a file of the earlier tree is now, if it was renamed. */
  renamedTo?(path: string): string | undefined
}

export interface PowerDifference {
  kind: 'power'
  grants: boolean
  was?: Power | undefined
  now?: Power | undefined
  /** Whether it grants because a guard is gone, fires less often, or is less sure to take effect. */
  weakensGuard?: boolean
  /** What its setting was and is, since a default value is no power. */
  values?: {was: unknown; now: unknown} | undefined
}

/** One way in which an item differs. */
export type Difference = {
  /** Whether code may run that could not before, other code runs in its place, or less is asked first. */
  grants: boolean
  /** Whether it counts as a grant only because it is not understood. */
  unknown?: boolean
} & (
  | PowerDifference
  /** A permission rule, and the answer that it changes, if any. */
  | {kind: 'decision'; change?: PermissionChange | undefined}
  /** A list of all that is allowed is gone. */
  | {kind: 'unlimited'; setting: string}
  /** Code that it runs. `part` names a package script or a make target. */
  | {kind: 'code'; path: string; part?: string | undefined; isGone?: boolean}
  /** A list that a guard reads, or a file that a setting names which is not understood. */
  | {kind: 'data'; path: string}
  /** A new command that is kept from running by something that need not last. */
  | {kind: 'waiting'; power: Power}
  | {kind: 'doubt'; doubt: Doubt}
  | {kind: 'status'; host: Host; item: Item}
  | {kind: 'renamed'; name: string; path: string}
  | {kind: 'value'; key: string; was: unknown; now: unknown}
  | {kind: 'lines'; added: string[]; removed: string[]}
  /** Files that a skill bundles, from its folder. */
  | {kind: 'files'; paths: string[]}
)

/** What becomes of one item, however many links and hosts lead to it. */
export interface Change {
  type: ItemType
  name: string
  path: string
  change: 'added' | 'removed' | 'changed'
  /** Whether any of its differences grants. */
  grants: boolean
  /** Whether none of those is certain. */
  unknown: boolean
  hosts: Host[]
  description?: string | undefined
  differences: Difference[]
}

/** A change as one host sees it from one place. Those with the same key are one change. */
export interface HostChange extends Omit<Change, 'hosts' | 'grants' | 'unknown'> {
  host: Host
  key: string
  /** The files that it accounts for: the code that it now runs, or the file that holds the rule. */
  code: string[]
}
