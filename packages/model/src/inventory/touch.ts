// What a host has sent once its model has read one file.

import {Globs, type Project, textOfField, whyTooCostly, withoutSlash} from '@skillfence/core'
import type {LoadedFile} from '@skillfence/hosts'
import {folderServedBy} from '../discover/owners.js'
import type {Inventory, ListedItem} from './item.js'

/** Whether some globs from the root take in a file. One that names a folder takes in all under it. */
function takesIn(globs: string[], path: string): boolean {
  // A nested file's glob is its folder as it is spelt, so `app/[id]/**` is no character class.
  const isUnder = (glob: string): boolean => glob.endsWith('/**') && path.startsWith(glob.slice(0, -2))
  const patterns = globs.filter((glob) => !whyTooCostly(glob)).flatMap((glob) => [glob, `${withoutSlash(glob)}/**`])
  const excluded = patterns.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : []))
  return (globs.some(isUnder) || new Globs(patterns).selects(path)) && !new Globs(excluded).selects(path)
}

/** The same inventory with only the instructions that bear on a file: those of the start, and then those that it brings in. */
export function afterTouching(project: Project, inventory: Inventory, path: string): Inventory {
  const {files, skills, host, fatal} = inventory
  const sent = [
    ...files.filter(({when}) => when === 'start'),
    ...files.filter(({when, globs = []}) => when === 'touch' && takesIn(globs, path))
  ]
  const senders = new Set(sent.map((file) => file.path))
  const isMissed = (file: LoadedFile): boolean =>
    file.when === 'never' && (file.via ? senders.has(file.via) : path.startsWith(folderServedBy(project, file.path)))
  const listedNow = (skill: ListedItem): ListedItem => {
    if (fatal || !skill.isMeant || skill.isOff || !takesIn(skill.waitsFor ?? [], path)) return skill
    const file = project.file(skill.path)
    const entry = `${skill.name}: ${textOfField(file.field('description')) ?? ''}`
    return {...skill, state: 'whole', why: undefined, isMeant: false, entry, markup: host.skill?.listing?.markup ?? 0}
  }
  return {...inventory, files: [...sent, ...files.filter(isMissed)], skills: skills.map(listedNow)}
}
