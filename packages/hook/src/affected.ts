import {ancestorsOf, type Document, defaultNameOf, isFolder, nameOf} from '@skillfence/project'
import {carrierOf, type Run} from '@skillfence/remark-preset-lint/engine'
import {slugOf} from '@skillfence/rule-kit'
import type {Change} from './event.js'

/** The written files, and the folders that the write has made. */
export function writtenSubjects(run: Run, changes: Change[]): string[] {
  const {kinds} = run.project
  const paths = changes.flatMap(({path, movedFrom}) => (movedFrom ? [path, movedFrom] : [path]))
  return [...new Set([...paths.flatMap(ancestorsOf).filter((folder) => kinds.of(folder) !== undefined), ...paths])]
}

/** Whether a folder's findings are this write's doing: it holds nothing else, or they ride on a file that may be new. */
export function ownsFolder(run: Run, folder: string, mayBeNew: Set<string>): boolean {
  if (mayBeNew.has(carrierOf(run, folder) ?? '')) return true
  return !run.project.listing.find(folder, (path) => !isFolder(path) && !mayBeNew.has(path))
}

export function hasSameFields({text, bodyStart}: Document, before: string | null | undefined): boolean {
  return (
    bodyStart > 0 &&
    before?.replaceAll('\r\n', '\n').startsWith(text.slice(0, bodyStart).replaceAll('\r\n', '\n')) === true
  )
}

/**
 * Other files that a write may have broken: the SKILL.md above it and, when a file, a name or a heading is gone, all
 * that mention it. Only that last case reads the whole project.
 */
export function neighbours(
  {project}: Run,
  changes: Change[],
  before: ReadonlyMap<string, string | null>,
  isSetting: (path: string) => boolean
): string[] {
  const markers = changes.flatMap(({path}) =>
    project.roots.names.flatMap((root) => project.roots.markerIn(root, project.roots.of(root, path) ?? '') ?? [])
  )
  const clues = [...before].flatMap(([path, text]) =>
    text === null || isSetting(path)
      ? []
      : cluesTo(path, text, project.listing.has(path) ? project.file(path).text : undefined)
  )
  const mentioning =
    clues.length > 0
      ? project.listing
          .walk()
          .filter(
            (path) =>
              project.kinds.of(path) !== undefined && clues.some((clue) => project.file(path).text.includes(clue))
          )
      : []
  return [...new Set([...markers, ...mentioning])].filter((path) => project.listing.has(path))
}

/** Text that a file would hold if it relied on something that the write took away. */
function cluesTo(path: string, before: string, now: string | undefined): string[] {
  const name = /^["\s]*name"?:\s*["']?([^"'\r\n,]+)/m.exec(before)?.[1]?.trim()
  const names = [slugOf(defaultNameOf(path)), ...(name ? [name] : [])]
  if (now === undefined) return [nameOf(path), encodeURI(nameOf(path)), ...names]
  const remaining = new Set(now.split(/\r?\n/))
  const lost = before.split(/\r?\n/).filter((line) => !remaining.has(line))
  const lostHeading = lost.some((line) => /^#+\s/.test(line))
  const lostField = lost.some((line) => /^["\s]*(?!description)[a-z][\w-]*"?:\s/.test(line))
  return [...(lostHeading ? [`${nameOf(path)}#`] : []), ...(lostField ? names : [])]
}
