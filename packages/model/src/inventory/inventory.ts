// For a tree and a host: every item that the host takes, with its status and the reason. Statuses come from the same
// objections as the rules' findings.

import {chainTo, type Project, parentOf, unique, walkOf} from '@skillfence/core'
import {configRootOf, type Host, isMarketplaceManifest, type LoadedFile} from '@skillfence/hosts'
import {configReadersOf, partsOf} from '../discover/configs.js'
import {placeOfFile} from '../discover/place.js'
import {foldersBelow, loadInstructions} from '../instructions/load.js'
import {
  filesIfInstalled,
  filesUnder,
  foundFrom,
  type ListingRow,
  listingOf,
  listingsFrom,
  listingsIfInstalled,
  nestedSkills
} from '../listings/listing.js'
import {manifestsOf, pluginAt} from '../manifests/plugins.js'
import {afterFatal, type ConfigInForce, resolve} from '../resolve.js'
import {codeItems} from './code-items.js'
import {itemsOfConfig, itemsOfListed} from './file-items.js'
import {type Inventory, type Item, tidy} from './item.js'

export interface Viewpoint {
  /** Where the host is started. */
  folder: string
  /** Whether the folder is a skill or a plugin, to be seen as if it were installed. */
  isInstalled?: boolean
  /** Whether to leave out the instructions and skills that load only later, which spares a walk. */
  startOnly?: boolean
}

export function inventoryOf(project: Project, host: Host, viewpoint: Viewpoint): Inventory {
  const {folder, isInstalled = false, startOnly = false} = viewpoint
  return project.index(['inventory', host.id, folder, `${isInstalled} ${startOnly}`], () => {
    const files = isInstalled ? [] : loadInstructions(project, host, {folder, seesIgnored: true, startOnly})
    const {skills, agents} = (isInstalled ? listingsIfInstalled : listingsFrom)(project, host, folder)
    const commands = host.command && !host.command.listing ? unlistedCommands(project, host, viewpoint) : []
    const nested = isInstalled || startOnly ? [] : nestedSkills(project, host, folder)
    const configs = configsOf(project, host, viewpoint)
    const items = [
      ...files.map(instructionItem),
      ...[...skills, ...nested, ...agents, ...commands].flatMap((entry) => itemsOfListed(project, host, entry)),
      ...configs.flatMap((config) => config.items),
      ...codeItems(project, host, folder, isInstalled)
    ]
    const inventory = resolve({host, folder: isInstalled ? '' : folder, files, items, layers: configs})
    return isInstalled ? inventory : afterFatal(inventory)
  })
}

function instructionItem({path, when, why, text, cutFrom, globs, cause}: LoadedFile): Item {
  return {
    type: 'instructions',
    name: path,
    path,
    state: when === 'never' ? 'dropped' : cutFrom ? 'cut' : 'whole',
    why,
    isMeant: cause === 'copy',
    meaning: `${when} ${globs?.toSorted() ?? ''}\n${tidy(text)}`,
    value: {loading: when},
    powers: []
  }
}

/** Commands that a host offers the user, and does not list to its model. */
function unlistedCommands(project: Project, host: Host, {folder, isInstalled, startOnly}: Viewpoint): ListingRow[] {
  const {nested = []} = host.command ?? {}
  const below = nested.length > 0 && !startOnly ? foldersBelow(project, folder) : []
  const paths = isInstalled
    ? filesIfInstalled(project, host, 'command', folder)
    : [
        ...foundFrom(project, host, 'command', folder),
        ...below.flatMap((base) => nested.flatMap((own) => filesUnder(project, base + own, 'command')))
      ]
  return listingOf(
    project,
    host,
    paths.map((path) => ({path, type: 'command'})),
    (path, type) => ({readers: [], scanners: [], ...placeOfFile(project, path), type})
  )
}

function configsOf(
  project: Project,
  host: Host,
  {folder, isInstalled}: Viewpoint
): (ConfigInForce & {items: Item[]})[] {
  const plugin = isInstalled ? pluginAt(project, folder) : undefined
  // A host that installs another's plugin reads the files that the plugin's own host would.
  const owner = plugin?.installers.includes(host) ? (plugin.owners.includes(host) ? host : plugin.owners[0]) : undefined
  const manifests = plugin && owner ? manifestsOf(project, plugin, owner).map(({path}) => path) : []
  const ofPlugin = plugin && owner ? [...manifests, ...partsOf(project, plugin, owner).map(({path}) => path)] : []
  const bases = isInstalled ? [] : chainTo(folder)
  const ownPaths = (host.configs ?? []).filter(({manifest, belongsIn}) => !manifest && !belongsIn).map(({path}) => path)
  const {borrows = [], borrowedEvents, pathsFrom} = host.hooks ?? {}
  const borrowed = bases.flatMap((base) => borrows.map((path) => base + path))
  const usual = [...ownPaths, ...borrows]
  const patterns = [
    ...bases.flatMap((base) => (pathsFrom?.(project, base, usual) ?? usual).map((path) => base + path)),
    ...ofPlugin
  ]
  const isRun = ({type, name}: Item): boolean => type === 'hook' && (borrowedEvents?.includes(name) ?? true)
  return unique(patterns.flatMap((pattern) => pathsAt(project, pattern))).flatMap((path) => {
    const readers = configReadersOf(project, path)
    const reader =
      readers.find((one) => one.host === host) ?? (plugin || borrowed.includes(path) ? readers[0] : undefined)
    if (!reader) return []
    const {items, status} = itemsOfConfig(project, reader, path)
    const isManifest = reader.host === host && manifests.includes(path) && !isMarketplaceManifest(path)
    const root = reader.host === host && !plugin ? configRootOf(project.file(path)) : undefined
    return {path, status, root, isManifest, items: borrowed.includes(path) ? items.filter(isRun) : items}
  })
}

function pathsAt(project: Project, pattern: string): string[] {
  if (!pattern.includes('*')) return project.tree.typeOf(pattern) ? [pattern] : []
  const folder = parentOf(pattern.replace(/\*.*/, '*'))
  return walkOf(project, folder).filter((path) => path.endsWith(pattern.split('*').at(-1) ?? ''))
}
