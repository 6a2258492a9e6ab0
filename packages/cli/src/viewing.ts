// What the commands that show the inventory share.

import {statSync} from 'node:fs'
import {resolve} from 'node:path'
import {loadConfig} from '@skillfence/config'
import type {Engine, Run} from '@skillfence/engine'
import {checkoutOf, Disk, FileTree, findRoot, folderFrom, ProjectListing, realFolder} from '@skillfence/project'
import {type ViewFormat, viewFormats, type WithUser, withUser} from '@skillfence/views'
import {chosenName, openFlags, openOptionsOf, usageError, workingFolder} from './arguments.js'

export const viewFlags = {host: openFlags.host, format: {type: 'string'}} as const

export function formatOf({format = 'text'}: {format?: string | undefined}): ViewFormat {
  return chosenName(viewFormats, format, 'format')
}

/** Opens the tree as hosts see it from a folder. They go by the repository, obey no ignore file, and know nothing of our configs, of which only `hosts` counts here. */
export async function openAsHosts(
  engine: Engine,
  folder: string,
  {host, everyHost}: {host?: string[] | undefined; everyHost?: boolean},
  ownRoot = false
): Promise<Run> {
  const ofConfig = findRoot(folder, workingFolder())
  const checkout = checkoutOf(folder)
  const isIgnored =
    checkout !== undefined &&
    folder !== checkout &&
    new ProjectListing(new FileTree(new Disk(checkout))).ignores(folderFrom(checkout, folder))
  const options = openOptionsOf({...(host && {host}), config: 'skillfence:kinds/ignored'})
  const root = isIgnored ? folder : ownRoot ? ofConfig : (checkout ?? ofConfig)
  const hosts = options.hosts ?? (everyHost ? undefined : loadConfig(ofConfig).merged.hosts)
  return engine.open(root, {...options, inlineComments: false, hosts})
}

export function userOf(
  {hosts, languages}: Engine,
  root: string,
  {user}: {user?: boolean | undefined}
): WithUser | undefined {
  return user ? withUser({hosts, languages, env: process.env, root}) : undefined
}

export function folderAt(typed: string, hint: string): string {
  const absolute = realFolder(resolve(typed.replace(/(?<=^|[/\\])SKILL\.md$/, '')))
  if (!statSync(absolute, {throwIfNoEntry: false})?.isDirectory()) throw usageError(`${typed}: no such folder`, hint)
  return absolute
}
