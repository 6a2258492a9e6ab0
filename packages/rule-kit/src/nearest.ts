import {distance} from 'fastest-levenshtein'

/** The candidate that a word was most likely meant to be, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase()
  let best: string | undefined
  let fewest = (word.length < 4 ? 1 : Math.max(Math.floor(word.length / 6), 2)) + 1
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue
    const edits = distance(wanted, candidate.toLowerCase())
    if (edits < fewest) [best, fewest] = [candidate, edits]
  }
  return best
}

/** Whether two keys differ by no more than a slip of the hand. Far stricter than `nearest`, since it makes errors. */
export function isSlip(written: string, meant: string): boolean {
  const [left, right] = [squash(written), squash(meant)]
  if (left === right) return true
  if (Math.max(left.length, right.length) < 4) return false
  if (Math.abs(left.length - right.length) > 2) return false
  const edits = distance(left, right)
  if (edits > 2) return false
  const swapped = [...left].sort().join('') === [...right].sort().join('')
  return edits <= (swapped || right.length >= 10 ? 2 : 1)
}

function squash(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, '')
}
