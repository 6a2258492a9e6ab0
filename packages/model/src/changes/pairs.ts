// Which item of the later tree each earlier one has become.

import {groupBy} from '@skillfence/core'
import {type Item, isPart} from '../inventory/item.js'
import type {Trees} from './change.js'

export type Pair = {was: Item; now?: Item} | {was?: Item; now: Item}

/** Items are paired by the surest sign first, so that a rename is one change, and a new order is none. */
export function pairsOf({renamedTo}: Trees, before: Item[], after: Item[]): Pair[] {
  const signs: ((item: Item, path: string) => unknown[] | false)[] = [
    ({name, meaning}, path) => [name, meaning, path],
    ({name, meaning}) => [name, meaning],
    ({name, gist}, path) => [name, gist, path],
    ({name}, path) => [name, path],
    ({name, type, gist}) => [name, type === 'hook' && gist],
    (item, path) => !isPart(item) && [path],
    (item) => (!isPart(item) || item.type === 'server') && [item.gist || item.meaning]
  ]
  const pairs: Pair[] = []
  let [earlier, later] = [before, after]
  for (const sign of signs) {
    const keyOf = (item: Item, path: string): string | undefined => {
      const parts = sign(item, path)
      return parts ? [item.type, ...parts].join('\0') : undefined
    }
    const waiting = groupBy(earlier.toReversed(), (item) => keyOf(item, renamedTo?.(item.path) ?? item.path))
    later = later.filter((now) => {
      const key = keyOf(now, now.path)
      const was = key === undefined ? undefined : waiting.get(key)?.pop()
      if (was) pairs.push({was, now})
      return !was
    })
    const left = new Set([...waiting.values()].flat())
    earlier = earlier.filter((item) => left.has(item))
  }
  return [...pairs, ...earlier.map((was) => ({was})), ...later.map((now) => ({now}))]
}
