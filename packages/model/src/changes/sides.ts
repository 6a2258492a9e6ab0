// What each host takes before and after, from each place that a change can reach.

import type {Project} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {placeOfFile} from '../discover/place.js'
import {itemsByHost} from '../inventory/by-file.js'
import {inventoryOf, type Viewpoint} from '../inventory/inventory.js'
import {acts, type Item} from '../inventory/item.js'
import {pluginAt} from '../manifests/plugins.js'
import type {Trees} from './change.js'
import {viewpointsOf} from './viewpoints.js'

/** A side is left out where the whole plugin or folder is not there. */
export interface Sides {
  host: Host
  /** Where the host is started. Left out for what is yet to be installed. */
  folder?: string | undefined
  before: Item[] | undefined
  after: Item[] | undefined
}

export function sidesOf(trees: Trees, hosts: readonly Host[]): Sides[] {
  const both = (host: Host, itemsIn: (project: Project) => Item[] | undefined): Sides => ({
    host,
    before: itemsIn(trees.before),
    after: itemsIn(trees.after)
  })
  const found = viewpointsOf(trees).flatMap((viewpoint) =>
    hosts.map((host) => ({
      ...both(host, (project) => itemsFrom(project, host, viewpoint)),
      folder: viewpoint.isInstalled ? undefined : viewpoint.folder
    }))
  )
  const seen = new Set(
    found.flatMap(({before = [], after = []}) => [
      ...before.map(({path}) => trees.before.realPath(path)),
      ...after.map(({path}) => trees.after.realPath(path))
    ])
  )
  // An agent or a hooks file that lies in no host's place is there to be installed, so it counts all the same.
  const loose = trees.changed.filter((path) => !seen.has(path))
  const looseItems = (project: Project, host: Host): Item[] =>
    loose
      .filter((path) => project.tree.typeOf(path) === 'file' && !placeOfFile(project, path)?.isIdle)
      .flatMap((path) => itemsByHost(project, path).get(host) ?? [])
  return [...found, ...hosts.map((host) => both(host, (project) => looseItems(project, host)))]
}

function itemsFrom(project: Project, host: Host, viewpoint: Viewpoint): Item[] | undefined {
  const {folder, isInstalled} = viewpoint
  const plugin = isInstalled ? pluginAt(project, folder) : undefined
  if (!project.tree.typeOf(folder) || (plugin && !plugin.installers.includes(host))) return undefined
  const {items, fatal} = inventoryOf(project, host, viewpoint)
  // Which of two files of one name wins can go by the order on disk. A mode that stops the host did not stop an earlier version.
  const mayStart = items.some(({path, powers}) => path === fatal?.path && powers.some(({level}) => level))
  const mayBeTaken = ({twin, isOff, powers}: Item): boolean => (twin ? powers.some(acts) : mayStart && !isOff)
  // What lies above a nested folder is seen from the root, and so are all instructions.
  const isSeen = ({type, path, state}: Item): boolean =>
    type === 'instructions' ? folder === '' && state !== 'dropped' : path.startsWith(folder)
  return items
    .filter(isSeen)
    .flatMap((item) => (mayBeTaken(item) ? {...item, state: 'whole' as const, why: undefined} : item.twin ? [] : item))
}
