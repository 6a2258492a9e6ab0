// A host may rename the servers that a plugin bundles, and then the plain name of one of their tools fits nothing.

import {type Document, type Field, type Project, quote, type Span, textOfField} from '@skillfence/core'
import {documented, type Host, isPluginManifest, type Objection, toolsOf} from '@skillfence/hosts'
import {partsOf} from '../discover/configs.js'
import {listedPlaceOf} from '../discover/place.js'
import {manifestsOf, type Plugin} from '../manifests/plugins.js'
import type {ReaderObjection} from '../verdict.js'
import {serverSetsOf} from './sets.js'

interface Unprefixed extends Pick<Objection, 'id' | 'problem' | 'advice'> {
  written: string
  meant: string
}

/** Those of some tool names that name one of a plugin's own servers as a project would. */
export function unprefixedTools(project: Project, host: Host, plugin: Plugin, names: string[]): Unprefixed[] {
  const prefixOf = Object.values(host.hooks?.events ?? {})
    .map((event) => toolsOf(event)?.serverPrefix)
    .find(Boolean)
  const manifests = prefixOf ? manifestsOf(project, plugin, host).filter(({path}) => isPluginManifest(path)) : []
  const pluginName = textOfField(manifests[0]?.field('name'))
  if (!prefixOf || pluginName === undefined) return []
  const servers = [...manifests, ...partsOf(project, plugin, host).map(({path}) => project.file(path))]
    .flatMap((file) => serverSetsOf(project, file))
    .flatMap((set) => (set.reader.host === host ? set.servers : []))
  return names.flatMap((written) => {
    const server = servers.find(({key}) => written.replace(/^\^/, '').startsWith(prefixOf(key)))
    if (!server) return []
    const scoped = prefixOf(server.key, pluginName)
    // With both names, it also covers a user who has added the same server by hand.
    if (names.some((other) => other.includes(scoped))) return []
    const meant = written.replace(prefixOf(server.key), () => scoped)
    return {
      id: 'unprefixed-server',
      problem: `${quote(written)} lacks the prefix that the tools of a plugin's own server have`,
      advice: `write ${quote(meant)}`,
      written,
      meant
    }
  })
}

/** A plugin's skill, agent or command may list the tools of the server that the plugin bundles. `namesIn` splits such a list. */
export function objectionsToToolNames(
  project: Project,
  file: Document,
  namesIn: (field: Field) => {text: string; at: Span}[]
): ReaderObjection[] {
  const {type, plugin, readers = []} = listedPlaceOf(project, file.path) ?? {}
  if (!plugin || !type || !file.text.slice(0, file.bodyStart).includes('__')) return []
  return readers.flatMap((reader) =>
    (reader.host[type]?.grants ?? []).flatMap(({at: key, does, holdsRules}) => {
      const field = holdsRules || does === 'limits' ? file.field(key) : undefined
      const names = field ? namesIn(field) : []
      const texts = names.map(({text}) => text)
      // One slip is usually made for each tool of the list, so the first tells of them all.
      const [found, ...others] = unprefixedTools(project, reader.host, plugin, texts)
      const at = names.find(({text}) => text === found?.written)?.at
      if (!found || !at) return []
      const {id, problem, advice, written, meant} = found
      return {
        at,
        id,
        problem,
        advice: others.length > 0 ? `${advice}, and likewise for the other tools of the plugin` : advice,
        about: `tool ${written}`,
        // The right name grants what the wrong one did not, so it is only offered.
        expected: file.slice(at) === written ? [meant] : undefined,
        reader,
        outcome: documented('ignored')
      }
    })
  )
}
