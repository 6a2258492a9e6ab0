// What a Markdown file is to the hosts, and which of them judge it, by where it lies. There are three sorts of place:
// a folder that a host scans, a plugin, and anywhere else, from where a file must be installed before a host sees it.

import {
  ancestorsOf,
  cached,
  isMarkdown,
  nameOf,
  namesUnder,
  type Project,
  parentOf,
  toList,
  withoutSlash
} from '@skillfence/core'
import {
  type Host,
  isMarketplaceManifest,
  type ListedFacts,
  type ListedType,
  pluginManifestName
} from '@skillfence/hosts'
import {importTree} from '../instructions/imports.js'
import {isNamedAs, manifestsOf, type Plugin, pluginOf} from '../manifests/plugins.js'
import {hostsOf, type Reader, readersAmong} from '../verdict.js'
import {hostFolders, scannedFolders, sourceFolders} from './globs.js'
import {hostsInUse, isUsed, takesSharedSkills} from './in-use.js'
import {baseOf, folderInstructedBy, ownersOf} from './owners.js'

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

/** The folder that hosts share for skills. */
export const sharedSkills = '.agents/skills/'

// A skill or a plugin may well be called `templates`.
const sampleFolder =
  /(?:^|\/)(?<!(?:skills|plugins)\/)(?:templates?|examples?|samples?|assets|fixtures|__fixtures__|testdata)\//

/** Whether a skill lies in a folder for those that are no longer used. */
export function isArchived(path: string): boolean {
  return /(?:^|\/)[._]?(?:archived?|deprecated|retired|legacy|disabled|attic)\//i.test(parentOf(parentOf(path)))
}

export function holdsMarkdown(project: Project, path: string): boolean {
  return isMarkdown(path) || hostsOf(project).some(({markdownPaths}) => markdownPaths?.test(path))
}

export function placeOfFile(project: Project, path: string): Place | undefined {
  const known = project.index(['places'], () => new Map<string, Place | undefined>())
  return cached(known, path, () => {
    const place = holdsMarkdown(project, path) ? findPlace(project, path) : undefined
    if (!place) return undefined
    if (!isIdle(project, path, place)) return {...place, readers: withHearing(project, path, place)}
    // A skill inside a skill may well be meant to load, so its hosts still say that it does not.
    const readers = isForNoHost(project, path, place)
      ? place.readers.map((reader): Reader => ({...reader, heardOn: 'nothing'}))
      : withHearing(project, path, place)
    return {...place, isIdle: true, readers: readers.map((reader) => ({...reader, judges: false}))}
  })
}

/** The place of a skill, an agent or a command. */
export function listedPlaceOf(project: Project, path: string): (Place & {type: ListedType}) | undefined {
  const place = placeOfFile(project, path)
  return place?.type === 'instructions' ? undefined : (place as Place & {type: ListedType})
}

/** What a host asks of the skills, agents or commands of a place. */
export function factsFor(host: Host, place: Place | undefined): ListedFacts | undefined {
  return place && place.type !== 'instructions' ? host[place.type] : undefined
}

/** The hosts that read a file as a skill, agent, command or instructions. */
export function readersOf(project: Project, path: string): Reader[] {
  return placeOfFile(project, path)?.readers ?? []
}

/** The skill that a SKILL.md is only a part of. One in a `skills/` folder of its own stands by itself. */
export function parentSkillOf(project: Project, path: string): string | undefined {
  const parent = ancestorsOf(parentOf(path)).find((folder) => project.tree.typeOf(`${folder}SKILL.md`))
  return parent === undefined || /(?:^|\/)skills\//.test(path.slice(parent.length)) ? undefined : parent
}

function findPlace(project: Project, path: string): Place | undefined {
  if (nameOf(path) === 'SKILL.md')
    return inScannedFolder(project, path, 'skill') ?? inPlugin(project, path, 'skill') ?? asLooseSkill(project, path)
  if (isSkipped(project, path)) return undefined
  return (
    inScannedFolder(project, path, 'agent') ??
    inScannedFolder(project, path, 'command') ??
    asInstructions(project, path) ??
    inPlugin(project, path, 'agent') ??
    inPlugin(project, path, 'command') ??
    asLooseAgentOrCommand(project, path)
  )
}

function isIdle(project: Project, path: string, place: Place): boolean {
  return isForNoHost(project, path, place) || (place.type === 'skill' && parentSkillOf(project, path) !== undefined)
}

/** Whether a folder holds samples or test data, in which no one starts a host. */
export function holdsSamples(folder: string): boolean {
  return sampleFolder.test(folder)
}

/** A sample, a retired skill, another program's file, or the long form of a skill that it bundles as AGENTS.md. */
function isForNoHost(project: Project, path: string, {type, folder = path, plugin, scanners}: Place): boolean {
  // Inside a scanned folder any name will do, so only the way to that folder can mark a sample.
  if (sampleFolder.test(folder.slice(plugin?.root.length))) return true
  if (type === 'instructions') return /(?:^|\/)skills\/./.test(project.roots.of('skill', path) ?? '')
  return (
    scanners.length === 0 &&
    (isArchived(path) || (!plugin && (isOfUnknownHost(project, path) || isOnlyNamedSo(project, path, type))))
  )
}

/** A page that is called SKILL.md or `*.agent.md`, and lies where neither a host nor an installer looks for one. */
function isOnlyNamedSo(project: Project, path: string, type: ListedType): boolean {
  if (/^(?:[^./][^/]*\/)?[^/]+$/.test(path)) return false
  // Such as `packages/mail/skills/SKILL.md`, which has no folder of its own.
  const isFolderless = path.endsWith('/skills/SKILL.md')
  const isAstray =
    baseOf(path, `${type}s/`) === undefined &&
    (type === 'skill' ? project.file(path).fields.status === 'absent' : path.endsWith('.agent.md'))
  return (isFolderless || isAstray) && !isLinkedFromHost(project, path)
}

/** Such as `.factory/skills/`, or a plugin whose only manifest is in `.grok-plugin/`. */
function isOfUnknownHost(project: Project, path: string): boolean {
  const [, hidden] = /(?:^|\/)(\.[^/]+\/)(?:skills|agents|commands)\//.exec(path) ?? []
  if (hidden !== undefined) return !sourceFolders.includes(hidden) && !isLinkedFromHost(project, path)
  return ancestorsOf(path).some((folder) =>
    namesUnder(project, folder).some(
      (name) => /^\..+-plugin$/.test(name) && project.tree.typeOf(`${folder}${name}/${pluginManifestName}`)
    )
  )
}

/** Teams keep skills in a folder of their own choice, such as `.ai/skills/`, and link to them from the hosts' folders. */
export function isLinkedFromHost(project: Project, path: string): boolean {
  const linkedFrom = (base: string): string[] =>
    project.index(['linked from', base], () =>
      scannedFolders(hostsOf(project))
        .flatMap((folder) => (project.tree.typeOf(base + folder) ? base + folder : []))
        .flatMap((folder) => [folder, ...namesUnder(project, folder).map((name) => folder + name)])
        .flatMap((entry) =>
          withoutSlash(project.realPath(entry)) === withoutSlash(entry) ? [] : project.realPath(entry)
        )
    )
  const steps = [path, ...ancestorsOf(path)]
  return ancestorsOf(path).some((base) => linkedFrom(base).some((target) => steps.includes(target)))
}

/** A host that the team does not use is heard only on a file in a shared place, and only if it would drop or cut it. */
function withHearing(project: Project, path: string, {type, folder, plugin, readers}: Place): Reader[] {
  const isShared =
    type === 'instructions'
      ? parentOf(path) === '' && ownersOf(project, path).length === 0
      : type === 'skill' && !plugin && (folder?.endsWith(sharedSkills) ?? true)
  const isOfTeam = ({host, judges}: Reader): boolean => judges || isUsed(project, host, parentOf(path))
  if (isShared && !readers.some(isOfTeam)) return readers
  return readers.map((reader) => (isOfTeam(reader) ? reader : {...reader, heardOn: isShared ? 'losses' : 'nothing'}))
}

/**
 * Whether a path lies in a folder that is no host's own, and that only hosts scan which the project does not use. Teams keep
 * all sorts of things in `.agents/rules/`, and what one host would make of them is of no interest until they use that host.
 */
export function isForUnusedHosts(project: Project, path: string): boolean {
  const unowned = project.index(['unowned folders'], () =>
    hostsOf(project).flatMap((host) =>
      scannedFolders([host])
        .filter((folder) => folder !== sharedSkills && ownersOf(project, folder).length === 0)
        .map((folder) => ({host, folder}))
    )
  )
  const uses = unowned.flatMap(({host, folder}) =>
    toList(baseOf(`${path}/`, folder)).map((base) => isUsed(project, host, base))
  )
  return uses.length > 0 && !uses.includes(true)
}

function inScannedFolder(project: Project, path: string, type: ListedType): Place | undefined {
  const scanned = project.index(['folders', type], () => hostFolders(hostsOf(project), type))
  const folder = scanned.find((candidate) => baseOf(path, candidate) !== undefined)
  if (folder === undefined || isForUnusedHosts(project, path)) return undefined
  const base = baseOf(path, folder) ?? ''
  const rest = path.slice(base.length + folder.length)
  // Teams link one host's folder to another's, and then both read the file.
  const leadsHere = (other: string): boolean =>
    project.tree.typeOf(base + other + rest) !== undefined && project.realPath(base + other + rest) === path
  const folders = scanned.filter((other) => other === folder || leadsHere(other))
  const scanners = hostsOf(project).filter((host) => host[type]?.folders.some((own) => folders.includes(own)))
  const owners = folders.flatMap((own) => ownersOf(project, own))
  const speakers = scanners.filter((host) => !host[type]?.keepsToItself || isUsed(project, host, base))
  const readers = folders.includes(sharedSkills)
    ? readersOfSharedSkill(project, base, scanners)
    : readersAmong(project, speakers, owners)
  return {type, readers: readers.filter(({host}) => host[type]), folder: base + folder, scanners}
}

/** `scanners` are those that read it where it lies. Without them, any host could install it. */
function readersOfSharedSkill(project: Project, folder: string, scanners?: Host[]): Reader[] {
  const able = hostsOf(project).filter(
    (host) => takesSharedSkills(host) || (scanners?.includes(host) && isUsed(project, host, folder))
  )
  if (project.hosts.named) return readersAmong(project, able, [])
  const inUse = hostsInUse(project, folder)
  if (!able.some((host) => inUse.has(host))) return readersAmong(project, able, able)
  const judges = (scanners ?? able).filter((host) => inUse.has(host) || (scanners && host.skill?.ownsShared))
  return readersAmong(project, able, judges)
}

function isSkipped(project: Project, path: string): boolean {
  return hostsOf(project).some(
    ({agent}) => agent?.skips?.test(nameOf(path)) && agent.folders.some((folder) => baseOf(path, folder) !== undefined)
  )
}

function inPlugin(project: Project, path: string, type: ListedType): Place | undefined {
  const plugin = pluginOf(project, path)
  if (!plugin) return undefined
  const folder = `${plugin.root}${type}s/`
  const isPart = path.startsWith(folder) || path === `${plugin.root}SKILL.md` || isNamedAs(project, plugin, type, path)
  if (!isPart) return undefined
  const takesType = (host: Host): boolean => Boolean(host.plugin?.parts.includes(type) && host[type])
  // A manifest may name the folders to scan, and then how deep a file lies says nothing.
  const scansUsualFolder = (host: Host): boolean => {
    const manifests = manifestsOf(project, plugin, host)
    return (
      manifests.some(({path}) => !isMarketplaceManifest(path)) &&
      manifests.every(({text}) => !text.includes(`"${type}s"`))
    )
  }
  // A file that is named in one host's way was written for that host, whoever else can install the plugin.
  const meantFor = ownersByEnding(project, path).filter((host) => plugin.installers.includes(host))
  if (meantFor.length > 0) return {type, readers: readersAmong(project, [], meantFor), folder, plugin, scanners: []}
  const owners = plugin.owners.filter(takesType)
  const readers = readersAmong(project, plugin.installers.filter(takesType), owners)
  return {type, readers, folder, plugin, scanners: owners.filter(scansUsualFolder)}
}

function asLooseSkill(project: Project, path: string): Place {
  return {type: 'skill', readers: readersOfSharedSkill(project, parentOf(path)), scanners: []}
}

function asLooseAgentOrCommand(project: Project, path: string): Place | undefined {
  const type = (['command', 'agent'] as const).find(
    (name) => baseOf(path, `${name}s/`) !== undefined || path.endsWith(`.${name}.md`)
  )
  // Any folder can be called `agents`, so a file there must at least look like one.
  if (!type || project.tree.typeOf(`${parentOf(path)}package.json`) || project.roots.of('skill', path) !== undefined)
    return undefined
  if (type === 'agent' && !/^\s*---/.test(project.file(path).text)) return undefined
  const owners = ownersByEnding(project, path)
  const guessed = owners.length > 0 ? [] : hostsOf(project).filter(({readsLooseParts}) => readsLooseParts)
  return {type, readers: readersAmong(project, guessed, owners).filter(({host}) => host[type]), scanners: []}
}

/** Some hosts own a file wherever it lies, as Copilot does `*.agent.md`. */
function ownersByEnding(project: Project, path: string): Host[] {
  return hostsOf(project).filter(({owns}) => owns.some((own) => own.startsWith('*') && path.endsWith(own.slice(1))))
}

function asInstructions(project: Project, path: string): Place | undefined {
  const base = folderInstructedBy(project, path)
  const name = path.slice(base.length)
  const scanners = hostsOf(project).filter(({instructions}) => instructions?.names.includes(name))
  if (scanners.length === 0) return undefined
  // AGENTS.md is no host's own, so it is judged by those whose own files import it.
  const owners = ownersOf(project, name)
  const judges = owners.length > 0 ? owners : scanners.filter((host) => isImportedBy(project, host, path, base))
  return {type: 'instructions', readers: readersAmong(project, scanners, judges), scanners}
}

function isImportedBy(project: Project, host: Host, path: string, base: string): boolean {
  const {names = [], imports} = host.instructions ?? {}
  if (!imports) return false
  const ownNames = names.filter((name) => ownersOf(project, name).includes(host))
  return [base, ...ancestorsOf(base)]
    .flatMap((folder) => ownNames.map((name) => folder + name))
    .some(
      (own) =>
        project.listing.has(own) && importTree(project, own, imports).some((node) => node.path === path && !node.miss)
    )
}
