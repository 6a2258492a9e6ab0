import {groupsOf} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import type {ItemType} from '../inventory/item.js'

export type ParityState = 'loaded' | 'missing' | 'differs' | 'twice' | 'unsupported' | 'unknown'

/** What one host gets of one item. */
export interface Cell {
  state: ParityState
  path?: string | undefined
  why?: string | undefined
  /** What would close the gap. */
  advice?: string | undefined
  /** Whether the host has a file for it, and drops that. The check reports why. */
  isDropped?: boolean
  /** Whether a link or an import would close the gap. With `unsafe`, the host would then run or allow more. */
  glue?: 'safe' | 'unsafe' | undefined
  /** Instruction files of its own that it gets beside the common one. */
  alsoGets?: string[]
}

export interface Row {
  type: ItemType
  name: string
  /** The file of the version that most hosts get. */
  source: string
  /** For instructions other than the root's: when they are sent. */
  appliesTo?: string[] | 'always' | 'on request'
  /** For a nested instruction file: the folder that it speaks for. */
  folder?: string | undefined
  /** For a hook: what it runs, with any credential still in it. */
  runs?: string | undefined
  cells: Map<Host, Cell>
}

/** Two files of one host have the same text. */
export function heldTwice(one: string, other: string): Cell {
  return {state: 'twice', path: one, why: `both ${one} and ${other} hold it`, advice: 'make one a link to the other'}
}

export function differs(path: string, why: string, advice: string): Cell {
  return {state: 'differs', path, why, advice}
}

export function isGap({state}: Cell): boolean {
  return state === 'missing' || state === 'differs' || state === 'twice'
}

/** The most frequent of some values. Of several that are as frequent, the first. */
export function commonest<Value>(values: Value[]): Value | undefined {
  return groupsOf(values, (value) => value).sort((left, right) => right.length - left.length)[0]?.[0]
}

/** A host that is known only from its docs may do more than they say. */
export function lacksFeature(host: Host, feature: string): Cell {
  return host.observedOn
    ? {state: 'unsupported', why: `it has no ${feature}`}
    : {state: 'unknown', why: `its docs name no ${feature}`}
}

export function mayReadCell({mayRead = []}: Host, source: string): Cell | undefined {
  const doubt = mayRead.find(({path}) => source.startsWith(path))
  return doubt && {state: 'unknown', why: doubt.why}
}
