// How the code that an item runs differs.

import {groupBy, isFolder, isMarkdown, type Project, resolvePath, unique, withoutSlash, words} from '@skillfence/core'
import {foldersOf, pathNamedBy} from '../commands/called.js'
import {codeRunBy} from '../commands/follow.js'
import type {Piece} from '../commands/trail.js'
import {configReadersOf} from '../discover/configs.js'
import {type Item, type Power, powersOf} from '../inventory/item.js'
import type {Difference, Trees} from './change.js'
import {isDifferent} from './content.js'

export function piecesOf(project: Project, item: Item | undefined): Piece[] {
  return powersOf(item).flatMap((power) => codeRunBy(project, power).pieces)
}

/** Whether a pattern is in the code that a power runs, or may be, since not all of that code is in the tree. */
export function mayHold(project: Project, power: Power, pattern: RegExp): boolean {
  const {pieces, gaps} = codeRunBy(project, power)
  return power.does === 'connects' || gaps.length > 0 || [power, ...pieces].some(({text}) => pattern.test(text))
}

export function isGuard(project: Project, power: Power): boolean {
  return power.guards instanceof RegExp ? mayHold(project, power, power.guards) : Boolean(power.guards)
}

/** The files that decide what a power does, and are not code. */
function dataOf(project: Project, power: Power): string[] {
  const {does, value, caller} = power
  if (isGuard(project, power)) return codeRunBy(project, power).data
  const path = does === 'unknown' && caller && pathNamedBy(project, String(value), foldersOf(project, caller))
  return path && !isFolder(path) && !isMarkdown(path) ? [path] : []
}

const keyOf = ({path, part}: Piece): string => `${path} ${part}`

export function codeDifferences(trees: Trees, was: Item, now: Item): Difference[] {
  const {before, after} = trees
  const [had, has] = [piecesOf(before, was), piecesOf(after, now)]
  const [earlier, kept] = [groupBy(had, keyOf), new Set(has.map(keyOf))]
  const isSame = was.meaning === now.meaning
  const changed = has.flatMap((piece): Difference | [] => {
    const {path, part, text} = piece
    const unknown = after.tree.locate(resolvePath('', path)) === 'unknown'
    const isOther = (): boolean => {
      if (part !== undefined) return !earlier.get(keyOf(piece))?.some((one) => one.text === text)
      if (unknown) return trees.changed.some((other) => `${path}/`.startsWith(`${withoutSlash(other)}/`))
      if (isFolder(path)) return trees.changed.some((other) => other.startsWith(after.realPath(path)))
      return isDifferent(trees, path)
    }
    return isOther() ? {kind: 'code', path, part, grants: true, unknown} : []
  })
  if (changed.length > 0 || !isSame || powersOf(now).length === 0) return changed
  // A guard that has lost its code may let through what it used to stop. So may any command whose import now finds another file.
  const hasStandIn = had.length > 0 && has.some((piece) => !earlier.has(keyOf(piece)))
  const isLost = (piece: Piece): boolean =>
    !kept.has(keyOf(piece)) || Boolean(after.tree.lacksRunBit(piece.path) && !before.tree.lacksRunBit(piece.path))
  const lost = hasStandIn || powersOf(was).some((power) => isGuard(before, power)) ? had.filter(isLost) : []
  const data = unique(powersOf(was).flatMap((power) => dataOf(before, power))).filter(
    (path) => isDifferent(trees, path) && configReadersOf(before, path).length === 0
  )
  return [
    ...lost.map(({path, part}): Difference => ({kind: 'code', path, part, isGone: true, grants: true})),
    ...data.map((path): Difference => ({kind: 'data', path, grants: true, unknown: true}))
  ]
}

/** These need not last: a file is written, a system has no run bits, or another host or version is more lenient. */
const passingObstacles = words('missing-path missing-script run-bit json-comment trailing-comma wrong-grouping')

export function waitingCommands(trees: Trees, was: Item | undefined, now: Item): Difference[] {
  if (now.isOff || !passingObstacles.includes(now.objection ?? '') || powersOf(now).length > 0) return []
  // One that was kept from running by something else comes a step nearer.
  const known = was?.state !== 'dropped' || passingObstacles.includes(was.objection ?? '') ? was?.powers : undefined
  const isNew = ({text, scripts = []}: Power): boolean =>
    !known?.some((power) => power.text === text) || scripts.some((path) => isDifferent(trees, path))
  return now.powers
    .filter((power) => power.does === 'runs' && isNew(power))
    .map((power) => ({kind: 'waiting', power, grants: true, unknown: true}))
}
