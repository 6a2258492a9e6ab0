import {isFolder, type Project, parentOf} from '@skillfence/core'
import type {Host, LoadedFile} from '@skillfence/hosts'
import {
  afterFatal,
  afterTouching,
  hostsInUse,
  hostsOf,
  hostsShown,
  type Inventory,
  inventoryOf,
  inventoryWith,
  isActive,
  isOnlyMarketplace,
  type ListingRow,
  placeOfFile,
  pluginAt,
  takesSharedSkills
} from '@skillfence/model'
import {costOf, costOfEntry, costOfFile, costWith} from '../cost.js'
import {textOf} from '../diff/describe.js'
import type {WithUser} from '../home.js'
import type {ContextEntry, ContextFile, ContextReport, HostContext} from './report.js'
import {largestSections, repeatsIn} from './weight.js'

export interface ContextOptions {
  /** With it, each host has its cost in that tree too. */
  earlier?: {project: Project; ref: string} | undefined
  withUser?: WithUser | undefined
}

/** What each host sends to its model when it starts in a folder, or once it has started at the root and read a file. */
export function contextOf(project: Project, path: string, {earlier, withUser}: ContextOptions = {}): ContextReport {
  const file = path === '' || isFolder(path) ? undefined : path
  const folder = file === undefined ? path : ''
  const asIfInstalled = isInstallable(project, folder)
  const deepest = file === undefined ? folder : parentOf(file)
  const shown =
    asIfInstalled && folder !== '' && !project.hosts.named
      ? hostsOf(project).filter(takesSharedSkills)
      : hostsShown(project, deepest)
  const hosts = hostsOf(project).filter(
    (host) => shown.includes(host) || (!project.hosts.named && takesSharedSkills(host))
  )
  const sentIn = (tree: Project, host: Host): [Inventory, sent: LoadedFile[]] => {
    const started = (withUser ?? same)(seenFrom(tree, host, folder))
    const inventory = file === undefined ? started : afterTouching(tree, started, file)
    return [inventory, inventory.files.filter(({when}) => when === 'start' || (when === 'touch' && file))]
  }
  const entries = hosts.map((host): [string, HostContext] => [
    host.id,
    {
      ...hostContext(project, ...sentIn(project, host)),
      inUse: hostsInUse(project, deepest).has(host),
      shown: shown.includes(host),
      before: earlier && costWith(earlier.project, ...sentIn(earlier.project, host))
    }
  ])
  const left = `${withUser ? "Each host's own prompt is" : "Your personal files, which --user adds, and each host's own prompt, are"} left out.`
  return {
    version: 1,
    folder,
    file,
    asIfInstalled,
    since: earlier?.ref,
    hosts: Object.fromEntries(entries),
    notes: [...(asIfInstalled || file ? [] : hintsOn(project, folder)), `Tokens are estimates. ${left}`]
  }
}

const same: WithUser = (inventory) => inventory

function holdsSkills({listing}: Project, folder: string): boolean {
  return listing.has(folder) && listing.children(folder).some((path) => listing.has(`${path}SKILL.md`))
}

/** A skill, a plugin, or a folder of skills that no host scans. */
function isInstallable(project: Project, folder: string): boolean {
  if (project.listing.has(`${folder}SKILL.md`)) return true
  const plugin = pluginAt(project, folder)
  if (folder !== '')
    return plugin !== undefined || holdsSkills(project, folder) || holdsSkills(project, `${folder}skills/`)
  return plugin !== undefined && !isOnlyMarketplace(project, plugin)
}

function hintsOn(project: Project, folder: string): string[] {
  const plugins = project.listing.has(`${folder}plugins/`)
    ? project.listing.children(`${folder}plugins/`).filter((path) => isFolder(path) && pluginAt(project, path))
    : []
  const loose = `${folder}skills/`
  const isLoose =
    holdsSkills(project, loose) &&
    !project.listing.walk(loose).some((path) => placeOfFile(project, path)?.scanners.length)
  const hints = [
    plugins.length > 0 &&
      `A plugin loads only once it is installed, and this folder has ${plugins.length}. Try: skillfence context ${plugins[0]}`,
    isLoose && `No host looks in ${loose} by itself. To see those skills as installed, try: skillfence context ${loose}`
  ]
  return hints.filter((hint) => hint !== false)
}

/** The root may be a plugin and a project at once. Any other such folder is shown by itself. */
function seenFrom(project: Project, host: Host, folder: string): Inventory {
  if (!isInstallable(project, folder)) return inventoryOf(project, host, {folder})
  const installed = inventoryOf(project, host, {folder, isInstalled: true})
  if (folder !== '') return installed
  const started = inventoryOf(project, host, {folder})
  const known = new Set(started.items.map(({path}) => project.realPath(path)))
  const more = installed.items.filter(({path}) => !known.has(project.realPath(path)))
  return afterFatal(inventoryWith(host, started.files, [...started.items, ...more], started.fatal))
}

function hostContext(project: Project, inventory: Inventory, sent: LoadedFile[]): Omit<HostContext, 'shown' | 'inUse'> {
  const {host, files, skills, agents, items} = inventory
  const inListing = new Set(agents.map(({path}) => path))
  const inToml = items
    .filter(({type, path}) => type === 'agent' && !inListing.has(path))
    .map((item): ListingRow => ({...item, type: 'agent', entry: '', markup: 0, body: item.gist ?? ''}))
  return {
    name: host.name,
    basis: host.instructions?.basis ?? 'unconfirmed',
    ...costWith(project, inventory, sent),
    files: files.map((file): ContextFile => {
      const {path, when, via, hop, globs, cutFrom, why, times, cause, differs} = file
      const onRequest = cause === 'request' || undefined
      const cost = costOfFile(project, file)
      return {path, when, via, depth: hop, globs, cutFrom, why, onRequest, times, note: differs?.note, ...cost}
    }),
    skills: skills.map((entry) => toContextEntry(project, entry)),
    agents: [...agents, ...inToml].map((entry) => toContextEntry(project, entry)),
    sections: largestSections(project, sent),
    repeats: repeatsIn(project, sent),
    stoppedBy: inventory.fatal?.path,
    unasked: items.filter(isActive).flatMap(({type, path, name, powers}) =>
      powers
        .filter(({does}) => does === 'runs' || does === 'connects')
        .map((power) => ({
          type: ['hook', 'server', 'setting'].includes(type) ? type : 'command',
          path,
          name,
          runs: textOf(power)
        }))
    ),
    notes: notesOf(inventory)
  }
}

function toContextEntry(project: Project, entry: ListingRow): ContextEntry {
  const {path, name, type, state, why, isMeant, isOverBudget, body} = entry
  const cost = {...costOfEntry(project, entry), tokensWhenUsed: costOf(project, body).tokens}
  return {path, name, type, state, why, meant: isMeant || undefined, overBudget: isOverBudget, ...cost}
}

function notesOf({host: {name, skill}, skills, fatal}: Inventory): string[] {
  if (fatal) return [`${name} does not start at all, because of ${fatal.path}: ${fatal.why}.`]
  const {note, omitsDescriptions} = skill?.listing ?? {}
  return note && skills.some(({isOverBudget}) => isOverBudget || omitsDescriptions) ? [`${name}: ${note}.`] : []
}
