import type {Span} from '@skillfence/project'

/** Whether one span starts inside another. */
export function contains(outer: Span, inner: Span): boolean {
  return inner.start >= outer.start && inner.start < outer.end
}

/** The same test against many spans at once, in logarithmic time. */
export function insideAny(spans: Span[]): (inner: Span) => boolean {
  let reach = 0
  const sorted = spans
    .toSorted((left, right) => left.start - right.start)
    .map(({start, end}) => {
      reach = Math.max(reach, end)
      return {start, reach}
    })
  return ({start}) => {
    let [low, high] = [0, sorted.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((sorted[middle]?.start ?? 0) <= start) low = middle + 1
      else high = middle
    }
    return start < (sorted[low - 1]?.reach ?? 0)
  }
}
