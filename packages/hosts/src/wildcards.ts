/** Whether a permission pattern, in which `*` is any text, takes in all that a narrower one does. */
export function coversPattern(wide: string, narrow: string): boolean {
  const [first = '', ...rest] = wide.split('*')
  const last = rest.pop()
  if (last === undefined) return wide === narrow
  let reached = narrow.startsWith(first) ? first.length : -1
  for (const piece of rest) {
    const found = reached === -1 ? -1 : narrow.indexOf(piece, reached)
    reached = found === -1 ? -1 : found + piece.length
  }
  return reached !== -1 && reached <= narrow.length - last.length && narrow.endsWith(last)
}

/** Rules are compared pair by pair only while they are this few, so that a huge list costs no more than its size. */
export const mostRulesCompared = 500
