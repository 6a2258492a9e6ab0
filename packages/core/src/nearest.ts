import {distance} from 'fastest-levenshtein'

/** A suggestion is a courtesy, and must not make many findings cost quadratic time. */
const mostCandidates = 200

/** The candidate that a word was most likely meant to be, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.toLowerCase()
  let best: string | undefined
  let fewest = Math.max(Math.floor(word.length / 6), word.length < 7 ? 1 : 2) + 1
  let seen = 0
  for (const candidate of candidates) {
    if (++seen > mostCandidates) break
    if (Math.abs(candidate.length - word.length) >= fewest) continue
    const edits = editsBetween(wanted, candidate.toLowerCase())
    if (edits < fewest && !isAnotherWord(word, candidate)) [best, fewest] = [candidate, edits]
  }
  return best
}

/** A short word or a number that differs names something else: `LS` and `LSP`, `IBC_NOTES` and `EVM_NOTES`, `v1` and `v2`. */
function isAnotherWord(word: string, candidate: string): boolean {
  const [ours = [], theirs = []] = [word, candidate].map((name) =>
    name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((part) => part.toLowerCase())
  )
  if (ours.length !== theirs.length) return false
  return ours.some((part, index) => {
    const other = theirs[index] ?? ''
    if (part === other) return false
    const longest = Math.max(part.length, other.length)
    return (
      longest < 4 || part.replace(/\d/g, '') === other.replace(/\d/g, '') || editsBetween(part, other) * 3 > longest
    )
  })
}

/** Whether two keys differ by no more than a slip of the hand. Far stricter than `nearest`, since it makes errors. */
export function isSlip(written: string, meant: string): boolean {
  const [left, right] = [squash(written), squash(meant)]
  if (left === right) return true
  if (Math.max(left.length, right.length) < 4) return false
  // In a short key, one changed letter makes another word: `shell` and `shelf`, `mode` and `node`.
  if (right.length < 7 && left.length === right.length && distance(left, right) === 1) return false
  return editsBetween(left, right) <= (right.length >= 10 ? 2 : 1)
}

/** Two swapped letters count as one edit. */
function editsBetween(left: string, right: string): number {
  const edits = distance(left, right)
  return edits === 2 && [...left].sort().join('') === [...right].sort().join('') ? 1 : edits
}

function squash(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, '')
}
