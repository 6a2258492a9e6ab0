import {type Context, defineRule, isFolder, nameOf, type Project, parentOf, stemOf} from '@skillfence/core'
import {
  folderServedBy,
  hostsOf,
  instructionNames,
  objectionsTo,
  objectionsToLooseSkill,
  parentSkillOf,
  placeOfFile,
  reachOfPlace,
  strayOf,
  verdicts
} from '@skillfence/model'
import {awaitsInstall, isLinkedPage, isNamedUnder} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V23',
  name: 'placement',
  description: 'A skill, agent or command lies where its hosts find it.',
  reads: 'path',
  affectedBy({change, project}) {
    const skill = project.roots.of('skill', change.path)

    return [reachOfPlace({change, project}), skill === undefined ? undefined : {under: skill}]
  },
  check(context) {
    const {file, project, report} = context
    const place = placeOfFile(project, file.path)
    if (!place && project.tree.typeOf(file.path) === 'link') checkLink(context)
    if (checkStray(context)) return
    if (!place) return checkFlat(context)
    const parent = place.type === 'skill' ? parentSkillOf(project, file.path) : undefined
    // A part of a skill is read when its parent points to it, and need not be listed.
    const isPart = (): boolean =>
      parent !== undefined && project.file(`${parent}SKILL.md`).text.includes(nameOf(parentOf(file.path)))
    const objections = objectionsTo(project, file, ['place'])
    if (objections.length > 0 && !isPart()) verdicts(objections, place.type).forEach(report)
  }
})

/** Gives whether the file is a stray. */
function checkStray({file, project, report}: Context<unknown>): boolean {
  const stray = strayOf(project, file.path)
  // Instructions may send the reader to the file.
  if (!stray || isLinkedPage(project, file.path)) return false
  const {host, meant} = stray
  const isTaken = project.tree.typeOf(meant) !== undefined
  // Where case does not matter, a move to the same name in capitals would write over the file.
  const isByCase = meant.toLowerCase() === file.path.toLowerCase()
  report({
    at: 'name',
    id: 'stray-file',
    problem: `${host.name} does not read a file of this name ${isByCase ? 'on Linux' : 'here'}`,
    advice: isTaken ? `merge it into ${meant}` : `move it to ${meant}`,
    about: 'stray',
    severity: 'warning',
    fixFile: isTaken || isByCase || meant.startsWith(`${file.path}/`) ? undefined : {path: file.path, moveTo: meant}
  })
  return true
}

function checkLink({file, project, report}: Context<unknown>): void {
  const target = project.tree.follow(file.path)
  if (target === 'broken')
    report({
      at: 'name',
      id: 'dead-link',
      problem: 'this link leads nowhere, so no host loads anything from it',
      advice: 'correct or remove it',
      about: 'dangling',
      isPedantic: awaitsInstall(project, file.path)
    })
  else if (
    target !== 'outside' &&
    isFolder(target.path) &&
    !project.listing.has(`${file.path}/`) &&
    project.listing.ignores(target.path)
  )
    report({
      at: 'name',
      id: 'link-to-ignored',
      problem: `this link leads into ${target.path}, which is ignored, so what it holds was not checked`,
      advice: `run \`skillfence vet\` on that folder, or copy it in`,
      about: 'ignored',
      severity: 'warning'
    })
  if (target !== 'outside') return
  const problem =
    'this link leads out of the project, so what it holds was not checked, and other checkouts will lack it'
  report({at: 'name', id: 'link-out', problem, advice: 'copy it in', about: 'outside', severity: 'warning'})
}

/** Skills may share a page that lies beside them, and instructions may send the reader to it. */
function isNamedNearby(project: Project, path: string): boolean {
  const base = folderServedBy(project, path)
  return (
    isNamedUnder(project, path, parentOf(parentOf(path))) ||
    instructionNames(hostsOf(project)).some((name) => project.file(base + name).text.includes(nameOf(path)))
  )
}

/** A Markdown file that stands directly in a folder of skills, where a skill must be a folder. */
function checkFlat({file, project, report}: Context<unknown>): void {
  const isAboutFolder = /^(?:[A-Z_-]+|readme|index)\.md$|^_/.test(file.name)
  if (file.format !== 'markdown' || nameOf(parentOf(file.path)) !== 'skills' || isAboutFolder) return
  const meant = `${parentOf(file.path)}${stemOf(file.path)}/SKILL.md`
  const {folder, plugin, readers = []} = placeOfFile(project, meant) ?? {}
  const looksLikeSkill =
    ['name', 'description'].filter((key) => file.field(key)).length >= (folder === undefined ? 2 : 1)
  if (looksLikeSkill) verdicts(objectionsToLooseSkill(project, file.path, meant), 'file').forEach(report)
  else if (folder !== undefined && !plugin && readers.length > 0 && !isNamedNearby(project, file.path))
    report({
      at: 'name',
      id: 'loose-page',
      problem: 'no host loads this file, since a skill must be a folder with a SKILL.md',
      advice: `move it to ${meant}, and give it a name and a description`,
      about: 'flat',
      severity: 'warning'
    })
}
