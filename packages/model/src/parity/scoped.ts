// Nested files, rules and imports. Each host names them in its own way, so they pair by their text and by what they apply to.

import {
  cached,
  compareCodePoints,
  groupBy,
  groupsOf,
  type NonEmpty,
  nameOf,
  type Project,
  unique
} from '@skillfence/core'
import type {Host, LoadedFile} from '@skillfence/hosts'
import {instructionNames} from '../discover/globs.js'
import {folderInstructedBy} from '../discover/owners.js'
import {loadInstructions} from '../instructions/load.js'
import {inventoryOf} from '../inventory/inventory.js'
import {hostsOf} from '../verdict.js'
import {adviceForText, isPersonal, onlyPointsTo, ownInstructionsOf, sharedInstructions} from './remedies.js'
import {isFoundByName, ownLinesOf} from './root.js'
import {type Cell, differs, heldTwice, lacksFeature, mayReadCell, type Row} from './row.js'

type AppliesTo = NonNullable<Row['appliesTo']>

/** A file as one host takes it. */
interface Text {
  host: Host
  path: string
  scope: AppliesTo
  /** The folder of a nested file. */
  folder: string | undefined
  lines: string[]
  /** Why the host finds it and does not send it, if so. */
  whyUnsent: string | undefined
  /** Whether it is a file of the root that a host finds by name. The root's row speaks of those. */
  isOfRoot: boolean
}

/** What one host is sent, indexed so that many files cost no more than their number. */
interface Sent {
  byScope: Map<string, Text[]>
  /** For each scope, the first file that has each line. */
  lines: Map<string, Map<string, Text>>
  byContent: Map<string, Text[]>
}

const keyOf = (scope: AppliesTo): string => [scope].flat().join(', ')
const stemOf = (path: string): string => nameOf(path).replace(/\..*/, '')

export function scopedRows(project: Project, hosts: readonly Host[], root: Row | undefined): Row[] {
  const texts = hosts.flatMap((host) =>
    inventoryOf(project, host, {folder: ''}).files.flatMap((file) => textOf(project, host, file) ?? [])
  )
  const byHost = groupBy(texts, ({host}) => host)
  const sent = new Map(hosts.map((host) => [host, indexed(byHost.get(host) ?? [])]))
  const byScope = groupBy(texts, ({scope}) => keyOf(scope))
  const isPointer = ({path, folder, scope}: Text): boolean =>
    folder !== undefined &&
    (byScope.get(keyOf(scope)) ?? []).some(
      (other) => other.folder === folder && onlyPointsTo(project, path, other.path)
    )
  const sources = texts.filter(
    (text) =>
      !text.isOfRoot &&
      text.lines.length > 0 &&
      !(root && project.isSameFile(text.path, root.source)) &&
      !isPersonal(project, text.path) &&
      !isPointer(text)
  )
  const sameFiles = groupsOf(sources, ({path}) => project.realPath(path))
  const isShared = ([{path}]: NonEmpty<Text>): number => Number(nameOf(path) === sharedInstructions)
  const told = new Set<string>()
  const rows = sameFiles
    .sort((left, right) => isShared(right) - isShared(left) || right.length - left.length)
    .flatMap((same): Row[] => {
      const source = same.find(({whyUnsent}) => !whyUnsent) ?? same[0]
      const real = project.realPath(source.path)
      if (told.has(real)) return []
      const takers = new Set(same.flatMap(({host, whyUnsent}) => (whyUnsent ? [] : host)))
      const cells = new Map(hosts.map((host) => [host, cellOf(project, host, sent.get(host) as Sent, source, same)]))
      // A counterpart needs no row of its own, unless it is another text that a host gets beside this one.
      for (const [host, {path}] of cells) if (path && !takers.has(host)) told.add(project.realPath(path))
      const path = source.folder === undefined || nameOf(source.path) === nameOf(real) ? real : source.path
      return [{type: 'instructions', name: path, source: path, appliesTo: source.scope, folder: source.folder, cells}]
    })
  return rows.sort((left, right) => compareCodePoints(left.name, right.name))
}

function textOf(project: Project, host: Host, file: LoadedFile): Text | undefined {
  const {path, when, globs = [], cause, why} = file
  // A nested file is one still when another beside it imports it.
  const isNested =
    instructionNames(hostsOf(project)).includes(nameOf(path)) &&
    globs.join() === `${folderInstructedBy(project, path)}**`
  const base = isFoundByName(project, file) || isNested ? folderInstructedBy(project, path) : undefined
  const folder = base || undefined
  const isUnsent = when === 'never' && cause !== 'request'
  if (isUnsent && folder === undefined) return undefined
  const tidied = (folder ? [`${folder}**`] : globs).map((glob) => glob.replace(/^\.?\//, '').replace(/\*\*\/\*$/, '**'))
  return {
    host,
    path,
    folder,
    scope: cause === 'request' ? 'on request' : when === 'start' ? 'always' : unique(tidied).sort(),
    lines: ownLinesOf(project, path),
    whyUnsent: isUnsent ? why : undefined,
    isOfRoot: base === ''
  }
}

function indexed(texts: Text[]): Sent {
  const sent = texts.filter(({whyUnsent}) => !whyUnsent)
  const lines = new Map<string, Map<string, Text>>()
  for (const text of sent) {
    const known = cached(lines, keyOf(text.scope), () => new Map<string, Text>())
    for (const line of text.lines) cached(known, line, () => text)
  }
  return {
    byScope: groupBy(sent, ({scope}) => keyOf(scope)),
    lines,
    byContent: groupBy(sent, (text) => text.lines.join('\n'))
  }
}

function cellOf(project: Project, host: Host, sent: Sent, source: Text, same: Text[]): Cell {
  const {path, scope, folder} = source
  const key = keyOf(scope)
  const copies = sent.byContent.get(source.lines.join('\n')) ?? []
  const [copy, second] = copies.filter((text) => keyOf(text.scope) === key)
  if (copy && second) return heldTwice(copy.path, second.path)
  const holders = source.lines.map((line) => sent.lines.get(key)?.get(line))
  if (holders.every(Boolean)) return {state: 'loaded', path: (copy ?? holders[0])?.path}
  const [elsewhen] = copies
  if (elsewhen)
    return differs(
      elsewhen.path,
      `it gets this ${whenOf(elsewhen.scope)}, and not ${whenOf(scope)}`,
      'give both the same scope'
    )

  const {fatal} = inventoryOf(project, host, {folder: ''})
  if (fatal)
    return {state: 'missing', why: `it does not start, because of ${fatal.path}`, advice: fatal.advice, isDropped: true}
  const rivals = (sent.byScope.get(key) ?? []).filter((text) => !text.isOfRoot && text.lines.length > 0)
  const other =
    rivals.find((text) => (folder ? text.folder === folder : stemOf(text.path) === stemOf(path))) ??
    (Array.isArray(scope) && !folder ? rivals.find((text) => !text.folder) : undefined)
  if (folder !== undefined)
    return nestedCell(project, host, source, other?.path, same.find((text) => text.host === host)?.whyUnsent)
  if (other) return differs(other.path, `it gets ${other.path} in its place`, 'make them agree')
  const doubt = mayReadCell(host, path)
  if (doubt) return doubt
  const why = `it does not read ${path}`
  const rules = host.rules?.[0]?.folder
  if (scope === 'on request')
    return {state: 'missing', why, advice: 'make it a skill, which every host loads on request'}
  if (scope === 'always') return {state: 'missing', why, advice: `move its text into ${sharedInstructions}`}
  return rules
    ? {state: 'missing', why, advice: `write a rule file for ${key} in ${rules}`}
    : lacksFeature(host, 'rule files for only some paths')
}

function nestedCell(project: Project, host: Host, source: Text, other?: string, whyUnsent?: string): Cell {
  const {path, folder = '', lines} = source
  const startedThere = loadInstructions(project, host, {folder, seesIgnored: true, startOnly: true}).filter(
    (file) => file.when === 'start' && (file.origin?.path ?? file.path).startsWith(folder)
  )
  const known = new Set(startedThere.flatMap((file) => ownLinesOf(project, file.path)))
  if (lines.every((line) => known.has(line)))
    return {
      state: 'unsupported',
      path: startedThere[0]?.path,
      why: 'it gets a nested file only when it is started in that folder'
    }
  const gets = other ?? startedThere.find(({hop}) => hop === 0)?.path
  const remedy = adviceForText(project, host, path, gets)
  if (gets !== undefined && !project.isSameFile(gets, path))
    return {state: 'differs', path: gets, why: `it gets only ${gets}`, ...remedy}
  const own = ownInstructionsOf(project, host, folder)
  if (!host.instructions?.names.includes(own.slice(folder.length)) || (own === path && !whyUnsent))
    return mayReadCell(host, path) ?? lacksFeature(host, 'nested instruction files')
  return {state: 'missing', why: whyUnsent ?? `it does not read ${path}`, ...remedy}
}

function whenOf(scope: AppliesTo): string {
  return Array.isArray(scope) ? `for ${keyOf(scope)}` : scope
}
