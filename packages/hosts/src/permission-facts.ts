// How a host decides whether its model may do something. Each host states this in its own permissions.ts.

import type {Document, Field, Span} from '@skillfence/core'
import type {Objection} from './objection.js'
import type {Basis} from './outcome.js'

export const actions = ['run', 'read', 'write', 'call'] as const
export type Action = (typeof actions)[number]

/** From the strictest to the loosest. */
export const decisions = ['deny', 'ask', 'allow'] as const
export type Decision = (typeof decisions)[number]

/**
 * What a model tries. The value of `run` is a command line, and that of `call` is `server/tool`. A path runs from the
 * project's root, from `~/` or from `/`. `use` is any other tool in the host's own words, such as `WebFetch(domain:a.dev)`,
 * which only a comparison of two trees asks about.
 */
export interface Attempt {
  action: Action | 'use'
  value: string
}

/** A rule or a setting, as it is written. */
export interface Origin {
  text: string
  file: Document
  at: Span
}

export interface PermissionRule extends Origin {
  decision: Decision
  /** What it is written for, where `*` is any text. It is empty for a rule that can match nothing. */
  covers: Attempt[]
  /** Whether it may match more than `covers` can say, as a regular expression does. */
  isOpaque?: boolean
  /** Its priority, for a host whose rules have one. */
  rank?: number
}

export interface Ruling {
  decision: Decision | 'unknown'
  /** What an unknown decision may turn out to be. */
  could?: readonly Decision[] | undefined
  /** The reason, where the origin does not say it all: "by default", or "it only reads". */
  why?: string | undefined
  origin?: Origin | undefined
  /** Whether what is allowed runs inside a sandbox. */
  sandboxed?: boolean | undefined
  /** Whether a sandbox enforces a denial, so that no other spelling passes it. */
  isEnforced?: boolean | undefined
  /** How this part of the procedure is known, if not as the rest is. */
  basis?: Basis | undefined
}

/** One of the configs that a host lays over each other. */
export interface ConfigLayer {
  file: Document
  root: Field
}

/**
 * The files that a host finds. A path runs from the project's root, or from `~/` for the user's own files, which are
 * there only when the user asked for them.
 */
export interface PermissionSources {
  /** The folder where the host is started, and the folders from the root down to it. */
  folder: string
  chain: string[]
  /** That folder, from the top of the disk. */
  start: string
  /** The skill, command or agent that is in use. An agent that a config defines has no file. */
  scope: Scope | undefined
  file(path: string): Document | undefined
  /** The files directly in a folder, in the order of their names. */
  filesIn(folder: string): Document[]
  isFolder(path: string): boolean
  /** The configs at some paths, but for those that are absent or dropped. `like` is the project's config of their format. */
  layers(paths: string[], like: string): ConfigLayer[]
  /** A path from the top of the disk. Where the project or the home lies is not always known, and then has a stand-in. */
  absolute(path: string): string
  /** Where a path lies within the folder of the start, if it does. */
  local(path: string): string | undefined
  /** The absolute path that a word names for a program that runs in an absolute folder, by default that of the start. */
  pathOf(word: string, folder?: string): string
}

export interface Scope {
  type: 'skill' | 'command' | 'agent'
  name: string
  file?: Document | undefined
}

/** A rule that would make a host decide as it is wanted. */
export interface Remedy {
  /** In the host's syntax, with where it goes: `"Bash(git push *)" to "deny"`. */
  rule: string
  /** The new text of each file. The first holds the rule, and a later one makes the host load it. */
  edits: {path: string; text: string}[]
}

/** What one host makes of the rules that it finds. */
export interface Permissions {
  rules: PermissionRule[]
  decide(attempt: Attempt): Ruling
  /** The agents that its configs give rules of their own. */
  agents?: string[]
  /** What is wrong in one of its files that no value shows by itself, such as a rule that needs another file. */
  objectionsTo?(file: Document): Objection[]
  /** How to tell of a rule that always loses to another. `how` follows the winner's text. Gives nothing if it is no fault. */
  wordsForOverruled?(rule: PermissionRule, winner: Ruling): {how: string; advice: string} | undefined
  /** The rules that may do, the widest first. The value may have `*` for any text. Whether one holds is for the caller to try. */
  remedies?(decision: Decision, attempt: Attempt): Remedy[]
}

export interface PermissionFacts {
  /** With any but `observed`, each answer says that it is from the docs. */
  basis: Basis
  /** Globs of the project's files that `read` looks at, from the folder where the host is started. */
  files: string[]
  /** Globs of files that people write for it, and that it does not read. */
  strays?: string[]
  /** The names of the other files and folders that can change an answer. */
  alsoReads?: string[]
  /** The keys of its configs and frontmatter that `read` accounts for in full. `*` is any key. */
  keys: string[]
  /** What it has built-in answers for, beyond an unknown command, file or tool. */
  builtIn?: Attempt[]
  read(sources: PermissionSources): Permissions
}
