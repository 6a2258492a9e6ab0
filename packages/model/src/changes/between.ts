// What a change does to the hosts: the inventories of two trees, compared by meaning.

import {compareCodePoints, groupBy, nameOf, type Project, unique} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {isUsed} from '../discover/in-use.js'
import {folderServedBy} from '../discover/owners.js'
import {itemTypes} from '../inventory/item.js'
import {hostsOf} from '../verdict.js'
import type {Change, Difference, HostChange, Trees} from './change.js'
import {changesFor} from './for-host.js'
import {sidesOf} from './sides.js'
import {unknownFiles} from './unknown-files.js'

export interface Comparison extends Pick<Trees, 'changed' | 'renamedTo'> {
  /** The hosts to ask. Left out, it is all that there are, since a change can bring a new one into use. */
  hosts?: readonly Host[] | undefined
  /** The hosts that the team uses. Left out, the trees say. */
  used?: readonly Host[]
  /** A project inside the tree. Only what lies in it, or reaches it from above, is compared. */
  folder?: string
}

/** The widest grants come first, then those that are not understood, then all else. */
export function changesBetween(before: Project, after: Project, comparison: Comparison): Change[] {
  const {hosts, used, folder = '', ...rest} = comparison
  const trees = {before, after, ...rest}
  const inUse = (host: Host): boolean => used?.includes(host) ?? (isUsed(before, host) || isUsed(after, host))
  const views = sidesOf(trees, hosts ?? hostsOf(after))
    .flatMap((sides) => changesFor(trees, sides))
    .filter(({host, path}) => inUse(host) || !needsUse(host, path))
  const changes = [...groupBy(views, ({key}) => key).values()].map((same) => merged(same, inUse))
  return [...changes, ...unknownFiles(trees, new Set(views.flatMap(({code}) => code)), hosts)]
    .filter(({path}) => path.startsWith(folder) || folder.startsWith(folderServedBy(after, path)))
    .sort(
      (left, right) =>
        widthOf(right) - widthOf(left) ||
        itemTypes.indexOf(left.type) - itemTypes.indexOf(right.type) ||
        compareCodePoints(left.path, right.path)
    )
}

/** Whether a file is another host's, so that a team that does not use this one has no reason to hear of it. */
function needsUse({configs = []}: Host, path: string): boolean {
  return configs.some((facts) => facts.needsUse && facts.path === nameOf(path))
}

/** A host that is not in use is named only where it is granted something that the others are not. */
function merged(views: HostChange[], inUse: (host: Host) => boolean): Change {
  const used = views.filter(({host}) => inUse(host))
  const extra = used.some(isCertainGrant) ? [] : views.filter(isGrant)
  const counted = used.length > 0 ? unique([...used, ...extra]) : views
  const {type, name, path, change, description} = (counted.find(isGrant) ?? counted[0]) as HostChange
  return {
    type,
    name,
    path,
    change: counted.every((view) => view.change === change) ? change : 'changed',
    grants: counted.some(isGrant),
    unknown: counted.some(isGrant) && !counted.some(isCertainGrant),
    hosts: unique(counted.map(({host}) => host)),
    description,
    differences: counted.flatMap(({differences}) => differences).sort((left, right) => reachOf(right) - reachOf(left))
  }
}

const isGrant = ({differences}: HostChange): boolean => differences.some(({grants}) => grants)
const isCertainGrant = ({differences}: HostChange): boolean => differences.some((one) => one.grants && !one.unknown)
const widthOf = ({differences: [widest]}: Change): number => (widest ? reachOf(widest) : 0)

/** From prompts that are turned off, through any command, code and single approvals, down to what grants nothing. */
function reachOf(difference: Difference): number {
  if (!difference.grants || difference.unknown) return Number(difference.grants)
  if (difference.kind === 'decision' && difference.change?.allowsAnyCommand) return 4
  const {risk, does} = (difference.kind === 'power' && difference.now) || {}
  if (risk) return risk === 'unguarded' ? 5 : 4
  return does === 'runs' || difference.kind === 'code' ? 3 : 2
}
