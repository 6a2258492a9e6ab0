// A project path runs from the root with `/`. A folder ends in `/`, and the root itself is the empty string.

import nodePath, {type PlatformPath} from 'node:path'
import markdownExtensions from 'markdown-extensions'
import {limits} from './limits.js'

declare const checked: unique symbol
/**
 * A path that is known to lie under the root: it has no leading `/`, no `..`, no scheme, and a bounded length. Text from
 * a file becomes one only through `resolvePath`, and the tree looks up nothing else.
 */
export type ProjectPath = string & {readonly [checked]: true}

export const configName = 'rules.config.json'

export const readAsMarkdown = [...markdownExtensions, 'mdc', 'mdx']

export function isFolder(path: string): boolean {
  return path === '' || path.endsWith('/')
}

export function withoutSlash(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path
}

export function parentOf(path: string): string {
  return path.length < 2 ? '' : path.slice(0, path.lastIndexOf('/', path.length - 2) + 1)
}

/** The folders above a path, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = []
  for (let folder = path; folder !== ''; ancestors.push(folder)) folder = parentOf(folder)
  return ancestors
}

/** From the root down to a folder. */
export function chainTo(folder: string): string[] {
  return [folder, ...ancestorsOf(folder)].reverse()
}

export function nameOf(path: string): string {
  return withoutSlash(path).slice(parentOf(path).length).normalize()
}

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.')
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : ''
}

/** The name without its extension. Hosts count `.agent.md` and `.prompt.md` as one extension. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)(?:\.agent|\.prompt)?\.[^.]*$/, '')
}

/** What a host calls a file that does not name itself: a skill goes by its folder, all else by its stem. */
export function defaultNameOf(path: string): string {
  return nameOf(path).toLowerCase() === 'skill.md' ? nameOf(parentOf(path)) : stemOf(path)
}

export function remarkOpens(path: string): boolean {
  return markdownExtensions.some((extension) => path.endsWith(`.${extension}`)) && extensionOf(path) !== ''
}

/** A dot file of rules, such as `.cursorrules`, is Markdown too. */
export function isMarkdown(path: string): boolean {
  return readAsMarkdown.includes(extensionOf(path)) || (path.endsWith('rules') && /(?:^|\/)\.[a-z]+rules$/.test(path))
}

/** Follows a relative path from a folder. Gives nothing when it leaves the project, is a URL, or is too long to exist. */
export function resolvePath(folder: string, relative: string): ProjectPath | undefined {
  if (relative.length > limits.pathLength || /^[a-z][a-z\d+.-]*:\/\//i.test(relative)) return undefined
  const path = nodePath.posix.normalize(`./${folder}${relative}`)
  if (path === '..' || path.startsWith('../')) return undefined
  return (path === '.' || path === './' ? '' : path) as ProjectPath
}

export function relativePath(folder: string, path: string): string {
  return nodePath.posix.relative(`/${folder}`, `/${path}`) || '.'
}

/** Turns a path of the operating system into a project path. Gives nothing when it lies outside the root. */
export function toProjectPath(root: string, absolute: string, system: PlatformPath = nodePath): string | undefined {
  const relative = system.relative(root, absolute)
  const parts = relative.split(system.sep)
  return parts[0] === '..' || system.isAbsolute(relative) ? undefined : parts.join('/')
}

export function compareCodePoints(left: string, right: string): number {
  let index = 0
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1)
}
