import {groupBy} from '@skillfence/project'
import type {Entry} from './format.js'

export interface Pairing<Item> {
  /** Each item that an entry stands for, with that entry. */
  paired: [Item, Entry][]
  /** Items beyond what is recorded. */
  extra: Item[]
  /** Entries that stand for nothing. */
  unused: Entry[]
}

/** Pairs things with the entries of one rule, one for one. Among alike ones the largest meet, and else the earliest. */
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
