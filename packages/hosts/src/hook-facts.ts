// What is known of a host's hooks.

import {childOf, type Field, words} from '@skillfence/core'
import type {Relocation} from './config-values.js'
import type {Objection} from './objection.js'
import type {Basis, Outcome} from './outcome.js'
import type {Shape} from './shape.js'

/** The tools that a matcher is tested against, and how. */
export interface ToolMatching {
  names: string[]
  /** Its own name for each common job, by which another host's name is put right. */
  roles: Record<'shell' | 'write' | 'edit' | 'read', string | undefined>
  /** The matchers that stand for every tool, the first being the one to advise. */
  everything: string[]
  /** Whether a regular expression must fit the whole name. */
  isAnchored?: boolean
  /** What a matcher has that may be meant for the tool of an MCP server. */
  mcp: RegExp
  /** How the names of a server's tools start, where that depends on the plugin that bundles it. */
  serverPrefix?(server: string, plugin?: string): string
}

export interface EventFacts {
  /** What a matcher is tested against: tool names, one of some values, nothing, or else anything. */
  matches?: ToolMatching | 'nothing' | string[]
  /** The handler types that work here, if not all do. */
  types?: string[]
  /** The top-level keys of what a hook is sent. */
  payload?: string[]
  /** Whether it comes before a tool runs, so that a hook can stop the call. */
  guards?: boolean
  /** The name that most hosts have for the same moment. */
  like?: string
}

/** The replies by which a hook may try to stop a call. */
export type Refusal =
  'nested permissionDecision' | 'top-level permissionDecision' | 'decision: block' | 'decision: deny'

/** How a host was seen to run the command of a hook. */
export interface RunFacts {
  /** How a command names the project's root. */
  root: string
  /** The variables for a root that it sets in a project's hook. */
  variables: string[]
  /** When a path from the root misses, if it can, and whether that matters only where a hook guards. */
  missesRoot?: {only: string; ifItGuards?: boolean}
  /** Whether it runs commands with `/bin/sh`, and not with bash. */
  usesSh?: boolean
  /** Whether it gives a script its run bit, when the command starts with the script's relative path. */
  setsRunBit?: boolean
  /** Whether it fills in its root variable itself, so that single quotes do no harm. */
  fillsInRoot?: boolean
  /** The keys that `tool_input` lacks though other hosts have them, each with what to do. */
  lacksInput?: Record<string, string>
  blocksOnAnyFailure?: boolean
  /** The output without which exit code 2 stops nothing. */
  blockNeeds?: 'stderr' | 'any'
  /** The replies that stop a call, the first being the one to advise. */
  refusals: Refusal[]
  /** The key of a handler with which it can stop nothing. */
  backgroundKey?: string
}

export interface HookFacts {
  basis: Basis
  events: Record<string, EventFacts>
  /** Keys that may stand among the events. */
  besideEvents?: string[]
  /** What it does with an event, a group or a matcher of the wrong type. */
  malformed: {event: Outcome; group: Outcome; matcher: Outcome}
  /** Whether handlers stand in groups with a matcher, directly under the event, or either way. */
  layout: 'grouped' | 'flat' | 'either'
  handler: Shape
  commandKeys: string[]
  /** Whether a hook runs on every call of its event, whatever its matcher. */
  ignoresMatchers?: boolean
  /** A matcher that fits this is a list of exact names. Any other is a regular expression. */
  exactMatcher?: RegExp
  /** Whether a matcher on an event with fixed values is compared as plain text. */
  comparesValuesExactly?: boolean
  /** A host that tells the unit from the size of the number has no `unit`. `usualSeconds` is its default, if not 60. */
  timeout: {keys: string[]; unit?: 'seconds' | 'milliseconds'; usualSeconds?: number}
  /**
   * The events, besides those that guard a call, at which a hook can refuse something, such as a prompt or a stop.
   * No recording confirms these, so they are used only to make `diff` stricter.
   */
  blocking?: string[]
  /** The key of a handler that narrows when it fires. */
  conditionKey?: string
  /** What a handler says to have its own failure stop the call. */
  failsClosed?: {key: string; value: unknown}
  /** The variable by which a plugin must call its scripts, since hooks run from the project. */
  pluginVariable?: string
  /** Variables in which people expect the call, and which it never sets. */
  imaginedVariables?: RegExp
  /** The key of a handler that names the folder to run in. */
  folderKey?: string
  /** Whether a command may run from the folder of its file, and not from the root. */
  mayRunBesideFile?: boolean
  run?: RunFacts
  /** Another host's files whose hooks it runs too. */
  borrows?: string[]
  /** The events of those files that it runs, if not all. */
  borrowedEvents?: string[]
  /** Its own name for a tool in a matcher of those files, where that differs. */
  borrowedTools?: Record<string, string>
  /** The files whose hooks it runs in place of `usual`, where a project's settings change them. */
  pathsFrom?: Relocation
  /** Mistakes that it passes over in silence. */
  objections?(handler: Field, place: {event: EventFacts; inSkill: boolean}): Objection[]
}

/** One map from events to their hooks. */
export interface HookMap {
  events: Field
  /** Whether the file switches these off. */
  isOff?: boolean
}

export function toolsOf({matches}: EventFacts): ToolMatching | undefined {
  return typeof matches === 'object' && !Array.isArray(matches) ? matches : undefined
}

/** The same facts for several events. */
export function eventsOf(names: string, facts: EventFacts = {}): Record<string, EventFacts> {
  return Object.fromEntries(words(names).map((name) => [name, facts]))
}

/** Events with what each was seen to be sent: the keys that all have, and its own. */
export function withPayloads(
  events: Record<string, EventFacts>,
  always: string,
  payloads: Record<string, string>
): Record<string, EventFacts> {
  const observed = Object.entries(payloads).map(([name, keys]) => [
    name,
    {...events[name], payload: words(`${always} ${keys}`)}
  ])
  return {...events, ...Object.fromEntries(observed)}
}

/** A handler that has a command and no type can only have meant one. */
export function typeOfCommand(handler: Field): string | undefined {
  return childOf(handler, 'command') ? 'command' : undefined
}
