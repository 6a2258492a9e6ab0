// The files that may steer a host, and that the model does not understand.

import {extensionOf, Globs, isFolder, isMarkdown, nameOf, type Project, parentOf, words} from '@skillfence/core'
import {configRootOf, type Host, otherHostFiles, otherHostPlaces, type UnreadFileFacts} from '@skillfence/hosts'
import {codeReadersOf} from '../discover/code.js'
import {configReadersOf} from '../discover/configs.js'
import {signsOf} from '../discover/in-use.js'
import {folderServedBy} from '../discover/owners.js'
import {placeOfFile, sharedSkills} from '../discover/place.js'
import {leniently} from '../listings/lenient.js'
import {pluginOf} from '../manifests/plugins.js'
import {permissionsOf} from '../permissions/decide.js'
import {unusedFilesOf} from '../permissions/objections.js'
import {hostsOf} from '../verdict.js'

export type Doubt =
  | {cause: 'unlisted' | 'case' | 'broken' | 'repaired' | 'renamed'}
  | {cause: 'unreadable'; words: string}
  | ({cause: 'unread'; hosts: Host[]} & UnreadFileFacts)

const inertExtensions = words('txt rst png jpg jpeg gif webp svg ico pdf')
const inertName = /^(?:\.git(?:ignore|keep|attributes)|\.keep|\.DS_Store|LICEN[CS]E|NOTICE|CODEOWNERS)$/
const test = /(?:^|\/)(?:tests?|__tests__|evals?|fixtures)\/|[._-](?:test|spec)\.\w+$|\/test[_-][^/]*$/

export function doubtAbout(project: Project, path: string): Doubt | undefined {
  const type = project.tree.typeOf(path)
  const place = hostPlaceOf(project, path)
  if (!type) return undefined
  // A link inside the tree shows through the items that it leads to. A folder is here only as a submodule.
  if (type === 'folder' || isFolder(project.realPath(path)))
    return place !== undefined && project.tree.entries(project.realPath(path))?.size === 0
      ? {cause: 'unlisted'}
      : undefined
  const isConfig = configReadersOf(project, path).length > 0
  const unread = isConfig || test.test(path) ? undefined : unreadAs(project, path)
  if (unread) return unread
  if (isInOtherCase(project, path)) return {cause: 'case'}
  const listed = placeOfFile(project, path)?.type
  if ((listed && listed !== 'instructions') || isConfig) return whyUnreadable(project, path)
  const [code] = codeReadersOf(project, path)
  // An earlier version of a host may have loaded a file of rules that it now passes over.
  if (code && !(code.facts.holdsRules && isUnused(project, code.host, path))) return whyUnreadable(project, path, true)
  // In a plugin, a link that cannot be followed may stand for any of its parts.
  const isLink = type === 'link' && !isMarkdown(path) && project.file(path).obstacle?.cause !== 'encoding'
  if (isLink && pluginOf(project, path)) return whyUnreadable(project, path, true)
  const inSkill = project.roots.of('skill', path)?.startsWith(place ?? '')
  if (place === undefined || inSkill || test.test(`/${path.slice(place.length)}`)) return undefined
  const isInert = isMarkdown(path) || inertExtensions.includes(extensionOf(path)) || inertName.test(nameOf(path))
  return isInert ? undefined : {cause: 'unlisted'}
}

function isUnused(project: Project, host: Host, path: string): boolean {
  const permissions = permissionsOf(project, host, {folder: folderServedBy(project, path)})
  return unusedFilesOf(permissions).some(({file}) => file.path === path)
}

function unreadAs(project: Project, path: string): Doubt | undefined {
  const known = project.index(['unread files'], () =>
    [
      ...hostsOf(project).flatMap((host) => (host.unreadFiles ?? []).map((facts) => ({...facts, hosts: [host]}))),
      ...otherHostFiles.map((facts) => ({...facts, hosts: []}))
    ].map((facts) => ({facts, globs: new Globs([`**/${facts.glob}`])}))
  )
  const found = known.find(({facts: {holding, keys}, globs}) => {
    const file = globs.selects(path) ? project.file(path) : undefined
    const hasKey = keys?.some((key) => file?.field(key)) ?? true
    return file && (file.obstacle || (hasKey && (holding?.test(file.text) ?? true)))
  })
  return found && {cause: 'unread', ...found.facts}
}

/** On a disk that ignores case, `.Mcp.json` is `.mcp.json`, and `skill.md` is `SKILL.md`. */
function isInOtherCase(project: Project, path: string): boolean {
  if (/^skill\.md$/i.test(nameOf(path)) && hostPlaceOf(project, path) !== undefined) return nameOf(path) !== 'SKILL.md'
  const signs = project.index(['host signs'], () =>
    hostsOf(project).flatMap((host) => [...signsOf(host), ...(host.configs ?? []).map((facts) => facts.path)])
  )
  const [written, lower] = [`/${path}`, `/${path.toLowerCase()}`]
  const has = (whole: string, sign: string): boolean =>
    isFolder(sign) ? whole.includes(`/${sign}`) : whole.endsWith(`/${sign}`)
  return written !== lower && signs.some((sign) => has(lower, sign) && !has(written, sign))
}

function whyUnreadable(project: Project, path: string, isCode = false): Doubt | undefined {
  const file = leniently(project.file(path))
  if (file.obstacle) return {cause: 'unreadable', words: file.obstacle.problem}
  // Some readers of frontmatter run what follows `---js`.
  if (!isCode && /^\uFEFF?---[ \t]*(?:js|javascript|coffee\w*)\b/i.test(file.text))
    return {cause: 'unreadable', words: 'has frontmatter that is a program'}
  return !isCode && file.fields.status === 'invalid' && !configRootOf(file) ? {cause: 'broken'} : undefined
}

/** The nearest folder or file of a host's own that a path lies in, be it a host that we know or not. */
function hostPlaceOf(project: Project, path: string): string | undefined {
  const places = project.index(['host places'], () => [
    parentOf(sharedSkills),
    ...hostsOf(project).flatMap(signsOf).filter(isFolder),
    ...otherHostPlaces
  ])
  const whole = `/${path}${isFolder(path) ? '' : '/'}`
  return places
    .flatMap((place) => {
      const index = whole.lastIndexOf(isFolder(place) ? `/${place}` : `/${place}/`)
      return index === -1 ? [] : path.slice(0, index) + place
    })
    .sort((left, right) => right.length - left.length)[0]
}
