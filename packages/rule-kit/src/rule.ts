import type {Document, Project, Span} from '@skillfence/project'
import type {Node} from 'unist'
import type * as v from 'valibot'

/** Replaces a span of the text. The byte order mark lies just before the text, at offset -1. */
export interface Splice extends Span {
  text: string
}

export interface Report {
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
  /** Edits that mend it and keep the meaning, for `skillfence fix`. */
  fix?: (() => Splice[]) | undefined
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
  /** Whether a write to another file can break this one. The hook then checks it again. */
  dependsOnOthers?: boolean
  /** Whether it reports a wrong encoding itself, in place of an `input` finding. */
  reportsEncoding?: boolean
  options: Entries
  /** Options that it cannot work without. Of each inner list, one is enough. */
  needs?: string[][]
  check(context: Context<OptionsOf<Entries>>): void
  /** A check of a whole kind, which runs once if its option is set. Its subject is the config. */
  overKind?: {option: string; check(context: KindContext<OptionsOf<Entries>>): void}
  skeleton?(options: OptionsOf<Entries>): Skeleton
}

export function defineRule<Entries extends v.ObjectEntries>(rule: Rule<Entries>): Rule<Entries> {
  return rule
}
