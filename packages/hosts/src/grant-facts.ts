// What each setting of a host means for a gate: that it is harmless, or which way it points and what its default is.
// A key that no fact lists is not known, and a change to it counts as a grant.

import {canonical, type Document, isRecord, own, toList, words} from '@skillfence/core'
import {descriptiveKeys} from './conventions.js'
import type {EventFacts} from './hook-facts.js'
import type {Objection} from './objection.js'

/** A `limits` list names all that is allowed, so it grants more when it grows or goes. */
export type Does = 'runs' | 'allows' | 'restricts' | 'limits' | 'unknown'

/** `unguarded` turns the prompts or the sandbox off. */
export type Risk = 'unguarded' | 'any command'

export interface GrantFacts {
  /**
   * A dotted path, which takes in all that lies under it. `*` is any key or part of one, `[]` any item, and `{a,b}`
   * either. Of two facts that fit a key, the first counts.
   */
  at: string
  /** It may go by the value, or by each item of a list. With nothing, that value is harmless or the default. */
  does: Does | undefined | ((value: unknown) => Does | undefined)
  /** What it means, or when it runs. */
  words: string
  /** Other words, for a setting whose value says what it does. */
  wordsWhere?: Partial<Record<Does, string>>
  /** Whether each item is the path of a file or folder with more permission rules. */
  namesRuleFiles?: boolean
  /** Whether each item or key under it is a permission rule of its own. */
  holdsRules?: boolean
  /** Whether a map under such a key is the value of one rule, as `{"approve": false}` is, and not more rules. */
  hasMapValues?: boolean
  /** Whether the whole path may be written as one key, as in `"chat.tools.autoApprove": true`. */
  isFlat?: boolean
  /** The syntax of the commands inside a text. The first group that is set is the command. */
  embeds?: RegExp
  /** What its text, or the code that it runs, holds if it may hold the agent back, so that its removal grants. */
  guardsWith?: RegExp
  /** How loose a value is. The default is 0, and a stricter one is below that. */
  level?(value: unknown): number
  /** `rule` is the item, or the keys that lead to the value. */
  risk?(value: unknown, rule: string): Risk | undefined
}

function each(paths: string, facts: Omit<GrantFacts, 'at'>): GrantFacts[] {
  return words(paths).map((at) => ({at, ...facts}))
}

/** Settings that run no code and change no approval, whatever their value. */
export function harmless(paths: string): GrantFacts[] {
  return each(paths, {does: undefined, words: ''})
}

/** A command line, a list of its words, or a map with a `command` and perhaps `args`. */
export function runs(paths: string, when: string): GrantFacts[] {
  return each(paths, {does: 'runs', words: when})
}

/** Settings that are off or empty by default, and loosen with any other value, or with each item of a list. */
export function allows(paths: string, meaning: string, risk?: GrantFacts['risk']): GrantFacts[] {
  return each(paths, {
    does: (value) => (value === false ? undefined : 'allows'),
    words: meaning,
    ...(risk && {risk})
  })
}

/** Variables and headers. What one does is not known, but a name such as READ_ONLY says that its removal grants too. */
export function variables(paths: string, meaning: string): GrantFacts[] {
  const guardsWith = /^\S*(?:read.?only|disable|deny|block|scrub|sandbox|restrict|allow(?:ed|.?list))/i
  return allows(paths, meaning).map((grant) => ({...grant, guardsWith}))
}

/** Names the agent that a session starts with. The usual one may have more tools, so its removal grants too. */
export function mainAgent(at: string): GrantFacts {
  return {at, does: 'allows', words: 'takes the place of the main agent', guardsWith: /./}
}

/** Settings that are off or empty by default, and tighten with any other value, or with each item of a list. */
export function restricts(paths: string, meaning: string): GrantFacts[] {
  return each(paths, {does: (value) => (value === false ? undefined : 'restricts'), words: meaning})
}

/** Lists without which all is allowed. */
export function limits(paths: string, meaning: string): GrantFacts[] {
  return each(paths, {does: 'limits', words: meaning})
}

/** Switches that are on by default, with what it does to turn them off. */
export function whenOff(paths: string, does: 'allows' | 'restricts', meaning: string): GrantFacts[] {
  return words(paths).map((at) => mode(at, meaning, {true: 'default', false: does}))
}

export function ruleList(at: string, does: GrantFacts['does'], meaning: string, risk?: GrantFacts['risk']): GrantFacts {
  return {at, does, words: meaning, holdsRules: true, ...(risk && {risk})}
}

/** Rules of which each either allows or restricts, as its value says. */
export function mixedRules(at: string, does: GrantFacts['does'], risk?: GrantFacts['risk']): GrantFacts {
  return {...ruleList(at, does, 'needs no approval', risk), wordsWhere: {restricts: 'is asked about or denied'}}
}

const levels = {restricts: -100, default: 0, allows: 100, unguarded: 200}

/** A setting with a few values. Those that do the same are listed from the strictest to the loosest, and any other is not known. */
export function mode(at: string, meaning: string, byValue: Record<string, keyof typeof levels>): GrantFacts {
  const sortOf = (value: unknown): keyof typeof levels | undefined =>
    typeof value === 'object' ? undefined : own(byValue, String(value))
  return {
    at,
    words: meaning,
    does(value) {
      const sort = sortOf(value) ?? 'unknown'
      return sort === 'default' ? undefined : sort === 'unguarded' ? 'allows' : sort
    },
    level: (value) => levels[sortOf(value) ?? 'default'] + Object.keys(byValue).indexOf(String(value)),
    risk: (value) => (sortOf(value) === 'unguarded' ? 'unguarded' : undefined)
  }
}

/** The same facts for a file in which a dotted path may be one key. */
export function flat(grants: GrantFacts[]): GrantFacts[] {
  return grants.map((grant) => ({...grant, isFlat: true}))
}

/** The same facts below some key, such as `agent.*.`. */
export function under(lead: string, grants: GrantFacts[]): GrantFacts[] {
  return grants.map((grant) => ({...grant, at: lead + grant.at}))
}

/** A text in which the host runs the commands that fit a syntax. */
export function embeds(paths: string, syntax: RegExp): GrantFacts[] {
  return each(paths, {does: 'runs', words: 'as it loads', embeds: syntax})
}

/** Keys of a manifest that name more of the plugin's JSON files. Anything else there, such as a bundle, is not read. */
export function namesFiles(paths: string): GrantFacts[] {
  const isRead = (value: unknown): boolean => /^(?:"[^:]*\.json"|\{\})$/.test(canonical(value))
  return each(paths, {does: (value) => (isRead(value) ? undefined : 'unknown'), words: ''})
}

/** Keys of a marketplace's entry that name a plugin's parts. Only those in the usual places are read. */
export function namesUsualParts(paths: string, usual: RegExp): GrantFacts[] {
  const isRead = (value: unknown): boolean => isRecord(value) || toList(value).every((path) => usual.test(String(path)))
  return each(paths, {does: (value) => (isRead(value) ? undefined : 'unknown'), words: ''})
}

/** Where a marketplace gets a plugin from. It is one value, since a commit that is no longer pinned is other code too. */
export const remoteSource: GrantFacts = {
  at: 'source',
  does: (source) =>
    isRecord(source) && source.source !== 'local' && !/^\.\/?$/.test(String(source.url))
      ? source.command
        ? 'runs'
        : 'allows'
      : undefined,
  words: 'fetches a plugin from elsewhere',
  wordsWhere: {runs: 'to fetch a plugin'}
}

export const descriptive = harmless(`${descriptiveKeys}
  type library library_version sources references related related_skills related-skills audience`)

/** JSON has no comments, so people write them as keys. */
export const remarks = harmless('version description comment $comment _comment* _note* //*')

/** What all hosts have in a server. */
export const commonServerGrants = [
  ...variables('env.*', 'is set for it'),
  ...variables('headers.*', 'is sent to it'),
  ...harmless('args cwd type transport timeout'),
  ...descriptive,
  ...remarks
]

/** The risk of a rule that fits a pattern for "any command". */
export function anyCommand(pattern: RegExp): NonNullable<GrantFacts['risk']> {
  return (_, rule) => (pattern.test(rule) ? 'any command' : undefined)
}

/** Files that are code or permission rules as a whole. */
export interface CodeFacts {
  /** A glob from the project's root, or from a plugin's. */
  glob: string
  inPlugin?: boolean
  words: string
  /** Whether it holds permission rules, which the host's `permissions` read. Otherwise it is code that runs. */
  holdsRules?: boolean
  /** What its text holds if it can stop a call, so that its removal grants. */
  guardsWith?: RegExp
  /** For hooks that are each named after their event, in any case. It runs no other file there. `folder` is the one to advise. */
  namedAfter?: {events: Record<string, EventFacts>; extensions: string[]; folder: string}
  /** What stops the host from reading it. */
  objections?(file: Document): Objection[]
}

/** A file that can make a host run or allow something, in a way that the model does not read. */
export interface UnreadFileFacts {
  /** A glob from any folder. */
  glob: string
  /** What its text must hold to count. */
  holding?: RegExp
  /** The only fields that count, so that a new version number is no change. */
  keys?: string[]
  /** Whether it lists what the host must leave alone, so that a longer list grants nothing. */
  isIgnoreList?: boolean
  /** Completes "it ...". */
  words: string
}

export function ignoreList(glob: string): UnreadFileFacts {
  return {glob, isIgnoreList: true, words: 'lists files that the host keeps from its model'}
}

export function turboWorkflows(glob: string): UnreadFileFacts {
  return {glob, holding: /^[ \t]*\/\/ ?turbo/m, words: 'has `// turbo`, which runs a step without asking'}
}
