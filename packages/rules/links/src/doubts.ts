// Paths that lead nowhere, and that their authors may well have meant so.

import {isMarkdown, parentOf, type Report, resolvePath} from '@skillfence/core'
import {asksHosts, placeOfFile} from '@skillfence/model'
import {
  endsSomePath,
  isInQuotedSentence,
  type Link,
  mayWorkElsewhere,
  speaksOfProject,
  type Target
} from '@skillfence/rule-kit'
import type {LinksContext} from './options.js'
import {basesOf} from './resolve.js'

export function mayBeMeant(context: LinksContext, link: Link, target: Target, {id}: Report): boolean {
  const {file, project} = context
  // `[{pull.id}](pull.url)` is a row of a template.
  const hasBlankLabel = /\[[^[\]`]*\{[^[\]`]*\]\($/.test(
    file.text.slice(Math.max(link.at.start - 100, 0), link.at.start)
  )
  if (hasBlankLabel || isInQuotedSentence(file, link.at)) return true
  if (id === 'missing-heading') return isBundledPage(context)
  // On a documentation site `./setup` and `./setup.mdx` lead to setup.md, and an agent finds that too.
  const pages = basesOf(context, target).flatMap((base) =>
    ['md', 'mdx'].map((ending) => resolvePath(base, `${target.path.replace(/\.mdx$/, '')}.${ending}`))
  )
  if (id !== 'wrong-case' && pages.some((page) => typeof project.tree.locate(page) === 'object')) return true
  // A mention is no link that a browser follows, and an agent finds it from the root.
  if (id === 'other-root')
    return link.form !== 'markdown' && project.tree.locate(resolvePath('', target.path)) !== undefined
  return link.form === 'code' && (id === 'missing' || id === 'near-miss') && !isSurelyOfSkill(context, target)
}

/** Any project has a `scripts/` or an `assets/`, so it takes evidence that such a path means a file of the skill. */
function isSurelyOfSkill({file, options, project}: LinksContext, {base, path}: Target): boolean {
  const skill = project.roots.of('skill', file.path)
  if (skill === undefined || base !== undefined || !options.codeFolders) return true
  const isOfProject = speaksOfProject(project, file.path) && !mayWorkElsewhere(project, file.path)
  const isPlain = isMarkdown(path) || (isOfProject && !endsSomePath(project, path))
  // Deep in a program's source, a skill with no such folder is completed by that program.
  const isOffered = placeOfFile(project, file.path)?.folder !== undefined || !/^.+\/skills\/.+\/.+\//.test(skill)
  if (file.name === 'SKILL.md' && isPlain && (isOffered || project.tree.typeOf(skill + path.split('/')[0]))) return true
  return project.removalInHistory(resolvePath(skill, path) ?? '') !== undefined
}

/** An agent that follows a link into such a page gets all of it, so a wrong anchor there costs little. */
export function isBundledPage({file, options, project}: LinksContext): boolean {
  return asksHosts(options, 'reach') && file.name !== 'SKILL.md' && project.roots.of('skill', file.path) !== undefined
}

export function lackedFolderOf({file, project}: LinksContext, {path}: Target): string | undefined {
  const folder = resolvePath(project.roots.of('skill', file.path) ?? '', parentOf(path))
  return folder === undefined || project.tree.typeOf(folder) ? undefined : folder
}
