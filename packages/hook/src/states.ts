import {type Disk, groupBy, type Overlay, rawOf} from '@skillfence/project'
import type {Change} from './event.js'
import {redo, undo} from './rebuild.js'

/** A project after a write and before it, each as files laid over the disk. */
export interface States {
  now: Overlay
  /** Several when an edit could have been in several places. */
  before: Overlay[]
  /** The files whose earlier text cannot be known. They are absent from `before`. */
  unknown: Set<string>
}

export function statesOf(disk: Disk, changes: Change[]): States {
  const now = new Map<string, string | null>()
  const unknown = new Set<string>()
  const earlier = new Map<string, (string | null)[]>()

  for (const [path, parts] of groupBy(changes, (change) => change.path)) {
    const {movedFrom, before} = parts[0] ?? {}
    const {deleted, content} = parts.at(-1) ?? {}
    const edits = parts.every((part) => part.edits) ? parts.flatMap((part) => part.edits ?? []) : undefined
    const saved = disk.typeOf(path) && rawOf(disk.read(path))
    const pending = saved === undefined ? content : edits && redo(saved, edits)
    if (deleted) now.set(path, null)
    else if (pending !== undefined) now.set(path, pending)

    // All that matters of a deleted file is that it was there.
    const known = deleted ? [saved ?? ''] : before === undefined ? undefined : [before]
    const texts = known ?? (edits ? undo(pending ?? saved ?? '', edits) : [])
    if (texts.length === 0) unknown.add(path)
    earlier.set(path, movedFrom || texts.length === 0 ? [null] : texts)
    if (movedFrom) earlier.set(movedFrom, texts.length > 0 ? texts : [''])
  }

  const count = Math.max(...[...earlier.values()].map((texts) => texts.length))
  const before = Array.from(
    {length: count},
    (_, index) => new Map([...earlier].map(([path, texts]) => [path, texts[index % texts.length] ?? null]))
  )
  return {now, before, unknown}
}
