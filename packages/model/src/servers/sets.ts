import {childOf, type Document, type Field, isRecord, itemsOf, type Project} from '@skillfence/core'
import {configRootOf, type ServerFacts, unconfirmed} from '@skillfence/hosts'
import {type ConfigReader, configReadersOf} from '../discover/configs.js'
import {folderServedBy} from '../discover/owners.js'
import {placeOfFile} from '../discover/place.js'
import type {Reader} from '../verdict.js'
import {variableForms} from './variables.js'

/** The MCP servers in one file, as one host reads them. */
export interface ServerSet {
  reader: Reader
  facts: ServerFacts
  /** The map that holds them, if the file has one. */
  holder: Field | undefined
  servers: Field[]
  /** Left out for the servers of an agent's frontmatter. */
  config?: ConfigReader
  base: string
}

export function serverSetsOf(project: Project, file: Document): ServerSet[] {
  return file.format === 'markdown' ? ofAgent(project, file) : ofConfig(project, file)
}

function ofConfig(project: Project, file: Document): ServerSet[] {
  return configReadersOf(project, file.path).flatMap((config) => {
    const {host, base} = config
    const {serversAt, allowsBareServers, manifest, servers: own} = config.facts
    const root = serversAt === undefined ? undefined : configRootOf(file)
    if (!root || !host.servers) return []
    const isBare = allowsBareServers && root.children.some(looksLikeServer)
    const holder = childOf(root, serversAt ?? '') ?? (isBare ? root : undefined)
    // In a manifest the key may hold paths instead.
    if (manifest && holder && !isRecord(holder.value)) return []
    const facts = {...host.servers, ...own}
    return {reader: config, facts, holder, servers: serversUnder(holder, facts), config, base}
  })
}

function ofAgent(project: Project, file: Document): ServerSet[] {
  const place = /mcp.?servers/i.test(file.text.slice(0, file.bodyStart)) ? placeOfFile(project, file.path) : undefined
  return (place?.type === 'agent' && !place.plugin ? place.readers : []).flatMap((reader) => {
    const {servers: facts, agent} = reader.host
    const field = agent?.serversAt && file.field(agent.serversAt)
    if (!facts || !field) return []
    // A list may also name servers that are defined elsewhere.
    const servers = itemsOf(field).flatMap((item) => (isRecord(item.value) ? item.children : []))
    const server = {...facts.server, outcome: unconfirmed('dropped')}
    const base = folderServedBy(project, file.path)
    return {reader, facts: {...facts, server, variables: variableForms}, holder: undefined, servers, base}
  })
}

export function isSwitchedOff(server: Field, {offWhen = {}}: ServerFacts): boolean {
  return Object.entries(offWhen).some(([key, off]) => childOf(server, key)?.value === off)
}

export function looksLikeServer(field: Field): boolean {
  return ['command', 'url'].some((key) => childOf(field, key))
}

/** Whether a key among the servers holds more of them, and is none itself. */
export function isNest(field: Field, {nested}: ServerFacts): boolean {
  return field.key === nested?.key && field.children.every(({value}) => isRecord(value))
}

function serversUnder(holder: Field | undefined, facts: ServerFacts): Field[] {
  return (isRecord(holder?.value) ? holder.children : []).flatMap((field) => {
    if (isNest(field, facts)) return field.children
    return field.key === '$schema' || (facts.nested?.beside.includes(field.key) && !childOf(field, 'type')) ? [] : field
  })
}
