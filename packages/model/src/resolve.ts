// What one item does to another: a start in a subfolder, a switch, a refused manifest, a user's item of the same name,
// and a file that stops the host. Nothing else in the model lets one item change another's status.

import {ancestorsOf, childOf, type Field, groupBy, isFolder, isRecord, toList} from '@skillfence/core'
import type {Host, LoadedFile, SwitchFacts} from '@skillfence/hosts'
import {type Inventory, type Item, type ItemType, isActive, isListed} from './inventory/item.js'
import {withinBudget} from './listings/listing.js'
import type {Status} from './listings/status.js'

/** A config as one host reads it. */
export interface ConfigInForce {
  path: string
  root: Field | undefined
  status: Status
  /** Whether it is the manifest of the plugin that is looked at. */
  isManifest: boolean
}

export interface Unresolved {
  host: Host
  /** Where the host is started. */
  folder: string
  files: LoadedFile[]
  items: Item[]
  /** Of two that set one flag, the later wins. */
  layers: ConfigInForce[]
}

type Loss = Omit<Status, 'state'>

function lost(item: Item, loss: Loss): Item {
  const unlisted = isListed(item) && {entry: '', markup: 0}
  return {...item, ...unlisted, state: 'dropped', isMeant: false, isFatal: false, ...loss}
}

export function resolve({host, folder, files, items, layers}: Unresolved): Inventory {
  const unread = (path: string): Loss | undefined => unreadFrom(host, folder, path)
  const read = layers.filter(({path}) => !unread(path))
  const refused = read.find(({isManifest, status}) => isManifest && status.state === 'dropped')
  const refusal = refused && {
    why: `${host.name} refuses ${refused.path}: ${refused.status.why}`,
    advice: refused.status.advice
  }
  const inForce = read.filter(({status}) => status.state !== 'dropped')
  const switches = (host.switches ?? []).flatMap((facts) => switchIn(inForce, facts) ?? [])
  const switchedOff = (item: Item): Loss | undefined => switches.map((turnsOff) => turnsOff(item)).find(Boolean)
  const resolved = items.map((item) => {
    const loss = unread(item.path) ?? (isActive(item) ? (refusal ?? switchedOff(item)) : undefined)
    return loss ? lost(item, loss) : item
  })
  const cause = [...read.map(({path, status}) => ({path, ...status})), ...resolved].find(({isFatal}) => isFatal)
  return inventoryWith(
    host,
    files,
    resolved,
    cause && {path: cause.path, why: cause.why ?? '', advice: cause.advice ?? ''}
  )
}

function unreadFrom({onlyWhereStarted = []}: Host, folder: string, path: string): Loss | undefined {
  const base = ancestorsOf(folder).find((above) =>
    onlyWhereStarted.some((own) => (isFolder(own) ? path.startsWith(above + own) : path === above + own))
  )
  if (base === undefined) return undefined
  const why = `it is read only when the host is started in ${base || 'the root'}`
  return {why, advice: `start the host there, or put a copy in ${folder}`, isMeant: true, isOff: true}
}

/** Gives the test for what a switch turns off, where some config sets it. */
function switchIn(layers: ConfigInForce[], facts: SwitchFacts): ((item: Item) => Loss | undefined) | undefined {
  const {at, type, offWhen, along = []} = facts
  const set = layers.flatMap(({path, root}) => {
    const field = at.split('.').reduce(childOf, root)
    return field ? {path, value: field.value} : []
  })
  const last = set.at(-1)
  if (!last || (typeof offWhen === 'boolean' && last.value !== offWhen)) return undefined
  const pathByName = new Map(set.flatMap(({path, value}) => toList(value).map((name) => [name, path])))
  // An empty list of the only ones to keep is taken for no list, which is the reading that hides nothing.
  if (offWhen === 'unlisted' && pathByName.size === 0) return undefined
  return (item) => {
    if (item.type !== type && !(item.type === 'setting' && along.includes(item.name))) return undefined
    const listedIn = pathByName.get(item.type === 'hook' ? nameOfHook(item) : item.name)
    if (offWhen === (listedIn ? 'unlisted' : 'listed')) return undefined
    return {why: `${at} in ${listedIn ?? last.path} switches it off`, isMeant: true, isOff: true}
  }
}

/** A hook with no name of its own goes by its command. */
const nameOfHook = ({value, powers}: Item): unknown => (isRecord(value) && value.name) || powers[0]?.text

/** An inventory whose listings are taken from its items. */
export function inventoryWith(host: Host, files: LoadedFile[], items: Item[], fatal: Inventory['fatal']): Inventory {
  const entries = items.filter(isListed)
  const skills = entries.filter(({type}) => type === 'skill' || (type === 'command' && host.command?.listing))
  return {host, files, items, fatal, skills, agents: entries.filter(({type}) => type === 'agent')}
}

/** A host that does not start takes nothing. */
export function afterFatal(inventory: Inventory): Inventory {
  const {host, files, items, fatal} = inventory
  if (!fatal) return inventory
  const why = `${host.name} does not start, because of ${fatal.path}`
  return inventoryWith(
    host,
    files.map((file) => ({...file, when: 'never', text: '', why})),
    items.map((item) => lost(item, {why: `${why}: ${fatal.why}`, advice: fatal.advice})),
    fatal
  )
}

/** What a host takes from a user's own files and from a project together. */
export function layered(ofUser: Inventory, ofProject: Inventory): Inventory {
  const {host} = ofProject
  const userWins = (type: ItemType): boolean => host.home?.wins?.some((one) => one === type) ?? false
  const projectWins = (type: ItemType): boolean =>
    !userWins(type) && (type === 'server' || ((type === 'skill' || type === 'agent') && host[type]?.twin !== undefined))
  const items = [
    ...hiddenBy(ofUser.items, ofProject.items, ({type}) => projectWins(type)),
    ...hiddenBy(ofProject.items, ofUser.items, ({type}) => userWins(type))
  ]
  const {skills} = inventoryWith(host, [], items, undefined)
  const budgeted = new Map<Item, Item>(
    withinBudget(skills, host.skill?.listing).map((one, index) => [skills[index] ?? one, one])
  )
  const kept = items.map((item) => budgeted.get(item) ?? item)
  return afterFatal(inventoryWith(host, [...ofUser.files, ...ofProject.files], kept, ofUser.fatal))
}

/** Drops each item that `loses` to a rival of the same type and name. */
export function hiddenBy(items: Item[], rivals: Item[], loses: (item: Item) => boolean): Item[] {
  const byName = groupBy(
    rivals.filter(({state}) => state !== 'dropped'),
    ({type, name}) => `${type} ${name}`
  )
  return items.map((item) => {
    const [twin] = (loses(item) && byName.get(`${item.type} ${item.name}`)) || []
    return twin
      ? lost(item, {twin: twin.path, why: `${twin.path} has the same name, and wins`, advice: 'rename or remove one'})
      : item
  })
}
