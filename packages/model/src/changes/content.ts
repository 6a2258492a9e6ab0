// How the text and the values of an item differ. None of that grants by itself.

import {
  canonical,
  groupBy,
  isFolder,
  isRecord,
  nameOf,
  own,
  type Project,
  parentOf,
  rootField,
  unique
} from '@skillfence/core'
import {type Item, isPart, tidy} from '../inventory/item.js'
import {leniently} from '../listings/lenient.js'
import type {Difference, Trees} from './change.js'

export function contentDifferences(trees: Trees, was: Item, now: Item): Difference[] {
  if (was.meaning === now.meaning) return []
  const [from, to] = [contentOf(trees.before, was), contentOf(trees.after, now)]
  return [...valueDifferences('', from.value, to.value), ...lineDifferences(from.text, to.text)]
}

export function contentOf(project: Project, item: Item): {value: unknown; text: string} {
  if (isPart(item)) return {value: item.value, text: ''}
  const file = leniently(project.file(item.path))
  const root = rootField(file)
  const body = root ? (file.format === 'markdown' ? file.text.slice(file.bodyStart) : '') : file.text
  return {value: {...(root?.value as object), ...(item.value as object)}, text: body}
}

function valueDifferences(key: string, was: unknown, now: unknown): Difference[] {
  if (canonical(was) === canonical(now)) return []
  if (isRecord(was) && isRecord(now))
    return unique([...Object.keys(was), ...Object.keys(now)]).flatMap((inner) =>
      valueDifferences(key === '' ? inner : `${key}.${inner}`, own(was, inner), own(now, inner))
    )
  const isProse = typeof was === 'string' && typeof now === 'string' && key !== 'description' && /\n./.test(was + now)
  return isProse ? lineDifferences(was, now) : [{kind: 'value', key, was, now, grants: false}]
}

/** Lines are counted, not aligned, so that the cost stays linear. Lines that only move are in neither list. */
export function lineDifferences(was: string, now: string): Difference[] {
  const [from = [], to = []] = [was, now].map((text) => tidy(text).split('\n').filter(Boolean))
  const beyond = (lines: string[], others: string[]): string[] => {
    const left = groupBy(others, (line) => line)
    return lines.filter((line) => left.get(line)?.pop() === undefined)
  }
  return from.join('\n') === to.join('\n')
    ? []
    : [{kind: 'lines', added: beyond(to, from), removed: beyond(from, to), grants: false}]
}

export function isDifferent({before, after, changed}: Trees, path: string): boolean {
  const [was, now] = [before.file(path), after.file(path)]
  if (was.obstacle || now.obstacle || isFolder(path)) return changed.includes(after.realPath(path))
  return was.text.replaceAll('\r\n', '\n') !== now.text.replaceAll('\r\n', '\n')
}

export function bundledDifferences(trees: Trees, {type, path}: Item): Difference[] {
  const folder = parentOf(trees.after.realPath(path))
  if (type !== 'skill' || folder === '' || !trees.before.tree.typeOf(folder)) return []
  const paths = trees.changed
    .filter((other) => other.startsWith(folder) && nameOf(other) !== 'SKILL.md' && isDifferent(trees, other))
    .map((other) => other.slice(folder.length))
  return paths.length > 0 ? [{kind: 'files', paths, grants: false}] : []
}
