// The items of one file, for one host, wherever that file lies.

import {
  canonical,
  childOf,
  type Document,
  type Field,
  groupBy,
  isRecord,
  oneLine,
  type Project,
  parentOf,
  rootField,
  spanOf,
  textOfField,
  unique
} from '@skillfence/core'
import {
  configRootOf,
  descriptive,
  documented,
  type GrantFacts,
  type Host,
  type Objection,
  remarks
} from '@skillfence/hosts'
import type {Caller} from '../commands/called.js'
import {missingScripts} from '../commands/missing.js'
import {type ConfigReader, configReadersOf} from '../discover/configs.js'
import {folderServedBy} from '../discover/owners.js'
import {placeOfFile} from '../discover/place.js'
import {objectionsToHooks} from '../hooks/events.js'
import {hookSetsOf} from '../hooks/sets.js'
import {leniently} from '../listings/lenient.js'
import {type ListingRow, listedNameOf} from '../listings/listing.js'
import {type Status, statusUnder} from '../listings/status.js'
import {objectionsToManifest} from '../manifests/objections.js'
import {pluginOf} from '../manifests/plugins.js'
import {objectionsToServers} from '../servers/objections.js'
import {looksLikeServer, serverSetsOf} from '../servers/sets.js'
import {objectionsToConfig} from '../settings/objections.js'
import {hostsOf, type Reader} from '../verdict.js'
import {type Item, type Power, tidy} from './item.js'
import {hookItems, runOf, serverItems} from './part-items.js'
import {type Setting, settingsIn, withOthers} from './settings.js'

/** A comment in strict JSON loses the whole file, while a server with no command loses only itself. */
function costsFile({outcome: {effect}}: Objection): boolean {
  return ['fatal', 'voided', 'refused'].includes(effect)
}

export interface ConfigItems {
  items: Item[]
  /** What becomes of the file as a whole. */
  status: Status
  /** The objections to settings whose script is not there. */
  missing: Objection[]
}

/** The hooks, servers and settings of a config. With `holds`, the file is an agent or a command too. */
export function itemsOfConfig(project: Project, reader: ConfigReader, path: string): ConfigItems {
  return project.index(['config items', reader.host.id, path], () => {
    const {facts, host} = reader
    const file = project.file(path)
    const root = configRootOf(file) ?? rootField(file)
    const ofTypes = objectionsToConfig(project, file, reader)
    const ofManifest = objectionsToManifest(project, file, reader, ofTypes)
    const parts = partsIn(project, file, host, ofManifest)
    const ofFile = [...ofTypes, ...ofManifest, ...objectionsToBom(file, reader)]
    const status: Status = file.obstacle
      ? {state: 'dropped', why: `it ${file.obstacle.problem}`, advice: file.obstacle.advice}
      : statusUnder([
          ...ofFile.filter((objection) => facts.holds || costsFile(objection)),
          ...parts.objections.filter(costsFile)
        ])
    const settings = root ? settingsOfConfig(project, reader, root, path) : []
    const missing = (facts.manifest || facts.holds ? [] : settings)
      .flatMap(({powers}) => powers.filter(({does}) => does === 'runs'))
      .flatMap(({text, at}): Objection[] =>
        missingScripts(project, text, reader).map((one) => ({...one, at, outcome: documented('unrun')}))
      )
    const byStart = groupBy([...ofFile, ...missing], ({at}) => typeof at === 'object' && spanOf(at).start)
    const own = facts.holds
      ? [heldItem(project, file, reader, settings)]
      : settings.map(({name, value, isRule, powers}): Item => {
          const status = statusUnder(powers.flatMap(({at}) => byStart.get(at.start) ?? []))
          return {
            type: isRule ? 'permission' : 'setting',
            name,
            path,
            meaning: canonical(value),
            value,
            powers,
            ...status
          }
        })
    const items = [...own, ...parts.items].map((item) => (status.state === 'dropped' ? {...item, ...status} : item))
    return {status, items, missing}
  })
}

function settingsOfConfig(project: Project, {facts, base}: ConfigReader, root: Field, path: string): Setting[] {
  const parts = [facts.hooksAt, facts.serversAt].flatMap((key) => (key && childOf(root, key)) || [])
  const isBare = facts.allowsBareServers && parts.length === 0 && root.children.some(looksLikeServer)
  if (isBare || facts.belongsIn || facts.hooksIn) return []
  const readers = configReadersOf(project, path).map((reader) => reader.facts.grants)
  const grants = [...withOthers(facts.grants, readers), ...(facts.manifest || facts.holds ? descriptive : remarks)]
  // In a manifest, the key of hooks or servers may name files instead.
  const apart = parts.filter(({value}) => isRecord(value) || !facts.manifest)
  const body = childOf(root, facts.holds?.bodyKey)
  return settingsIn(project, root, grants, {base, beside: parentOf(path)}, [...apart, body])
}

export function objectionsToBom({bom}: Document, {facts}: ConfigReader): Objection[] {
  const problem = 'it starts with a byte order mark'
  return bom && facts.bom
    ? [{id: 'bom', problem, advice: 'save it as UTF-8 without a BOM', about: 'bom', outcome: facts.bom}]
    : []
}

function heldItem(project: Project, file: Document, reader: ConfigReader, settings: Setting[]): Item {
  const {facts, host, base} = reader
  const {type = 'agent', bodyKey = ''} = facts.holds ?? {}
  const body = file.field(bodyKey)
  const description = textOfField(file.field('description'))
  return {
    type,
    name: listedNameOf(file),
    path: file.path,
    state: 'whole',
    description,
    meaning: canonical(rootField(file)?.value),
    value: rootField(file)?.value,
    gist: gistOf(description, textOfField(body) ?? ''),
    powers: [
      ...settings.flatMap(({powers}) => powers),
      ...executedIn(project, file, host.executesInToml, body?.at.start ?? 0, {base}, textOfField(body))
    ]
  }
}

function gistOf(description: string | undefined, body: string): string {
  return `${oneLine(description ?? '')}\n${tidy(body)}`
}

/** A skill, agent or command in Markdown, followed by the hooks and servers of its frontmatter. */
export function itemsOfListed(
  project: Project,
  host: Host,
  listed: Pick<ListingRow, 'path' | 'type' | 'name'> & Status
): Item[] {
  const {path, type} = listed
  const file = leniently(project.file(path))
  const facts = host[type]
  const {state, why, advice, isFatal = false, isMeant = false, twin} = listed
  const status: Status = {state, why, advice, isFatal, isMeant, ...(twin && {twin})}
  const root = rootField(file)
  const caller = {base: pluginOf(project, path)?.root ?? folderServedBy(project, path), beside: parentOf(path)}
  const description = textOfField(file.field('description'))
  const gist = project.index(['gist', path], () => gistOf(description, file.text.slice(file.bodyStart)))
  const {readers = [], scanners = []} = placeOfFile(project, path) ?? {}
  const grantsOf = (other: Host): GrantFacts[] | undefined => other[type]?.grants
  const others = unique([...scanners, ...readers.map((reader) => reader.host)])
  const grants = [...withOthers(facts?.grants, others.map(grantsOf), hostsOf(project).map(grantsOf)), ...descriptive]
  const apart = [host, ...others]
    .flatMap(({[type]: other}) => [other?.hasHooks && 'hooks', other?.serversAt])
    .map((key) => (key ? childOf(root, key) : undefined))
  const powers = [
    ...(root ? settingsIn(project, root, grants, caller, apart) : []).flatMap((setting) => setting.powers),
    ...executedIn(project, file, facts?.executes, file.bodyStart, caller)
  ]
  const parts = partsIn(project, file, host).items.map((item) =>
    state === 'dropped' && !isMeant ? {...item, ...status} : item
  )
  const meaning = `${root ? canonical(root.value) : tidy(file.text.slice(0, file.bodyStart))}\n${gist}`
  return [{...listed, ...status, description, gist, value: root?.value, meaning, powers}, ...parts]
}

/** `body` is the text as the host gets it, which in TOML may be spelt with escapes. */
function executedIn(
  project: Project,
  file: Document,
  syntax: RegExp | undefined,
  from: number,
  caller: Caller,
  body = file.text.slice(from)
): Power[] {
  return (syntax && body.includes('!') ? [...body.matchAll(syntax)] : []).map((match): Power => {
    const text = (match.slice(1).find(Boolean) ?? '').trim()
    const offset = file.text.slice(from + match.index, from + match.index + match[0].length + 200).indexOf(match[0])
    const start = offset === -1 ? from : from + match.index + offset
    const at = {start, end: offset === -1 ? start : start + match[0].length}
    return {...runOf(project, text, caller), words: 'as it loads', at}
  })
}

/** The hooks and servers of a file, and all that their host holds against them. */
type Parts = {items: Item[]; objections: Objection[]}

function partsIn(project: Project, file: Document, host: Host, ofFile: Objection[] = []): Parts {
  const isOurs = ({reader}: {reader: Reader}): boolean => reader.host === host
  const hooks = hookSetsOf(project, file)
    .filter(isOurs)
    .map((set) => ({set, objections: objectionsToHooks(project, file, set)}))
  const servers = serverSetsOf(project, file)
    .filter(isOurs)
    .map((set) => ({set, objections: objectionsToServers(project, file, set)}))
  return {
    items: [
      ...hooks.flatMap(({set, objections}) => hookItems(project, file, set, [...objections, ...ofFile])),
      ...servers.flatMap(({set, objections}) => serverItems(project, file, set, [...objections, ...ofFile]))
    ],
    objections: [...hooks, ...servers].flatMap(({objections}) => objections)
  }
}
