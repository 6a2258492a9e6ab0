import type {Document} from './document.js'
import type {Splice} from './rule.js'

/** A document's text as it is saved, byte order mark included, with some edits made. */
export function spliced({text, bom}: Document, splices: Splice[]): string {
  const raw = bom ? `\uFEFF${text}` : text
  const shift = bom ? 1 : 0
  let result = ''
  let copied = 0
  for (const splice of splices.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    result += raw.slice(copied, splice.start + shift) + splice.text
    copied = splice.end + shift
  }
  return result + raw.slice(copied)
}
