import type {Document, Field, Project} from '@skillfence/core'
import {childOf, defineRule, isRecord, isSlip, nameOf, quote} from '@skillfence/core'
import type {ConfigReader, Objection, Outcome} from '@skillfence/hosts'
import {
  configReadersOf,
  configRootOf,
  documented,
  hostsOf,
  objectionsToShape,
  reachOfPlace,
  serversIn,
  verdicts
} from '@skillfence/hosts'
import {foreignVariables} from './variables.js'

export const rule = defineRule({
  id: 'V28',
  name: 'mcp-servers',
  description: 'An MCP server stands under the key, and has the shape and the variables, that its host takes.',
  reads: 'path',
  affectedBy: reachOfPlace,
  check({file, project, report, examined}) {
    const readers = configReadersOf(project, file.path).filter(({facts}) => facts.serversAt !== undefined)
    const root = readers.length > 0 ? configRootOf(file) : undefined
    if (!root) return
    const objections = readers.flatMap((reader) => {
      const servers = serversIn(root, reader.facts)
      examined(servers?.children.length ?? 0)
      return (servers ? checkServers(file, servers, reader) : wrongKey(project, root, reader)).map((found) => ({
        ...found,
        reader
      }))
    })
    verdicts(objections, 'server').forEach(report)
  }
})

function wrongKey(
  project: Project,
  root: Field,
  {facts: {serversAt = '', path, manifest}, host}: ConfigReader
): Objection[] {
  const others = hostsOf(project).flatMap(({configs = []}) => configs.flatMap((config) => config.serversAt ?? []))
  const holdsServer = (field: Field): boolean => ['command', 'url'].some((key) => childOf(field, key))
  const outcome: Outcome = {effect: 'dropped', basis: host.servers?.basis ?? 'unconfirmed'}
  const foreign = root.children.find(
    (field) => (others.includes(field.key) || isSlip(field.key, serversAt)) && field.children.some(holdsServer)
  )
  if (foreign)
    return [
      {
        at: foreign.keyAt,
        problem: `the servers stand under ${quote(foreign.key)}`,
        advice: `write ${quote(serversAt)}`,
        about: `key ${foreign.key}`,
        outcome
      }
    ]
  const bare = nameOf(path).includes('mcp') && !manifest ? root.children.find(holdsServer) : undefined
  return bare
    ? [
        {
          at: bare.keyAt,
          problem: `${quote(bare.key)} stands at the top`,
          advice: `put it under ${quote(serversAt)}`,
          about: 'no key',
          outcome
        }
      ]
    : []
}

function checkServers(file: Document, servers: Field, {host, facts: config}: ConfigReader): Objection[] {
  const facts = host.servers
  // In a manifest the key may hold paths instead.
  if (!facts || (config.manifest && !isRecord(servers.value))) return []
  const notMap = objectionsToShape(file, servers, {is: 'map'}, servers.key, facts.server.outcome)
  if (notMap.length > 0) return notMap
  return servers.children
    .filter(({key}) => key !== '$schema')
    .flatMap((server) => {
      const found: Objection[] = objectionsToShape(file, server, facts.server, server.key)
      const timeout = childOf(server, facts.timeoutInMilliseconds ?? '\0')
      if (typeof timeout?.value === 'number' && timeout.value > 0 && timeout.value < 1000)
        found.push({
          at: timeout.at,
          problem: `the timeout of ${timeout.value} is in milliseconds`,
          advice: `write ${timeout.value * 1000}`,
          about: `timeout ${server.key}`,
          outcome: documented('literal')
        })
      if (facts.reservedNames?.includes(server.key))
        found.push({
          at: server.keyAt,
          problem: `the name ${quote(server.key)} is reserved`,
          advice: 'choose another',
          about: `reserved ${server.key}`,
          outcome: documented('dropped')
        })
      return [...found, ...foreignVariables(server, facts)]
    })
}
