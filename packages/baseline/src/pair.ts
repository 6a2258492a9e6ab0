import {type Finding, groupBy, isError} from '@skillfence/core'
import type {Entry} from './format.js'

export interface Pairing<Item> {
  /** Each item that an entry stands for, with that entry. */
  paired: [Item, Entry][]
  /** Items beyond what is recorded. */
  extra: Item[]
  /** Entries that stand for nothing. */
  unused: Entry[]
}

/**
 * Gives each item one entry with the same file and `about`. Where several are alike, both sides are sorted by measure,
 * so that the largest item gets the largest entry and none looks grown because it was paired with a small one.
 */
export function pair<Item extends Entry>(items: Item[], entries: Entry[]): Pairing<Item> {
  const largestFirst = (left: Entry, right: Entry): number => (right.measure ?? 0) - (left.measure ?? 0)
  const waiting = groupBy(entries.toSorted(largestFirst).reverse(), keyOf)
  const paired: [Item, Entry][] = []
  const extra: Item[] = []
  for (const item of items.toSorted(largestFirst)) {
    const entry = waiting.get(keyOf(item))?.pop()
    if (entry) paired.push([item, entry])
    else extra.push(item)
  }
  return {paired, extra, unused: [...waiting.values()].flat()}
}

export function hasGrown(item: Entry, entry: Entry): boolean {
  return (item.measure ?? Infinity) > (entry.measure ?? Infinity)
}

function keyOf({subject, about}: Entry): string {
  return `${subject.normalize()}\0${about}`
}

/** Sorts one rule's entries by what they stand for today. One whose finding has become a warning is not stale. */
export function sortEntries(
  entries: Entry[],
  findings: Finding[]
): Omit<Pairing<Finding>, 'unused'> & {softened: Entry[]; stale: Entry[]} {
  const {paired, extra, unused} = pair(findings.filter(isError), entries)
  const warnings = pair(
    findings.filter((finding) => !isError(finding)),
    unused
  )
  return {paired, extra, softened: warnings.paired.map(([, entry]) => entry), stale: warnings.unused}
}
