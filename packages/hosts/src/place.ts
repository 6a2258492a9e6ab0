// Who reads a file, and who judges it, by where it lies.

import type {ChangeContext, Project, Reach} from '@skillfence/core'
import {addsOrRemoves, ancestorsOf, cached, isFolder, isMarkdown, nameOf, parentOf, unique} from '@skillfence/core'
import type {Host, ListedType} from './facts.js'
import {importTree} from './imports.js'
import type {Plugin} from './plugins.js'
import {manifestsOf, pluginOf} from './plugins.js'
import type {Reader} from './verdict.js'
import {hostsOf, readersAmong} from './verdict.js'

export interface Place {
  type: ListedType | 'instructions'
  readers: Reader[]
  /** The folder that a host scans for it, if it lies in one. */
  folder?: string | undefined
  plugin?: Plugin | undefined
  /** The hosts that scan that very folder. Others see the file only once it is installed for them. */
  scanners: Host[]
  /** Whether it is a template, an example or part of another skill, which no host is meant to load. */
  isIdle?: boolean
}

/** The folders that all hosts share for skills. */
const shared = '.agents/skills/'
const sample =
  /(?:^|\/)(?<!(?:skills|plugins)\/)(?:templates?|examples?|samples?|assets|fixtures|__fixtures__|testdata)\//

export function placeOfFile(project: Project, path: string): Place | undefined {
  return cached(
    project.index(['places'], () => new Map<string, Place | undefined>()),
    path,
    () => {
      if (!isMarkdown(path)) return undefined
      const isSkill = nameOf(path) === 'SKILL.md'
      const scanned = (isSkill ? (['skill'] as const) : (['agent', 'command'] as const))
        .map((type) => inHostFolder(project, path, type))
        .find(Boolean)
      const place =
        scanned ??
        asInstructions(project, path) ??
        (isSkill ? looseSkill(project, path) : looseAgentOrCommand(project, path))
      const outside = place?.folder === undefined ? path : place.folder
      const isIdle =
        place &&
        (place.isIdle ||
          sample.test(outside.slice(place.plugin?.root.length)) ||
          (isSkill && parentSkillOf(project, path) !== undefined))
      return isIdle ? {...place, isIdle, readers: place.readers.map(({host}) => ({host, judges: false}))} : place
    }
  )
}

/** The skill that a SKILL.md is only a part of. One in a `skills/` folder of its own stands by itself. */
export function parentSkillOf(project: Project, path: string): string | undefined {
  const parent = ancestorsOf(parentOf(path)).find((folder) => project.tree.typeOf(`${folder}SKILL.md`))
  return parent === undefined || /(?:^|\/)skills\//.test(path.slice(parent.length)) ? undefined : parent
}

/** Where some folder of a host starts in a path. */
export function baseOf(path: string, folder: string): string | undefined {
  const index = `/${path}`.lastIndexOf(`/${folder}`)
  return index === -1 ? undefined : path.slice(0, index)
}

export function ownersOf(project: Project, local: string): Host[] {
  return hostsOf(project).filter(({owns}) =>
    owns.some((own) => (isFolder(own) ? local.startsWith(own) : local === own))
  )
}

function foldersFor(project: Project, type: ListedType): string[] {
  return project.index(['folders', type], () => unique(hostsOf(project).flatMap((host) => host[type]?.folders ?? [])))
}

function inHostFolder(project: Project, path: string, type: ListedType): Place | undefined {
  const all = foldersFor(project, type)
  const folder = all.find((candidate) => baseOf(path, candidate) !== undefined)
  if (folder === undefined) return undefined
  const base = baseOf(path, folder) ?? ''
  const rest = path.slice(base.length + folder.length)
  // Teams link one host's folder to another's, and then both read the file.
  const folders = all.filter(
    (other) =>
      other === folder || (project.realPath(base + other + rest) === path && project.tree.typeOf(base + other + rest))
  )
  const scanners = hostsOf(project).filter((host) => host[type]?.folders.some((own) => folders.includes(own)))
  const readers = folders.includes(shared)
    ? everyHost(project)
    : readersAmong(
        project,
        scanners,
        folders.flatMap((own) => ownersOf(project, own))
      )
  return {type, readers: readers.filter(({host}) => host[type]), folder: base + folder, scanners}
}

function everyHost(project: Project): Reader[] {
  const able = hostsOf(project).filter(({skill}) => skill)
  return readersAmong(project, able, project.hosts.named ? [] : able)
}

function inPlugin(project: Project, path: string, type: ListedType): Place | undefined {
  const plugin = pluginOf(project, path)
  const folder = `${plugin?.root}${type}s/`
  if (!plugin || (!path.startsWith(folder) && (type !== 'skill' || path !== `${plugin.root}SKILL.md`))) return undefined
  const able = (hosts: Host[]): Host[] => hosts.filter((host) => host.plugin?.parts.includes(type) && host[type])
  // A manifest may name the folders to scan, and then depth says nothing.
  const scanners = able(plugin.owners).filter(
    (host) =>
      manifestsOf(project, plugin, host).some((file) => file.name !== 'marketplace.json') &&
      manifestsOf(project, plugin, host).every((file) => !file.text.includes(`"${type}s"`))
  )
  return {type, readers: readersAmong(project, able(plugin.installers), able(plugin.owners)), folder, plugin, scanners}
}

function looseSkill(project: Project, path: string): Place {
  return inPlugin(project, path, 'skill') ?? {type: 'skill', readers: everyHost(project), scanners: []}
}

function looseAgentOrCommand(project: Project, path: string): Place | undefined {
  const placed = inPlugin(project, path, 'agent') ?? inPlugin(project, path, 'command')
  if (placed) return placed
  const type = (['command', 'agent'] as const).find(
    (name) => baseOf(path, `${name}s/`) !== undefined || path.endsWith(`.${name}.md`)
  )
  // Any folder can be called `agents`, so a file there must at least look like one.
  if (!type || project.tree.typeOf(`${parentOf(path)}package.json`) || project.roots.of('skill', path) !== undefined)
    return undefined
  if (type === 'agent' && !/^\s*---/.test(project.file(path).text)) return undefined
  const meant = hostsOf(project).filter((host) =>
    host.owns.some((own) => own.startsWith('*') && path.endsWith(own.slice(1)))
  )
  const readers =
    meant.length > 0 ? readersAmong(project, [], meant) : readersAmong(project, hostsOf(project).slice(0, 1), [])
  return {type, readers: readers.filter(({host}) => host[type]), scanners: []}
}

/** The folder that an instruction file speaks for: `.claude/CLAUDE.md` speaks for the one above it. */
export function homeOf(project: Project, path: string): string {
  const names = hostsOf(project).flatMap(({instructions}) => instructions?.names ?? [])
  const name = names
    .filter((candidate) => `/${path}`.endsWith(`/${candidate}`))
    .sort((left, right) => right.length - left.length)[0]
  return name ? path.slice(0, -name.length) : parentOf(path)
}

function asInstructions(project: Project, path: string): Place | undefined {
  const home = homeOf(project, path)
  const local = path.slice(home.length)
  const readers = hostsOf(project).filter(({instructions}) => instructions?.names.includes(local))
  if (readers.length === 0) return undefined
  const owners = ownersOf(project, local)
  const importers = owners.length > 0 ? [] : readers.filter((host) => isImportedBy(project, host, path, home))
  return {type: 'instructions', readers: readersAmong(project, readers, [...owners, ...importers]), scanners: readers}
}

/** Whether one of a host's own files, here or above, imports a file. */
function isImportedBy(project: Project, host: Host, path: string, home: string): boolean {
  const {names = [], imports} = host.instructions ?? {}
  const own = names.filter((name) => ownersOf(project, name).includes(host))
  return [home, ...ancestorsOf(home)].some((folder) =>
    own.some(
      (name) =>
        imports &&
        project.listing.has(folder + name) &&
        importTree(project, folder + name, imports).some((node) => node.path === path && !node.fault)
    )
  )
}

/** The hosts that read a file as a skill, agent, command or instructions. */
export function readersOf(project: Project, path: string): Reader[] {
  return placeOfFile(project, path)?.readers ?? []
}

/** The files whose hosts may differ after a change: those of a plugin whose manifest changed, or of a skill or package that came or went. */
export function reachOfPlace({change, project}: Pick<ChangeContext<unknown>, 'change' | 'project'>): Reach | undefined {
  const {path} = change
  const mark = hostsOf(project)
    .flatMap(({plugin}) => plugin?.marks ?? [])
    .find((candidate) => `/${path}`.endsWith(`/${candidate}`))
  if (mark) return {under: path.slice(0, -mark.length)}
  return addsOrRemoves(change) && ['SKILL.md', 'package.json'].includes(nameOf(path))
    ? {under: parentOf(path)}
    : undefined
}

/** Words that are keys of their own in many files, however near they are to one that a host reads. */
export const commonKeys = [
  'mode',
  'tools',
  'content',
  'agent',
  'agents',
  'target',
  'targets',
  'models',
  'path',
  'skill',
  'permission',
  'permissions'
]

/** Keys that only describe a file, so that a slip in one changes nothing that it does. */
export const inertKeys = [
  'license',
  'compatibility',
  'metadata',
  'version',
  'color',
  'display-name',
  'displayName',
  'experimental',
  'fallback'
]

/** The folder that a file in a host's own place speaks for. */
export function homeFolderOf(project: Project, path: string): string {
  const bases = hostsOf(project).flatMap(({owns}) =>
    owns.filter(isFolder).flatMap((folder) => baseOf(path, folder) ?? [])
  )
  return bases.sort((left, right) => right.length - left.length)[0] ?? parentOf(path)
}
