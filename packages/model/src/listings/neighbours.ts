// What hosts hold against a skill, an agent or a command for where it lies among the others.

import type {Document, Project} from '@skillfence/core'
import {listedPlaceOf, placeOfFile, readersOf} from '../discover/place.js'
import type {ReaderObjection} from '../verdict.js'
import {takesAsLooseSkill} from './listing.js'

/** A host that lists only one of two files, and the other file. */
type Clash = Pick<ReaderObjection, 'reader' | 'outcome'> & {twin: string}

/** `namesakes` are the other files that have its name. Two clash only in one folder that a host scans. */
export function clashesOf(project: Project, file: Document, namesakes: string[]): Clash[] {
  const place = namesakes.length > 0 ? listedPlaceOf(project, file.path) : undefined
  if (place?.folder === undefined || file.fields.status !== 'ok') return []
  const twin = namesakes.find((path) => {
    const theirs = placeOfFile(project, path)
    return theirs?.folder === place.folder && !theirs?.isIdle && project.file(path).fields.status === 'ok'
  })
  return place.readers.flatMap((reader) => {
    const outcome = place.scanners.includes(reader.host) && reader.host[place.type]?.twin
    return twin && outcome ? {twin, reader, outcome} : []
  })
}

/** A skill in a single file. `meant` is the SKILL.md that it should be. */
export function objectionsToLooseSkill(project: Project, path: string, meant: string): ReaderObjection[] {
  // A plugin's folder of skills is often a source folder too, with pages that nobody expects to load.
  const isGrave = !placeOfFile(project, meant)?.plugin || project.hosts.named !== undefined
  return readersOf(project, meant)
    .filter(({host}) => !takesAsLooseSkill(host, path))
    .map((reader) => ({
      at: 'name',
      id: 'loose-skill',
      problem: 'a skill must be a folder with a SKILL.md',
      advice: `move it to ${meant}`,
      about: 'flat',
      fixFile: {path, moveTo: meant},
      reader: {...reader, judges: reader.judges && isGrave},
      outcome: {effect: 'dropped', basis: reader.host.skill?.basis ?? 'unconfirmed'}
    }))
}
