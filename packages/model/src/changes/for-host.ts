// The changes as one host sees them from one place.

import type {Host} from '@skillfence/hosts'
import {type Item, isPart} from '../inventory/item.js'
import type {Difference, HostChange, Trees} from './change.js'
import {piecesOf} from './code.js'
import {ruleChanges} from './decisions.js'
import {differencesOf, isOfSession} from './item.js'
import {type Pair, pairsOf} from './pairs.js'
import {surroundingsOf} from './powers.js'
import type {Sides} from './sides.js'

export function changesFor(trees: Trees, sides: Sides): HostChange[] {
  const {host, folder, before = [], after} = sides
  const session = after && surroundingsOf(before.filter(isOfSession), after.filter(isOfSession))
  const ofItems = pairsOf(trees, before, after ?? []).flatMap((pair) => {
    const differences = differencesOf(trees, sides, pair, session)
    return pair.was && pair.now && differences.length === 0 ? [] : changeOf(trees, host, pair, differences)
  })
  const told = ofItems.flatMap(({path, differences}) =>
    differences.flatMap((one) => (one.kind === 'power' ? {path, ...one} : []))
  )
  const ofRules = folder === undefined ? [] : ruleChanges(trees, host, folder, told)
  // A rule is told by its answers. Where the host makes no rule of it at all, it is still named.
  const ruled = new Set(ofRules.map(({path}) => path))
  return [
    ...ofItems.filter(
      ({type, path, differences}) => type !== 'permission' || differences.length > 0 || !ruled.has(path)
    ),
    ...ofRules
  ]
}

function changeOf(trees: Trees, host: Host, {was, now}: Pair, differences: Difference[]): HostChange {
  const item = (now ?? was) as Item
  const {type, name, description, gist, powers} = item
  const path = (now ? trees.after : trees.before).realPath(item.path)
  return {
    type,
    name: type === 'instructions' ? path : name,
    path,
    change: was ? (now ? 'changed' : 'removed') : 'added',
    description,
    code: piecesOf(trees.after, now).map((piece) => piece.path),
    differences,
    host,
    key: isPart(item) ? `${path} ${type} ${name} ${type === 'hook' ? `${gist} ${powers[0]?.at.start}` : ''}` : path
  }
}
