import {
  childOf,
  type Document,
  type Field,
  isRecord,
  isSlip,
  nameOf,
  own,
  type Project,
  quote,
  renamedKey
} from '@skillfence/core'
import {
  configRootOf,
  documented,
  effects,
  type Objection,
  type Outcome,
  objectionsToShape,
  type ServerFacts
} from '@skillfence/hosts'
import {missingScripts} from '../commands/missing.js'
import type {ConfigReader} from '../discover/configs.js'
import {ofAll} from '../discover/globs.js'
import {costing} from '../hooks/events.js'
import {commandsOf} from '../hooks/sets.js'
import {objectionsToTimeout} from '../timeouts.js'
import {hostsOf} from '../verdict.js'
import {isNest, isSwitchedOff, looksLikeServer, type ServerSet} from './sets.js'
import {foreignVariables} from './variables.js'

/** All that a host holds against the servers of one file. */
export function objectionsToServers(project: Project, file: Document, set: ServerSet): Objection[] {
  const {holder, facts, config, servers} = set
  if (!holder && config) return objectionsToKey(project, file, config)
  const notMap = holder ? objectionsToShape(file, holder, {is: 'map'}, holder.key, facts.server.outcome) : []
  const nested = new Set(holder?.children.filter((field) => isNest(field, facts)).flatMap(({children}) => children))
  return [
    ...notMap,
    ...servers.flatMap((server) => costing(server, objectionsToServer(project, file, set, server, nested.has(server))))
  ]
}

function objectionsToKey(project: Project, file: Document, {facts, host}: ConfigReader): Objection[] {
  const {serversAt = '', path, manifest, shape} = facts
  const root = configRootOf(file)
  const others = ofAll(hostsOf(project), ({configs}) => configs?.flatMap((config) => config.serversAt ?? []))
  const outcome: Outcome = {effect: 'dropped', basis: host.servers?.basis ?? 'unconfirmed'}
  const foreign = root?.children.find(
    (field) =>
      !own(shape?.keys, field.key) &&
      (others.includes(field.key) || isSlip(field.key, serversAt)) &&
      field.children.some(looksLikeServer)
  )
  // A block that was copied from another host's file has that host's keys inside it too.
  const needsMore = foreign?.children.some((server) =>
    objectionsToShape(file, server, host.servers?.server ?? {}).some(({outcome}) => effects[outcome.effect].isGrave)
  )
  if (foreign)
    return [
      {
        at: foreign.keyAt,
        id: 'foreign-servers-key',
        problem: `the servers stand under ${quote(foreign.key)}`,
        advice: `write ${quote(serversAt)}${needsMore ? `, and give each server the keys that ${host.name} wants` : ''}`,
        about: `key ${foreign.key}`,
        ...(file.format !== 'toml' && !needsMore && renamedKey(file, foreign, serversAt, root)),
        outcome
      }
    ]
  const bare = nameOf(path).includes('mcp') && !manifest ? root?.children.find(looksLikeServer) : undefined
  if (!bare) return []
  const problem = `${quote(bare.key)} stands at the top`
  const advice = `put it under ${quote(serversAt)}`
  return [{at: bare.keyAt, id: 'bare-server', problem, advice, about: 'no key', outcome}]
}

function objectionsToServer(
  project: Project,
  file: Document,
  {facts, config}: ServerSet,
  server: Field,
  isNested: boolean
): Objection[] {
  const {adjusts, reservedNames, timeoutInMilliseconds} = facts
  const shape = isNested ? {...facts.server, outcome: {...documented('dropped'), mayBeNewer: true}} : facts.server
  const onlyAdjusts =
    adjusts &&
    !config?.inPlugin &&
    isRecord(server.value) &&
    server.children.every(({key}) => adjusts.keys.includes(key))
  const found = objectionsToShape(file, server, shape, server.key).map((objection) =>
    onlyAdjusts && objection.topic === 'required'
      ? {
          ...objection,
          id: 'adjusts-nothing',
          problem: `${quote(server.key)} only adjusts a server from some other config`,
          advice: 'define the whole server here, or move this to your own config',
          outcome: config?.facts.holds ? objection.outcome : adjusts.lacking
        }
      : objection
  )
  if (reservedNames?.includes(server.key))
    found.push({
      at: server.keyAt,
      id: 'reserved-name',
      problem: `the name ${quote(server.key)} is reserved`,
      advice: 'choose another',
      about: `reserved ${server.key}`,
      outcome: documented('dropped')
    })
  return [
    ...found,
    ...objectionsToTimeout(file, childOf(server, timeoutInMilliseconds), 'milliseconds', `timeout ${server.key}`),
    ...foreignVariables(file, server, facts),
    ...(config ? objectionsToScript(project, config, server, facts) : [])
  ]
}

/** The commands of a manifest are checked with its other paths. */
function objectionsToScript(project: Project, config: ConfigReader, server: Field, facts: ServerFacts): Objection[] {
  if (config.facts.manifest || config.facts.holds || childOf(server, 'cwd') || isSwitchedOff(server, facts)) return []
  return commandsOf(server, {commandKeys: ['command']}).flatMap(({line, field: {at}}) =>
    missingScripts(project, line, config).map((absence) => ({...absence, at, outcome: documented('unrun')}))
  )
}
