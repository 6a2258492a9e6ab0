// Where hosts look, as globs for the shipped configs.

import {unique} from '@skillfence/core'
import {allHosts} from './all.js'
import type {Host, ListedType} from './facts.js'

/** In a host's facts, `**.toml` means such a file at any depth. */
const asGlob = (path: string): string => path.replace(/\*\*(?=\.)/, '**/*')
const anywhere = (path: string): string => `**/${asGlob(path)}`

function ofAll<Item>(part: (host: Host) => Item[] | undefined): Item[] {
  return unique(allHosts.flatMap((host) => part(host) ?? []))
}

export const hostFolders = (type: ListedType): string[] => ofAll((host) => host[type]?.folders)
export const instructionGlobs = (): string[] => ofAll(({instructions}) => instructions?.names).map(anywhere)
export const ruleFolders = (): string[] => ofAll(({rules}) => rules?.map(({folder}) => folder))
export const hostVariables = (): Record<string, string> =>
  Object.assign({}, ...allHosts.map(({variables}) => variables))

export function configGlobs(areManifests: boolean): string[] {
  const own = ofAll(({configs}) =>
    configs?.filter(({manifest}) => Boolean(manifest) === areManifests).map(({path}) => path)
  )
  // A manifest may name a hooks file or an MCP file of another name, which is most often beside the usual one.
  const parts = areManifests
    ? []
    : ofAll(({plugin}) => plugin?.files?.map(({path}) => asGlob(path.replace(/(?<=\/)hooks\.json$/, '*.json'))))
  return [
    ...own.map(anywhere),
    ...parts.filter((path) => !own.includes(path)).flatMap((path) => [path, `<plugin>/${path}`])
  ]
}

/** The names that hosts look for in this exact case. */
export function entryNames(): string[] {
  return [
    'SKILL.md',
    ...ofAll(({instructions}) => instructions?.names)
      .filter((name) => /^[A-Z]+\.md$/.test(name))
      .sort()
  ]
}

/** The variables by which a plugin's hooks name its root, as far as they are filled in elsewhere too. */
export function pluginVariables(): Record<string, string> {
  return Object.fromEntries(Object.entries(hostVariables()).filter(([, root]) => root === 'plugin'))
}
