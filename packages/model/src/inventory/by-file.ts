import {type Document, groupBy, groupsOf, isMarkdown, type Project, parentOf, unique} from '@skillfence/core'
import {configRootOf, type Host, isPluginManifest} from '@skillfence/hosts'
import {codeReadersOf} from '../discover/code.js'
import {type ConfigReader, configReadersOf} from '../discover/configs.js'
import {folderServedBy} from '../discover/owners.js'
import {factsFor, listedPlaceOf, placeOfFile} from '../discover/place.js'
import {leniently} from '../listings/lenient.js'
import {listedNameOf} from '../listings/listing.js'
import {statusOf} from '../listings/status.js'
import {pluginOf} from '../manifests/plugins.js'
import {defaultsOf, permissionsOf} from '../permissions/decide.js'
import {standingsOf} from '../permissions/standing.js'
import {hostsOf, type Reader} from '../verdict.js'
import {itemsOfCode} from './code-items.js'
import {itemsOfConfig, itemsOfListed} from './file-items.js'
import {inventoryOf, type Viewpoint} from './inventory.js'
import {type Item, type Power, powersOf} from './item.js'
import {mayRunUnder} from './settings.js'

/** The items of one file for each host that reads it, whether or not a host that starts in the root would find it. */
export function itemsByHost(project: Project, path: string): Map<Host, Item[]> {
  const place = listedPlaceOf(project, path)
  const items = new Map<Host, Item[]>()
  if (place) {
    const [file, {type}] = [project.file(path), place]
    for (const {host} of place.readers) {
      const name = listedNameOf(file, host[type], place)
      items.set(host, itemsOfListed(project, host, {path, type, name, ...statusOf(project, file, host, place)}))
    }
    return items
  }
  for (const reader of configReadersOf(project, path))
    items.set(reader.host, itemsOfConfig(project, reader, path).items)
  for (const {host, facts} of codeReadersOf(project, path)) items.set(host, itemsOfCode(project, host, facts, path))
  return items
}

export interface Granted extends Power {
  item: Item
  hosts: Host[]
}

/** All that a file lets happen, once each, with the hosts that would let it. */
export function powersIn(project: Project, path: string): Granted[] {
  return project.index(['powers', path], () => {
    const all = [...itemsByHost(project, path)].flatMap(([host, items]) => inForce(project, host, path, items))
    return groupsOf(all, ({at, text, does}) => `${at.start} ${does} ${text}`).map((same) => {
      const {host: _, ...power} = same[0]
      return {...power, hosts: unique(same.map(({host}) => host))}
    })
  })
}

/** The hosts that drop one of those once all other files have had their say, and whether any host still takes it. */
export function lossesOf(project: Project, power: Granted): {losses: {host: Host; why: string}[]; isTaken: boolean} {
  const {path} = power.item
  const plugin = pluginOf(project, path)
  const folder = folderServedBy(project, path)
  // A skill or an agent outside every host's folder is found from no start.
  const isLoose = isMarkdown(path) && folder === parentOf(path)
  const ofFile = project.index(['items by host', path], () => itemsByHost(project, path))
  const keyOf = (file: string, {at, text}: Power): string => `${file} ${at.start} ${text}`
  const among = (key: string[], items: () => Item[]): Item | undefined =>
    project
      .index(key, () => new Map(items().flatMap((item) => item.powers.map((one) => [keyOf(item.path, one), item]))))
      .get(keyOf(path, power))
  const seenFrom = (host: Host, viewpoint: Viewpoint): Item | undefined =>
    among(['by power', host.id, JSON.stringify(viewpoint)], () => inventoryOf(project, host, viewpoint).items)
  const found = hostsOf(project).flatMap((host) => {
    const isAsked = power.hosts.includes(host) || (project.hosts.named?.includes(host.id) ?? true)
    const item =
      isAsked &&
      ((plugin?.installers.includes(host) && seenFrom(host, {folder: plugin.root, isInstalled: true})) ||
        (!isLoose && seenFrom(host, {folder, startOnly: true})) ||
        among(['by power', host.id, path], () => ofFile.get(host) ?? []))
    // Which of two files of one name a host takes can go by the order on disk.
    return item ? {host, why: item.why ?? '', isTaken: Boolean(item.twin) || powersOf(item).length > 0} : []
  })
  return {
    losses: found.filter(({host, isTaken}) => !isTaken && power.hosts.includes(host)),
    isTaken: found.some(({isTaken}) => isTaken)
  }
}

/** The commands among those. Most Markdown and most manifests can run none, and are spared a reading for each host. */
export function commandsRunBy(project: Project, path: string): Granted[] {
  const place = placeOfFile(project, path)
  const file = project.file(path)
  const mayRun = ({host}: Reader): boolean => {
    const facts = factsFor(host, place)
    const keys = [facts?.hasHooks && 'hooks', facts?.serversAt]
    return (
      keys.some((key) => key && leniently(file).field(key)) ||
      Boolean(facts?.grants?.some(({does}) => does === 'runs')) ||
      (facts?.executes !== undefined && file.text.includes('!') && file.text.search(facts.executes) !== -1)
    )
  }
  const isInert = place ? !place.readers.some(mayRun) : isPlainManifest(project, file)
  return isInert ? [] : powersIn(project, path).filter(({does}) => does === 'runs')
}

/** A plugin's manifest that has no key under which any of its readers would find a command. */
function isPlainManifest(project: Project, file: Document): boolean {
  const keys = isPluginManifest(file.path) ? configRootOf(file)?.children.map(({key}) => key) : undefined
  const mayRun = ({facts: {hooksAt, serversAt, grants = []}}: ConfigReader, key: string): boolean =>
    key === hooksAt || key === serversAt || mayRunUnder(grants, key)
  return (
    keys !== undefined && !configReadersOf(project, file.path).some((reader) => keys.some((key) => mayRun(reader, key)))
  )
}

/** A rule that allows counts only if the host then decides so, and the host says too whether that is any command. */
function inForce(project: Project, host: Host, path: string, items: Item[]): (Power & {item: Item; host: Host})[] {
  const powers = items.flatMap((item) => item.powers.map((power) => ({...power, item, host})))
  const [first] = items
  if (!host.permissions || !first || !powers.some(({does}) => does === 'allows')) return powers
  const type = (['skill', 'command', 'agent'] as const).find((one) => one === first.type)
  const scope = type && {type, name: first.name, file: leniently(project.file(path))}
  const isInstalled = type && (pluginOf(project, path) || !placeOfFile(project, path)?.scanners.includes(host))
  const launch = {folder: folderServedBy(project, path), scope}
  const permissions = (isInstalled ? defaultsOf : permissionsOf)(project, host, launch)
  const own = permissions.rules.filter(({file, decision}) => file.path === path && decision === 'allow')
  const standings = standingsOf(permissions, own)
  const [byText, byEnd] = [groupBy(standings, ({rule}) => rule.text), groupBy(standings, ({rule}) => rule.at.end)]
  return powers.flatMap((power) => {
    const [standing] = (power.does === 'allows' && (byText.get(power.text) ?? byEnd.get(power.at.end))) || []
    if (!standing || power.risk === 'unguarded') return power
    // A second shell, such as PowerShell, is a tool whose commands the model does not decide.
    if (standing.state === 'live' && standing.rule.covers.every(({action}) => action === 'use')) return power
    return standing.state === 'live' ? {...power, risk: standing.allowsAnyCommand ? 'any command' : undefined} : []
  })
}
