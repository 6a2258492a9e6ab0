// What a team's rule may rely on. It is released for good, so it is a small part of what built-in rules see.
import type {Heading, Nodes, Root, RootContent} from 'mdast'

/** Offsets into a file's text. */
export interface Span {
  start: number
  end: number
}

/** A value in frontmatter, a data file or a module, with its place. */
export interface Field {
  key: string
  keyAt: Span
  value: unknown
  at: Span
  children: Field[]
  /** Whether code works the value out, so that it cannot be known. */
  computed?: boolean
}

export interface File {
  /** From the project root. A folder ends in `/`. */
  readonly path: string
  readonly name: string
  readonly text: string
  readonly tree: Root
  /** The field at a dotted path. */
  field(path: string): Field | undefined
  nodes<Type extends Nodes['type']>(type: Type): Extract<Nodes, {type: Type}>[]
  slice(span: Span): string
}

export interface Project {
  file(path: string): File
  readonly listing: {has(path: string): boolean; walk(folder?: string): string[]}
  readonly kinds: {of(path: string): string | undefined; paths(kind: string, under?: string): string[]}
}

export interface Report {
  /** Left out, it is line 1. */
  at?: Span | Nodes | undefined
  problem: string
  advice: string
  /** What the finding is about. The baseline stores it, so it holds no line number. */
  about: string
  /** A size that the baseline lets shrink but not grow. */
  measure?: number | undefined
  /** Texts that could replace the place, which editors offer as quick fixes. */
  expected?: string[] | undefined
}

export interface Option<Value> {
  readonly '~types'?: {readonly output: Value} | undefined
}

export interface OptionTypes {
  text: string
  texts: string[]
  count: number
  flag: boolean
  pattern: string
}

export interface Rule<Options = Record<string, unknown>> {
  description: string
  reads: 'path' | 'text' | 'fields' | 'markdown'
  options?: {[Key in keyof Options]: Option<Options[Key]>}
  check(context: {file: File; options: Options; project: Project; report(report: Report): void}): unknown
  /** The folder whose files may get other findings when this file changes. Left out, it is the whole project. */
  affectedBy?(context: {change: {path: string}}): {under: string} | undefined
}

export interface Section extends Span {
  heading: Heading
  title: string
  blocks: RootContent[]
}

export declare function defineRule<Options>(rule: Rule<Options>): Rule<Options>
export declare function option<Type extends keyof OptionTypes>(
  description: string,
  type: Type
): Option<OptionTypes[Type] | undefined>
export declare function option<Type extends keyof OptionTypes>(
  description: string,
  type: Type,
  fallback: OptionTypes[Type]
): Option<OptionTypes[Type]>
/** The sections under a level 2 heading, or under `Parent > Child`. */
export declare function findSections(file: File, heading: string): Section[]
/** The Markdown links to paths. */
export declare function linksOf(file: File): {target: string; at: Span}[]
/** The text with code, comments, tags and link targets masked out. Every offset stays. */
export declare function proseOf(file: File): string
export declare function plainText(node: Nodes): string
