import type {Nodes, Root} from 'mdast'
import type {Fields} from './field.js'
import type {Obstacle} from './limits.js'

export interface Syntax {
  tree: Root
  /** Every node that has a place in the text, by type, in document order. */
  byType: Map<string, Nodes[]>
}

/** A file format. It takes text to fields with places, and perhaps to a tree. */
export interface Language {
  id: string
  /** What messages call the syntax of its fields. */
  name: string
  /** In lower case, with no dot. The language that has none takes all other files. */
  extensions: readonly string[]
  /** Whether such files are often binary or generated, so that one that cannot be read as text is no fault. */
  isRaw?: boolean
  fields?(text: string): Fields
  /** Gives nothing when the text is nested too deeply. */
  syntax?(text: string): Syntax | undefined
  bodyStart?(text: string): number
  /** A limit that the text is seen to pass before it is parsed. */
  obstacleOf?(text: string): Obstacle | undefined
}
