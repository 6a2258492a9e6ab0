// Where hosts look, as globs for the shipped configs.

import {unique} from '@skillfence/core'
import type {Host, ListedType} from '@skillfence/hosts'

/** In a host's facts, `**.toml` means such a file at any depth. */
const asGlob = (path: string): string => path.replace(/\*\*(?=\.)/, '**/*')
const anywhere = (path: string): string => `**/${asGlob(path)}`

export function ofAll<Item>(hosts: readonly Host[], part: (host: Host) => Item[] | undefined): Item[] {
  return unique(hosts.flatMap((host) => part(host) ?? []))
}

export const hostFolders = (hosts: readonly Host[], type: ListedType): string[] =>
  ofAll(hosts, (host) => host[type]?.folders)
export const instructionNames = (hosts: readonly Host[]): string[] =>
  ofAll(hosts, ({instructions}) => instructions?.names)
export const ruleFolders = (hosts: readonly Host[]): string[] =>
  ofAll(hosts, ({rules}) => rules?.map(({folder}) => folder))
export const hostVariables = (hosts: readonly Host[]): Record<string, string> =>
  Object.assign({}, ...hosts.map(({variables}) => variables))

/** Where the tools that generate hosts' files keep their sources. */
export const sourceFolders = ['.apm/', '.ruler/', '.rulesync/']

/** The name of a root. The root `plugin` is the team's to set, and by default knows one host's manifest alone. */
export const pluginOfAnyHost = 'host:plugin'

export function configGlobs(hosts: readonly Host[], areManifests: boolean): string[] {
  const own = ofAll(hosts, ({configs}) =>
    configs?.filter(({manifest}) => Boolean(manifest) === areManifests).map(({path}) => path)
  )
  // A manifest may name a hooks file or an MCP file of another name, which is most often beside the usual one.
  const parts = areManifests
    ? []
    : ofAll(hosts, ({plugin}) => plugin?.files?.map(({path}) => asGlob(path.replace(/(?<=\/)hooks\.json$/, '*.json'))))
  return [
    ...own.map(anywhere),
    ...parts
      .filter((path) => !own.includes(path))
      .flatMap((path) => [path, `<plugin>/${path}`, `<${pluginOfAnyHost}>/${path}`])
  ]
}

/** The names that hosts look for in this exact case. */
export function entryNames(hosts: readonly Host[]): string[] {
  const inCapitals = instructionNames(hosts).filter((name) => /^[A-Z]+\.md$/.test(name))
  return ['SKILL.md', ...inCapitals.sort()]
}

/** The variables by which a plugin's hooks name its root, as far as they are filled in elsewhere too. */
export function pluginVariables(hosts: readonly Host[]): Record<string, string> {
  return Object.fromEntries(Object.entries(hostVariables(hosts)).filter(([, root]) => root === 'plugin'))
}

/** The folders in which hosts look for skills, agents, commands and rules. */
export function scannedFolders(hosts: readonly Host[]): string[] {
  return [
    ...(['skill', 'agent', 'command'] as const).flatMap((type) => hostFolders(hosts, type)),
    ...ruleFolders(hosts)
  ]
}

/** Globs of all that hosts read from the root of a project. */
export function hostPlaces(hosts: readonly Host[]): string[] {
  const configs = ofAll(hosts, ({configs, owns}) =>
    configs
      ?.filter(({manifest, path}) => !manifest && owns.some((own) => path.startsWith(own)))
      .map(({path}) => asGlob(path))
  )
  return [...instructionNames(hosts), ...scannedFolders(hosts).map((folder) => `${folder}**`), ...configs]
}
