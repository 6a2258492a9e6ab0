import {canonical} from '@skillfence/core'
import type {Host, UnreadFileFacts} from '@skillfence/hosts'
import {isProgram} from '../commands/called.js'
import {folderServedBy, ownersOf} from '../discover/owners.js'
import {placeOfFile} from '../discover/place.js'
import type {Change, Trees} from './change.js'
import {isDifferent} from './content.js'
import {doubtAbout} from './doubts.js'

/**
 * A file that is not understood may restrain as well as grant, so its removal counts too, unless it is a script.
 * `run` has the files that other changes account for.
 */
export function unknownFiles(trees: Trees, run: Set<string>, hosts: readonly Host[] | undefined): Change[] {
  const {before, after, changed} = trees
  return changed.flatMap((path): Change | [] => {
    const [wasThere, isThere] = [before, after].map(({tree}) => tree.typeOf(path) !== undefined)
    const doubt = doubtAbout(isThere ? after : before, path)
    // A list of files to leave alone restrains. A script, or any other unread file, acts by what it holds now.
    if (!isThere && (isProgram(path) || (doubt?.cause === 'unread' && !doubt.isIgnoreList))) return []
    if (!doubt || run.has(path) || (wasThere && isThere && !isDifferent(trees, path))) return []
    if (doubt.cause === 'unread' && !actsOtherwise(trees, path, doubt)) return []
    const owners =
      doubt.cause === 'unread' ? doubt.hosts : ownersOf(after, path.slice(folderServedBy(after, path).length))
    const isOfOthers = hosts && owners.length > 0 && !owners.some((owner) => hosts.includes(owner))
    if (isOfOthers && doubt.cause !== 'unreadable' && doubt.cause !== 'broken') return []
    const type = placeOfFile(isThere ? after : before, path)?.type ?? 'setting'
    const change = wasThere ? (isThere ? 'changed' : 'removed') : 'added'
    const closed = {grants: true, unknown: true}
    return {type, name: path, path, change, ...closed, hosts: owners, differences: [{kind: 'doubt', doubt, ...closed}]}
  })
}

function actsOtherwise({before, after}: Trees, path: string, {keys, isIgnoreList}: UnreadFileFacts): boolean {
  const [was, now] = [before.file(path), after.file(path)]
  if (isIgnoreList) return ignoresLess(was.text, now.text)
  return keys?.some((key) => canonical(was.field(key)?.value) !== canonical(now.field(key)?.value)) ?? true
}

function ignoresLess(was: string, now: string): boolean {
  const [had = [], has = []] = [was, now].map((text) => text.match(/^[^#\s].*/gm) ?? [])
  const [earlier, kept] = [new Set(had), new Set(has)]
  return (
    had.some((line) => !line.startsWith('!') && !kept.has(line)) ||
    (had.length > 0 && has.some((line) => line.startsWith('!') && !earlier.has(line)))
  )
}
