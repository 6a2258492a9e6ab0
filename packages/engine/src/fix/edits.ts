// What the fixes of a file's findings would write.

import {ancestorsOf, type FileFix, type Finding, groupsOf, type Splice, spliced} from '@skillfence/core'
import type {Alteration, FileTree, Laid} from '@skillfence/project'
import type {Run} from '../open.js'
import {relinked} from './relink.js'

/** One step of a fix, which is made whole or not at all. Its paths are real ones, with no link on the way. */
export interface Edit {
  subject: string
  /** What it puts right. */
  findings: Finding[]
  /** The new texts, by the paths that their files have before the alteration. */
  texts: Map<string, string>
  alteration?: Exclude<Alteration, {link: string}> | undefined
}

/** Each try costs a look at the whole tree, so more fixes of one message than this stand or fall together. */
const mostTriedAlone = 16

/** The edits to try on a file, in order: all its local fixes at once, then those of each message, then each alone. */
export function* editsFor(run: Run, subject: string, findings: Finding[]): Generator<Edit> {
  const fixable = findings.filter(({fix}) => fix)
  const local = fixable.filter(({fixIs}) => fixIs === 'local')
  const alike = groupsOf(local, ({rule, id}) => `${rule} ${id}`)
  const alone = [
    ...alike.flatMap((same) => (same.length > mostTriedAlone ? [] : same)),
    ...fixable.filter(({fixIs}) => fixIs !== 'local')
  ]
  for (const group of [local, ...alike, ...alone.map((finding) => [finding])]) {
    const fixes = apart(group)
    if (fixes.size === 0) continue
    const text = spliced(run.project.file(subject), [...fixes.values()].flat())
    yield {subject, findings: [...fixes.keys()], texts: new Map([[run.project.realPath(subject), text]])}
  }
  for (const finding of findings) {
    const edit = finding.fixFile && editOfFile(run, finding.fixFile)
    if (edit) yield {subject, findings: [finding], ...edit}
  }
}

/** The fixes that do not overlap an earlier one. */
function apart(findings: Finding[]): Map<Finding, Splice[]> {
  const fixes = findings
    .map((finding) => ({finding, splices: (finding.fix?.() ?? []).toSorted((left, right) => left.start - right.start)}))
    .flatMap((fix) => (fix.splices[0] ? {...fix, start: fix.splices[0].start} : []))
    .sort((left, right) => left.start - right.start)
  const kept = new Map<Finding, Splice[]>()
  let reached = -1
  for (const {finding, splices, start} of fixes) {
    if (start < reached) continue
    kept.set(finding, splices)
    reached = splices.at(-1)?.end ?? start
  }
  return kept
}

function editOfFile(run: Run, fix: FileFix): Pick<Edit, 'texts' | 'alteration'> | undefined {
  const {tree} = run.project
  if ('text' in fix) return {texts: new Map([[withRealFolders(tree, tree.realPath(fix.path)), fix.text]])}
  if ('runBit' in fix) return {texts: new Map(), alteration: {...fix, path: tree.realPath(fix.path)}}
  if (tree.typeOf(fix.moveTo)) return undefined
  const [path, moveTo] = [withRealFolders(tree, fix.path), withRealFolders(tree, fix.moveTo)]
  return {texts: relinked(run, path, moveTo), alteration: {path, moveTo}}
}

function withRealFolders(tree: FileTree, path: string): string {
  const folder = ancestorsOf(path).find((above) => tree.entries(above)) ?? ''
  return tree.realPath(folder) + path.slice(folder.length)
}

/** What to lay over a tree to see it as it will be after some edits, no two of which touch one file. */
export function overlayOf(tree: FileTree, edits: Edit[]): Map<string, Laid> {
  const overlay = new Map<string, Laid>(edits.flatMap(({texts}) => [...texts]))
  for (const {alteration} of edits) {
    if (!alteration) continue
    const {path} = alteration
    const read = (): ReturnType<FileTree['read']> => tree.read(path)
    if ('moveTo' in alteration) overlay.set(alteration.moveTo, overlay.get(path) ?? {read}).set(path, null)
    else overlay.set(path, {read, hasRunBit: 'on disk alone'})
  }
  return overlay
}

export function pathsOf({texts, alteration}: Edit): string[] {
  return [
    ...texts.keys(),
    ...(alteration ? [alteration.path] : []),
    ...(alteration && 'moveTo' in alteration ? [alteration.moveTo] : [])
  ]
}
