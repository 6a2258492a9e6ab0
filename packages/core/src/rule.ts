import type {Node} from 'unist'
import type * as v from 'valibot'
import {type Document, rootField} from './document.js'
import type {Span} from './field.js'
import type {Severity} from './finding.js'
import {stemOf} from './paths.js'
import type {Project} from './project.js'

/** Replaces a span of the text. The byte order mark lies just before the text, at offset -1. */
export interface Splice extends Span {
  text: string
}

export type FileFix = {path: string} & ({text: string} | {moveTo: string} | {runBit: true})

export interface Report {
  /** Which of its rule's messages this is, such as `missing-key`. Code and configs go by this, never by the wording. */
  id: string
  /** Left out, it is line 1: for a missing thing or a whole-file measure. A finding about the `name` has no line. */
  at?: Span | Node | 'name' | undefined
  problem: string
  advice: string
  /** What the finding is about. Baselines store it, so it holds no line number and must not change between releases. */
  about: string
  /** A size that the baseline lets shrink but not grow. */
  measure?: number | undefined
  /** Texts that could replace the place, which editors offer as quick fixes. */
  expected?: string[] | undefined
  /** Edits that put it right and keep the meaning, for `skillfence fix`. */
  fix?: (() => Splice[]) | undefined
  /** The same, where the cure lies in another file, or in a file's place or mode. These are always unsafe. */
  fixFile?: FileFix | undefined
  /**
   * An `unsafe` fix changes a name that others rely on. A `local` one can be made along with others in the file. Whether
   * a fix lets a host run or allow more is for the engine to find out, and no rule says it.
   */
  fixIs?: 'unsafe' | 'local' | undefined
  /** What it deserves where the config sets no severity. */
  severity?: Severity | undefined
  /** Whether it is right, but gives the team no reason to act, so that `recommended` leaves it out. */
  isPedantic?: boolean | undefined
  /** Whether a host in use does not load the file because of it. That is told even of a skill that somebody else wrote. */
  stopsLoading?: boolean | undefined
  /** Text that no finding on this file may repeat. */
  secret?: string | undefined
}

/** One file that a write added, changed or removed. */
export interface Change {
  path: string
  before: Document | undefined
  after: Document | undefined
  /** Its kind now, or else the kind that it had. */
  kind: string | undefined
}

/** The files whose findings may differ after a change to another file. */
export interface Reach {
  /** The folder that they lie in. */
  under: string
  /** If given, only those whose text holds one of these, in any case. */
  mentioning?: string[] | undefined
}

export interface ChangeContext<Options> {
  change: Change
  /** The kind that has these options. */
  kind: string
  options: Options
  project: Project
}

export interface Context<Options> {
  file: Document
  options: Options
  project: Project
  report: (report: Report) => void
  /** Counts references that were really judged, for `--verbose`. */
  examined: (references: number) => void
}

export interface KindContext<Options> {
  kind: string
  files: Document[]
  options: Options
  report: (report: Report) => void
}

/** What a new file needs in order to pass, for `skillfence new`. */
export interface Skeleton {
  fields?: Record<string, unknown>
  /** Headings, as the config writes them. */
  sections?: string[]
  /** The text under a heading, should some rule require it. */
  bodies?: Record<string, string>
  order?: string[]
}

export type OptionsOf<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>

export interface Rule<Entries extends v.ObjectEntries = v.ObjectEntries> {
  id: string
  name: string
  description: string
  /** What it is run on: any `path`, a file of `text`, a file that can have `fields`, or `markdown`. */
  reads: 'path' | 'text' | 'fields' | 'markdown'
  /** Whether a rule that reads a `path` also looks at the text of a document, so that one that cannot be read is a fault. */
  readsIfItCan?: boolean
  options?: Entries
  /** Options that it cannot work without. Of each inner list, one is enough. */
  needs?: string[][]
  check(context: Context<OptionsOf<Entries>>): unknown
  /** A rule that reads other files says here which findings a change to one of them can move. The hook relies on it. */
  affectedBy?(context: ChangeContext<OptionsOf<Entries>>): Reach | undefined | (Reach | undefined)[]
  /** The project files that its options name as settings. They must exist, and count as part of the config. */
  configFiles?(options: OptionsOf<Entries>): string[]
  /** A check of a whole kind, which runs once if its option is set. Its subject is the config. */
  overKind?: {option: string; check(context: KindContext<OptionsOf<Entries>>): void}
  skeleton?(options: OptionsOf<Entries>): Skeleton
}

/** A rule's context, for its helpers. */
export type ContextOf<Entries extends v.ObjectEntries> = Context<OptionsOf<Entries>>

/** Whether a change added or removed its file, or gave one of these fields another value. With no keys, any field counts. */
export function changesFields({before, after}: Change, keys?: readonly string[]): boolean {
  if (!before || !after) return true
  const valuesOf = (file: Document): string =>
    JSON.stringify([file.fields.status, keys ? keys.map((key) => file.field(key)?.value) : rootField(file)?.value])
  return valuesOf(before) !== valuesOf(after)
}

/** The reach of a path that came or went: all files that may spell it, however they escape or encode its name. */
export function reachOfMention(path: string, under = ''): Reach {
  const [longest] = (stemOf(path).match(/[a-z\d]+/gi) ?? []).sort((left, right) => right.length - left.length)
  return {under, mentioning: longest ? [longest] : undefined}
}

export function addsOrRemoves({before, after}: Change): boolean {
  return !before || !after
}

export function defineRule<Entries extends v.ObjectEntries>(rule: Rule<Entries>): Rule<Entries> {
  return rule
}
