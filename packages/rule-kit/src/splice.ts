import {type Document, rawOf} from '@skillfence/project'
import type {Splice} from './rule.js'

/** A document's text as it is saved, byte order mark included, with some edits made. */
export function spliced({text, bom}: Document, splices: Splice[]): string {
  const shift = bom ? 1 : 0
  return splices
    .toSorted((left, right) => right.start - left.start || right.end - left.end)
    .reduce(
      (raw, splice) => raw.slice(0, splice.start + shift) + splice.text + raw.slice(splice.end + shift),
      rawOf({text, bom})
    )
}
