import type {Change, Document, Project, Reach} from '@skillfence/core'
import {isMarkdown, option, parentOf, stemOf, text, withoutSlash} from '@skillfence/core'

export const actionsFolderOption = option('The folder beside the file that holds its actions.', text, 'actions')

export interface Action {
  path: string
  /** Its path under the actions folder. */
  local: string
  /** Its name without `NN-` and `.md`. */
  slug: string
}

export function slugOf(name: string): string {
  return stemOf(name).replace(/^\d+-/, '')
}

/** The action files of a skill, nested ones too. */
export function actionsOf(skill: Document, project: Project, folderName: string): Action[] {
  const folder = `${parentOf(skill.path)}${withoutSlash(folderName)}/`
  if (!project.listing.has(folder)) return []
  return project.listing
    .walk(folder)
    .filter((path) => isMarkdown(path) && stemOf(path).toLowerCase() !== 'readme')
    .map((path) => ({path, local: path.slice(folder.length).normalize(), slug: slugOf(path)}))
}

/** The skill whose action a changed file is. */
export function reachOfAction({path}: Change, folderName: string): Reach | undefined {
  const index = `/${path}`.indexOf(`/${withoutSlash(folderName)}/`)
  return index === -1 ? undefined : {under: path.slice(0, index)}
}
