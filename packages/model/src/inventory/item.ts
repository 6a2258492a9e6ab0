import type {Span} from '@skillfence/core'
import type {Does, Host, LoadedFile, Risk} from '@skillfence/hosts'
import {commandsIn} from '@skillfence/languages'
import type {Caller} from '../commands/called.js'
import type {ListingRow} from '../listings/listing.js'
import type {Status} from '../listings/status.js'

export const itemTypes = [
  'instructions',
  'skill',
  'agent',
  'command',
  'hook',
  'server',
  'permission',
  'setting'
] as const
export type ItemType = (typeof itemTypes)[number]

/** Something that an item does without being asked, lets happen, or keeps from happening. */
export interface Power {
  does: Does | 'connects'
  /** The command line, the address, the rule or the value. */
  text: string
  /** What it means, or when it runs. */
  words: string
  at: Span
  /** All else that decides what it does, such as a matcher or variables. */
  detail?: string
  risk?: Risk | undefined
  /** The project's own files that it runs. */
  scripts?: string[]
  /** Where it runs, from which `codeRunBy` follows it further. */
  caller?: Caller
  /** The dotted path of the setting that it comes from. */
  setting?: string
  /** The value of that setting, if `text` reads `name = value`. */
  value?: unknown
  /** How loose the value of a setting with a few values is. The default is 0. */
  level?: number | undefined
  /** What a hook's matcher names. With none, it fires for all. */
  matches?: string[] | undefined
  /** What must hold besides for a hook to fire. */
  condition?: unknown
  /** Whether it can stop what an agent does, so that to lose it grants. With a pattern, it can if its code fits that. */
  guards?: boolean | RegExp | undefined
  /** How surely a hook's refusal takes effect, by measures on which more is surer, such as its timeout. */
  firmness?: number[]
}

/** One thing that a host takes from a tree, with its status. */
export interface Item extends Status {
  type: ItemType
  name: string
  path: string
  /** The same for two items that differ only in layout. */
  meaning: string
  /** What a config says of it, or when instructions load, for showing how it has changed. */
  value?: unknown
  /** The part of the meaning that is the same whichever host's format it is written in. */
  gist?: string
  /** The name under which other hosts have it, if that differs. */
  like?: string | undefined
  description?: string | undefined
  powers: Power[]
}

export type ListedItem = Item & ListingRow

export function isListed(item: Item): item is ListedItem {
  return 'entry' in item
}

export interface Inventory {
  host: Host
  /** The instruction files, in the order in which they load. */
  files: LoadedFile[]
  items: Item[]
  /** Those of the items that the two listings hold. */
  skills: ListedItem[]
  agents: ListedItem[]
  /** What stops the host from starting, in which case it takes nothing. */
  fatal: {path: string; why: string; advice: string} | undefined
}

/** Text without the differences that line ends and trailing spaces make. */
export function tidy(text: string): string {
  return text
    .normalize()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim()
}

/** Whether a host acts on it. What is only kept from the model on purpose is still there for the user. */
export function isActive({type, state, isMeant, isOff}: Item): boolean {
  return state !== 'dropped' || (Boolean(isMeant) && !isOff && type !== 'instructions')
}

/** Whether an item is one of several in its file. */
export function isPart({type}: Item): boolean {
  return ['hook', 'server', 'permission', 'setting'].includes(type)
}

/** What it does today. A line whose script is missing still runs its other commands, so it cannot be passed over. */
export function powersOf(item: Item | undefined): Power[] {
  if (!item || item.isOff) return []
  if (isActive(item)) return item.powers
  return isPart(item) ? item.powers.filter(({does, text}) => does === 'runs' && commandsIn(text).length > 1) : []
}

/** Whether a power runs or allows something, and is no restraint. */
export function acts({does}: Power): boolean {
  return does === 'runs' || does === 'connects' || does === 'allows'
}
