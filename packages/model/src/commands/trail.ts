// All the code that one command leads to.

/** A file, a folder, or one package script or make target in a file. */
export interface Piece {
  path: string
  part?: string
  text: string
}

export interface Trail {
  pieces: Piece[]
  /** The lists and settings that this code names, such as a guard's patterns. */
  data: string[]
  /** Where the trail ends though more may run, as it is written. */
  gaps: string[]
}

/** One step of a trail, with where its paths run from. */
export type Step = {folders: string[]} & ({line: string} | {path: string})

/** What one step adds to a trail, and the steps that follow it. */
export type Leads = Partial<Trail> & {steps?: Step[]}
