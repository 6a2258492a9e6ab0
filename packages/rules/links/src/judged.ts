import {extensionOf, formatOf, type Link, nameOf, parentOf, type Target, withoutSlash} from '@skillfence/rule-kit'
import type {LinksContext} from './index.js'
import {basesOf} from './resolve.js'

/** Whether a target surely means a path in this project: not a placeholder, an npm package or a site's route. */
export function isJudged(context: LinksContext, {form, target: written}: Link, target: Target): boolean {
  const {options, project} = context
  const [first = '', ...rest] = target.path.split('/')
  const exists = (path: string): boolean =>
    basesOf(context, target).some((base) => project.disk.locate(base + path) !== undefined)
  if (form === 'code' && options.codeFolders) {
    const folder = options.codeFolders.find((name) =>
      target.path.replace(/^\.\//, '').startsWith(`${withoutSlash(name)}/`)
    )
    return folder !== undefined && (!options.codeFolderMustExist || exists(folder))
  }
  if (written.startsWith('/')) return (rest.length === 0 && formatOf(first) === 'markdown') || exists(first)
  if (target.base !== undefined || ['', '.', '..'].includes(first)) return true
  if (form === 'code') return exists(first)
  if (form === 'include') return rest.length === 0 || formatOf(target.path) === 'markdown' || exists(first)
  // `![preview](thumbnail_url)` is a blank to fill in, where `[a](gone.md)` and `[a](gone/)` are paths.
  return extensionOf(target.path) !== '' || target.path.endsWith('/') || exists(first)
}

const exampleLead = /\b(?:examples?|good|bad)\W*:|\b(?:e\.g\.|for example|such as)/i

/** Whether a backticked path that is not here is only an example, or a file of another skill that the text names. */
export function isOnlyMentioned({file, project}: LinksContext, {at}: Link, target: Target): boolean {
  if (exampleLead.test(file.text.slice(Math.max(file.lines.around(at.start).start, at.start - 500), at.start)))
    return true
  const skill = project.roots.of('skill', file.path)
  const siblings = skill ? project.listing.children(parentOf(skill)) : []
  return siblings.some(
    (other) => project.disk.locate(other + target.path) !== undefined && file.text.includes(nameOf(other))
  )
}
