// The ways in which a file makes code run, or changes what a host asks first.

import {type Document, own, type Span, words} from '@skillfence/core'
import type {Objection} from './objection.js'

/** A `limits` list names all that is allowed, so it grants more when it grows or goes. */
export type Does = 'runs' | 'allows' | 'restricts' | 'limits'

/** `unguarded` turns the prompts or the sandbox off. */
export type Gravity = 'unguarded' | 'any command'

export interface GrantFacts {
  /** A dotted path, in which `*` is any key and `[]` any item. */
  at: string
  /** It may go by the value. With nothing, that value changes nothing. */
  does: Does | ((value: unknown) => Does | undefined)
  /** What it means, or when it runs. */
  words: string
  /** Whether each item or key under it is a permission rule of its own. */
  holdsRules?: boolean
  /** `rule` is the item, or the keys that lead to the value. */
  gravity?(value: unknown, rule: string): Gravity | undefined
}

export function runs(paths: string, when: string): GrantFacts[] {
  return words(paths).map((at) => ({at, does: 'runs', words: when}))
}

/** Settings that widen when they are set to anything but `false`. */
export function allows(paths: string, meaning: string, gravity?: GrantFacts['gravity']): GrantFacts[] {
  return words(paths).map((at) => ({
    at,
    does: (value) => (value === false ? undefined : 'allows'),
    words: meaning,
    ...(gravity && {gravity})
  }))
}

export function ruleList(
  at: string,
  does: GrantFacts['does'],
  meaning: string,
  gravity?: GrantFacts['gravity']
): GrantFacts {
  return {at, does, words: meaning, holdsRules: true, ...(gravity && {gravity})}
}

/** A setting with a few values, each of which is listed with what it does. */
export function mode(at: string, meaning: string, byValue: Record<string, Does | 'unguarded'>): GrantFacts {
  const isUnguarded = (value: unknown): boolean => own(byValue, String(value)) === 'unguarded'
  return {
    at,
    words: meaning,
    does: (value) => (isUnguarded(value) ? 'allows' : (own(byValue, String(value)) as Does | undefined)),
    gravity: (value) => (isUnguarded(value) ? 'unguarded' : undefined)
  }
}

/** The gravity of a rule that fits a pattern for "any command". */
export function anyCommand(pattern: RegExp): NonNullable<GrantFacts['gravity']> {
  return (_, rule) => (pattern.test(rule) ? 'any command' : undefined)
}

/** Files that are code or permission rules as a whole. */
export interface CodeFacts {
  /** A glob from the project's root, or from a plugin's. */
  glob: string
  inPlugin?: boolean
  words: string
  /** The permission rules in such a file. Left out, the file is code that runs. */
  rules?(text: string): {rule: string; does: Does; at: Span; gravity?: Gravity | undefined}[]
  /** What stops the host from reading it. */
  objections?(file: Document): Objection[]
}
