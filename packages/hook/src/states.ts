import {groupBy} from '@skillfence/core'
import type {WriteStates} from '@skillfence/engine'
import type {FileChange} from '@skillfence/hosts/payloads'
import {type FileTree, type Laid, type Overlay, Renames, rawOf, stagedAt} from '@skillfence/project'
import {redo, undo} from './rebuild.js'

/** A project after a write and before it, each as files laid over the disk. */
export interface States extends WriteStates {
  now: Overlay
}

export function statesOf(tree: FileTree, changes: FileChange[]): States {
  const now = new Map<string, string | null>()
  const unknown = new Set<string>()
  const earlier = new Map<string, Laid[]>()
  for (const [path, parts] of groupBy(changes, (change) => change.path)) {
    const {movedFrom, before} = parts[0] ?? {}
    const {deleted, content} = parts.at(-1) ?? {}
    const edits = parts.every((part) => part.edits) ? parts.flatMap((part) => part.edits ?? []) : undefined
    const saved = tree.typeOf(path) && rawOf(tree.read(path))
    const pending = saved === undefined ? content : edits && redo(saved, edits)
    if (deleted && saved !== undefined) now.set(path, null)
    else if (!deleted && pending !== undefined) now.set(path, pending)

    if (deleted || (saved === undefined && pending === undefined)) {
      // No host sends the text of what is deleted, which may be a whole folder. Git has it as it was last staged.
      const staged = saved === undefined ? stagedAt(tree.disk.root, path) : new Map<string, Laid>([[path, saved]])
      for (const [file, text] of staged.size > 0 ? staged : new Map([[path, '']])) earlier.set(file, [text])
      continue
    }
    const texts = before === undefined ? (edits ? undo(pending ?? saved ?? '', edits) : []) : [before]
    if (texts.length === 0) unknown.add(path)
    earlier.set(path, movedFrom || texts.length === 0 ? [null] : texts)
    if (movedFrom) earlier.set(movedFrom, texts.length > 0 ? texts : [''])
  }
  const count = Math.max(...[...earlier.values()].map((texts) => texts.length))
  const before = Array.from(
    {length: count},
    (_, index) => new Map([...earlier].map(([path, texts]) => [path, texts[index % texts.length] ?? null]))
  )
  const renames = new Renames(
    changes.flatMap(({path, movedFrom}): [string, string][] => (movedFrom ? [[movedFrom, path]] : []))
  )
  return {now, before, unknown, renames}
}
