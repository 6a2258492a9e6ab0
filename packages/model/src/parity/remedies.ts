// How a host is given a text or a skill that it lacks, and what stands in the way of a link or an import.

import {nameOf, type Project, parentOf, quote, relativePath} from '@skillfence/core'
import {type Host, hasPersonalName} from '@skillfence/hosts'
import {generatorOf} from '../discover/generators.js'
import {folderInstructedBy, ownersOf} from '../discover/owners.js'
import {takesImports} from '../instructions/imports.js'
import {driftBetween, linesOf, pointsTo} from '../instructions/shared-text.js'
import {itemsOfListed} from '../inventory/file-items.js'
import {hostsOf} from '../verdict.js'
import type {Cell} from './row.js'

type Advice = Pick<Cell, 'advice' | 'glue'>

/** The one instruction file that is no host's own. */
export const sharedInstructions = 'AGENTS.md'

/** Whether a file is one person's, and so says nothing of what the team gets. */
export function isPersonal(project: Project, path: string): boolean {
  return hasPersonalName(path) || (project.listing.isUnshared(path) && !generatorOf(project, path))
}

/** The file through which a host is best given more text: its own if that can import, or else the shared one. */
export function ownInstructionsOf(project: Project, host: Host, folder = ''): string {
  const {names = [], imports} = host.instructions ?? {}
  const own = names
    .filter((name) => imports && ownersOf(project, name).includes(host) && !hasPersonalName(name))
    .map((name) => folder + name)
  // A file in a host's dot folder is that of the root alone.
  const fresh = own.find((path) => folder === '' || parentOf(path) === folder)
  return own.find((path) => project.tree.typeOf(path)) ?? fresh ?? folder + sharedInstructions
}

/** What a pointer may say beside the lines that name the other file, in characters. */
const mostBesidePointer = 120

/** Whether one file says little more than "read that one". */
export function onlyPointsTo(project: Project, path: string, target: string): boolean {
  const [file, other] = [project.file(path), project.file(target)]
  const written = relativePath(folderInstructedBy(project, path), target)
  const rest = linesOf(file.text).filter((line) => !line.includes(written) && !line.startsWith('#'))
  return (
    !project.isSameFile(path, target) &&
    (pointsTo(project, file, target) || file.text.includes(`@${written}`)) &&
    !other.text.includes(`@${relativePath(parentOf(target), path)}`) &&
    rest.join('').length <= Math.min(mostBesidePointer, other.text.length / 10)
  )
}

function generatedAdvice(project: Project, host: Host, paths: string[]): Advice | undefined {
  for (const path of paths) {
    const {tool, source} = generatorOf(project, path) ?? {}
    if (tool) return {advice: `${tool} generates ${path}, so have it write for ${host.name} too, from ${source}`}
  }
  return undefined
}

function ignoredAdvice({listing}: Project, source: string, place: string): Advice | undefined {
  if (listing.isUnshared(source))
    return {advice: `git ignores ${source}, so a link to it would lead nowhere in another checkout: commit it first`}
  return listing.wouldBeUnshared(place)
    ? {
        advice: `git ignores ${place}, so a link or an import there would reach no one else: stop ignoring it, or make one in each checkout`
      }
    : undefined
}

/** `gets` is the file that the host is sent in place of `source`. */
export function adviceForText(project: Project, host: Host, source: string, gets: string | undefined): Advice {
  const {imports} = host.instructions ?? {}
  const own = ownInstructionsOf(project, host, folderInstructedBy(project, source))
  const canImport = imports !== undefined && takesImports(imports, own)
  const importIn = (path: string): string => `write @${relativePath(parentOf(path), source)} in ${path}`
  const obstacle =
    generatedAdvice(project, host, gets ? [source, gets] : [source]) ?? ignoredAdvice(project, source, own)
  if (obstacle) return obstacle
  if (gets !== undefined) {
    const {text} = project.file(gets)
    if (isPersonal(project, gets) && canImport) return {advice: `${importIn(gets)}, which is yours alone`}
    if (/^[^\s@]+\.md$/.test(text))
      return {advice: `${gets} is a link that was checked out as text: check it out again with core.symlinks=true`}
    const drift = driftBetween(project, text, project.file(source).text)
    if (drift)
      return {
        advice: `${gets} and ${source} are copies that differ, so choose one: the first says ${quote(drift.ours)}, and the second ${quote(drift.theirs)}`
      }
  }
  if (own === source) return {advice: gets && `move the text of ${gets} into ${source}, and remove that file`}
  const type = project.tree.typeOf(own)
  if (canImport) return {advice: importIn(own), glue: type === 'link' ? undefined : 'safe'}
  return {advice: `make ${own} a link to ${source}`, glue: type ? undefined : 'safe'}
}

export function adviceForSkill(project: Project, host: Host, source: string, folder: string): Advice {
  const link = folder + nameOf(parentOf(source))
  const obstacle =
    generatedAdvice(project, host, [source]) ??
    ignoredAdvice(project, source, project.listing.wouldBeUnshared(folder) ? folder : link)
  if (obstacle) return obstacle
  const file = project.file(source)
  const {hiddenBy, offeredBy, hasHooks} = host.skill ?? {}
  const flag = hostsOf(project)
    .flatMap(({skill}) => skill?.hiddenBy?.model ?? [])
    .find((key) => file.field(key)?.value === true)
  const isHidden =
    hiddenBy?.model === flag ||
    (offeredBy && project.file(parentOf(source) + offeredBy.path).field(offeredBy.flag)?.value === false)
  if (flag && !isHidden) {
    const first = offeredBy ? `set ${offeredBy.flag} to false in the skill's ${offeredBy.path} first` : 'leave it out'
    return {
      advice: `${host.name} ignores ${flag}, so a link would let its model start this skill: ${first}`,
      glue: 'unsafe'
    }
  }
  const [item] = itemsOfListed(project, host, {path: source, type: 'skill', name: '', state: 'whole'})
  const grants = item?.powers.some(({does}) => does !== 'restricts') || (hasHooks && file.field('hooks'))
  // Nothing is written through a link, which may lead anywhere.
  const isFree =
    !project.tree.typeOf(link) &&
    [folder, parentOf(folder)].every((path) => ['folder', undefined].includes(project.tree.typeOf(path)))
  return {advice: `link ${link} to ${parentOf(source)}`, glue: isFree ? (grants ? 'unsafe' : 'safe') : undefined}
}
