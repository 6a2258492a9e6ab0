// The load model for skills, commands and agents: which of them a host lists, and what the listing holds of each.

import {
  ancestorsOf,
  bytesOf,
  cached,
  type Document,
  defaultNameOf,
  isFolder,
  isMarkdown,
  nameOf,
  type Project,
  parentOf,
  sum,
  textOfField,
  walkOf
} from '@skillfence/core'
import type {Host, ListedFacts, ListedType, ListingFacts} from '@skillfence/hosts'
import {holdsMarkdown, type Place, placeOfFile} from '../discover/place.js'
import {foldersBelow, loadInstructions} from '../instructions/load.js'
import {namedInManifests, pluginAt} from '../manifests/plugins.js'
import {type Status, statusOf} from './status.js'

export interface ListingRow extends Status {
  path: string
  name: string
  type: ListedType
  /** What the listing holds of it on every turn. */
  entry: string
  /** The characters of markup around the entry. */
  markup: number
  /** What arrives when it is used. */
  body: string
  /** Whether the listing's budget leaves it only its name. */
  isOverBudget?: boolean
}

/** The files of a type that a host finds from a folder. */
export function foundFrom(project: Project, host: Host, type: ListedType, folder: string): string[] {
  const {folders: usual = [], foldersFrom} = host[type] ?? {}
  const folders = [folder, ...ancestorsOf(folder)].flatMap((base) =>
    (foldersFrom?.(project, base, usual) ?? usual).map((own) => base + own)
  )
  return folders
    .flatMap((own) => filesUnder(project, own, type))
    .filter((path) => !host[type]?.skips?.test(nameOf(path)))
}

/** The skills that a host finds in folders below the working folder, and lists once it works on a file there. */
export function nestedSkills(project: Project, host: Host, folder: string): ListingRow[] {
  const {nested = []} = host.skill ?? {}
  return (nested.length > 0 ? foldersBelow(project, folder) : []).flatMap((base) =>
    listingOf(
      project,
      host,
      nested.flatMap((own) => filesUnder(project, base + own, 'skill')).map((path) => ({path, type: 'skill'})),
      (path) => placeOfFile(project, path)
    ).map((skill) => {
      const why = `it is listed only once a file in ${base} is read`
      const waiting = {state: 'dropped', why, isMeant: true, entry: '', markup: 0} as const
      return skill.state === 'dropped' ? skill : {...skill, ...waiting, waitsFor: [`${base}**`]}
    })
  )
}

export function takesAsLooseSkill({skill}: Host, path: string): boolean {
  return skill?.takesLooseFilesIn?.some((folder) => `/${parentOf(path)}`.endsWith(`/${folder}`)) ?? false
}

export function filesUnder(project: Project, folder: string, type: ListedType): string[] {
  const paths = walkOf(project, folder)
  const isOtherwiseNamed = (path: string): boolean => !isMarkdown(path) && holdsMarkdown(project, path)
  if (type !== 'skill')
    return paths.filter(
      (path) => isOtherwiseNamed(path) || (path.endsWith('.md') && !/^readme\.md$/i.test(nameOf(path)))
    )
  const isMisnamed = (path: string): boolean =>
    project.roots.of('skill', path) === undefined && project.file(path).field('description') !== undefined
  return paths.filter((path) => nameOf(path) === 'SKILL.md' || (isMarkdown(path) && isMisnamed(path)))
}

/** One listing of a host. `placeOf` says where each file lies, or would lie once it is installed. */
export function listingOf(
  project: Project,
  host: Host,
  files: {path: string; type: ListedType}[],
  placeOf: (path: string, type: ListedType) => Place | undefined,
  statusIn = (file: Document, place: Place): Status => statusOf(project, file, host, place)
): ListingRow[] {
  const [reals, names] = [new Set<string>(), new Map<string, string>()]
  const entries = files.flatMap(({path, type}): ListingRow[] => {
    const [file, place, facts] = [project.file(path), placeOf(path, type), host[type]]
    if (!facts || reals.size === reals.add(project.realPath(path)).size) return []
    const name = listedNameOf(file, facts, place)
    let status: Status =
      place?.type === type
        ? statusIn(file, place)
        : takesAsLooseSkill(host, path)
          ? {state: 'whole'}
          : {state: 'dropped', why: 'a skill is a folder with a SKILL.md', advice: 'move it into one'}
    const twin = status.state === 'dropped' ? path : cached(names, `${type} ${name}`, () => path)
    if (twin !== path && facts.twin)
      status = {
        state: 'dropped',
        why: `${twin} has the same name, and only one of them is listed`,
        advice: 'rename or remove one',
        twin
      }
    const {listing} = host[type === 'command' ? 'skill' : type] ?? {}
    const description = listing?.omitsDescriptions ? '' : descriptionOf(file, facts)
    const isListed = status.state !== 'dropped'
    const entry = isListed ? `${name}: ${description}` : ''
    const markup = isListed ? (listing?.markup ?? 3) : 0
    return [{path, name, type, ...status, entry, markup, body: file.text.slice(file.bodyStart)}]
  })
  return withinBudget(entries, files[0]?.type === 'agent' ? undefined : host.skill?.listing)
}

export function listedNameOf(file: Document, facts?: ListedFacts, place?: Place): string {
  const {path} = file
  return facts?.joinsFolders && place?.folder !== undefined && path.startsWith(place.folder)
    ? path.slice(place.folder.length).replace(/\.md$/, '').replaceAll('/', facts.joinsFolders)
    : textOfField(file.field('name')) || defaultNameOf(path)
}

function descriptionOf(file: Document, {descriptionLimit}: ListedFacts): string {
  const repaired = file.fields.status === 'invalid' ? /^description:[ \t]*(.+)/m.exec(file.text)?.[1] : undefined
  const written =
    textOfField(file.field('description')) ?? repaired ?? /\S.*/.exec(file.text.slice(file.bodyStart))?.[0] ?? ''
  const more = descriptionLimit?.alongWith && textOfField(file.field(descriptionLimit.alongWith))
  return (more ? `${written} ${more}` : written).slice(0, descriptionLimit?.most)
}

export function withinBudget<Row extends ListingRow>(
  entries: Row[],
  {budget = Infinity, countsAllNames}: Partial<ListingFacts> = {}
): Row[] {
  const bare = ({name, markup, entry}: ListingRow): number => (countsAllNames && entry ? name.length + markup : 0)
  let used = sum(entries.map(bare))
  return entries.map((listed) => {
    used += listed.entry.length + listed.markup - bare(listed)
    return used <= budget || listed.entry === ''
      ? listed
      : {...listed, entry: listed.name, markup: 2, isOverBudget: true}
  })
}

type Listings = {skills: ListingRow[]; agents: ListingRow[]}

/** A host's two listings when it is started in a folder. Commands are among the skills, where a host lists them. */
export function listingsFrom(project: Project, host: Host, folder: string): Listings {
  return project.index(['listings', host.id, folder], () =>
    listingsOf(
      project,
      host,
      (type) => foundFrom(project, host, type, folder),
      // Each keystroke in one of a thousand skills asks for this listing, so what is known of the others is kept.
      (path, type) =>
        project.indexOfFile(project.file(path), `place as ${type}`, () => {
          const place = placeOfFile(project, path)
          return place?.type === type ? place : undefined
        }),
      (file, place) => project.indexOfFile(file, `status on ${host.id}`, () => statusOf(project, file, host, place))
    )
  )
}

function listingsOf(
  project: Project,
  host: Host,
  pathsOf: (type: ListedType) => string[],
  placeOf: (path: string, type: ListedType) => Place | undefined,
  statusIn?: (file: Document, place: Place) => Status
): Listings {
  const filesOf = (...types: ListedType[]): {path: string; type: ListedType}[] =>
    types.flatMap((type) => pathsOf(type).map((path) => ({path, type})))
  const skills = host.command?.listing ? filesOf('skill', 'command') : filesOf('skill')
  return {
    skills: listingOf(project, host, skills, placeOf, statusIn),
    agents: listingOf(project, host, filesOf('agent'), placeOf, statusIn)
  }
}

/** The same for a skill, a plugin or a collection of skills that no host reads where it lies. */
export function listingsIfInstalled(project: Project, host: Host, folder: string): Listings {
  const installs = pluginAt(project, folder)?.installers.includes(host)
  return listingsOf(
    project,
    host,
    (type) => filesIfInstalled(project, host, type, folder),
    (path, type) => ({type, readers: [], scanners: [], ...(installs && placeOfFile(project, path))})
  )
}

/** The files of a type that a host would find in such a folder. */
export function filesIfInstalled(project: Project, host: Host, type: ListedType, folder: string): string[] {
  const plugin = pluginAt(project, folder)
  const named = plugin ? namedInManifests(project, plugin, `${type}s`) : []
  if (type !== 'skill')
    return plugin?.installers.includes(host) && host.plugin?.parts.includes(type)
      ? [`${folder}${type}s/`, ...named].flatMap((path) => (isFolder(path) ? filesUnder(project, path, type) : path))
      : []
  const own = project.listing.has(`${folder}SKILL.md`) ? [`${folder}SKILL.md`] : []
  const usual = plugin || own.length > 0 || folder === '' ? `${folder}skills/` : folder
  const inside = [usual, ...named.filter(isFolder)].flatMap((inner) => filesUnder(project, inner, type))
  const isMeant = (path: string): boolean =>
    !placeOfFile(project, path)?.isIdle || named.includes(parentOf(path)) || named.includes(parentOf(parentOf(path)))
  return [...own, ...inside.filter((path) => nameOf(path) === 'SKILL.md' && isMeant(path))]
}

/** The bytes that a host sends on every turn from the start, part by part. */
export function startupParts(project: Project, host: Host, folder: string): {name: string; bytes: number}[] {
  const files = loadInstructions(project, host, {folder, startOnly: true}).filter(({when}) => when === 'start')
  const listings = Object.entries(listingsFrom(project, host, folder))
  return [
    ...files.map(({path, text, times = 1}) => ({name: path, bytes: bytesOf(text) * times})),
    ...listings.map(([name, entries]) => ({
      name: `the list of ${name}`,
      bytes: sum(entries.map(({entry}) => bytesOf(entry)))
    }))
  ].filter(({bytes}) => bytes > 0)
}
