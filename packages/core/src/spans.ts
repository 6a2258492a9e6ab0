import {countUpTo} from './collections.js'
import type {Span} from './field.js'

/** Whether one span starts inside another. */
export function contains(outer: Span, inner: Span): boolean {
  return inner.start >= outer.start && inner.start < outer.end
}

/** The same test against many spans at once, in logarithmic time. */
export function insideAny(spans: Span[]): (inner: Span) => boolean {
  const sorted = spans.toSorted((left, right) => left.start - right.start)
  const starts = sorted.map(({start}) => start)
  let reach = 0
  const reaches = sorted.map(({end}) => {
    reach = Math.max(reach, end)
    return reach
  })
  return ({start}) => start < (reaches[countUpTo(starts, start) - 1] ?? 0)
}
