import type {Document, Project, Span} from '@skillfence/core'
import {ancestorsOf, defaultNameOf, parentOf, unique} from '@skillfence/core'
import {configReadersOf, configRootOf, partsOf, serversIn} from './configs.js'
import type {Host} from './facts.js'
import {commandsOf, handlersIn, hookSetsOf} from './hooks.js'
import {placeOfFile} from './place.js'
import type {Plugin} from './plugins.js'
import {manifestsOf} from './plugins.js'

/** Something that a host runs without the user or the model asking for it. */
export interface Unasked {
  type: 'hook' | 'server' | 'command'
  path: string
  /** The event, or the server's name. */
  name: string
  /** The command line, or the address. */
  runs: string
  at: Span
  host: Host
}

/** The hooks, MCP servers and `!` commands of one file. */
export function unaskedIn(project: Project, file: Document): Unasked[] {
  const {path} = file
  const hooks = hookSetsOf(project, file).flatMap(({events, facts, reader: {host}}) =>
    handlersIn(events).flatMap(({event, handler}) =>
      commandsOf(handler, {commandKeys: [...facts.commandKeys, 'url']}).map(
        ({line, field}): Unasked => ({type: 'hook', path, name: event, runs: line, at: field.at, host})
      )
    )
  )
  const servers = configReadersOf(project, path).flatMap(({host, facts}) => {
    const root = configRootOf(file)
    return ((root && serversIn(root, facts))?.children ?? []).flatMap((server) =>
      commandsOf(server, {commandKeys: ['command', 'url', 'httpUrl']}).map(
        ({line, field}): Unasked => ({type: 'server', path, name: server.key, runs: line, at: field.at, host})
      )
    )
  })
  const place = file.text.includes('!`') || file.text.includes('```!') ? placeOfFile(project, path) : undefined
  const commands = (place?.type === 'skill' || place?.type === 'command' ? place.readers : []).flatMap(({host}) =>
    [...(host.expands ? file.text.matchAll(host.expands.command) : [])]
      .filter(({index}) => index >= file.bodyStart)
      .map(
        ({0: whole, 1: inline, 2: fenced = '', index}): Unasked => ({
          type: 'command',
          path,
          name: defaultNameOf(path),
          runs: inline ?? fenced,
          at: {start: index, end: index + whole.length},
          host
        })
      )
  )
  return [...hooks, ...servers, ...commands]
}

/** The config files that a host reads from a folder, or in a plugin once it is installed. */
export function configsFrom(project: Project, host: Host, folder: string, plugin: Plugin | undefined): string[] {
  const owner = plugin?.installers.includes(host) ? (plugin.owners.includes(host) ? host : plugin.owners[0]) : undefined
  const parts =
    plugin && owner
      ? [...manifestsOf(project, plugin, owner), ...partsOf(project, plugin, owner)].map(({path}) => path)
      : []
  const bases = plugin && folder !== '' ? [] : [folder, ...ancestorsOf(folder)]
  const own = bases.flatMap((base) =>
    (host.configs ?? []).filter(({manifest, belongsIn}) => !manifest && !belongsIn).map(({path}) => base + path)
  )
  return unique(
    [...own, ...parts].flatMap((path) => {
      if (!path.includes('*')) return project.tree.typeOf(path) ? path : []
      return project.listing.has(parentOf(path))
        ? project.listing.walk(parentOf(path)).filter((entry) => entry.endsWith(path.split('*').at(-1) ?? ''))
        : []
    })
  )
}
