import fs from 'node:fs'
import nodePath from 'node:path'
import {contextOf} from '@skillfence/authoring'
import {loadConfig} from '@skillfence/config'
import {checkoutOf, Disk, FileTree, findRoot, folderFrom, ProjectListing, realFolder} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {contextFormats} from '@skillfence/reporters'
import {chosen, openFlags, openOptionsOf, parse, usageError, workingFolder} from '../arguments.js'
import {print} from '../output.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(
    args,
    {host: openFlags.host, since: {type: 'string'}, format: {type: 'string'}, all: {type: 'boolean'}},
    1
  )
  const format = chosen(contextFormats, values.format ?? 'text', 'format')
  const [typed = '.'] = positionals
  const absolute = realFolder(nodePath.resolve(typed.replace(/(?<=^|[/\\])SKILL\.md$/, '')))
  if (!fs.statSync(absolute, {throwIfNoEntry: false})?.isDirectory())
    throw usageError(`${typed}: no such folder`, 'name the folder where the host is started, or a skill or plugin')

  // Hosts go by the repository and know nothing of our configs, of which only `hosts` counts here.
  const home = findRoot(absolute, workingFolder())
  const checkout = checkoutOf(absolute)
  const isIgnored =
    checkout !== undefined &&
    new ProjectListing(new FileTree(new Disk(checkout))).ignores(folderFrom(checkout, absolute))
  const root = isIgnored ? absolute : (checkout ?? home)
  const options = openOptionsOf({...values, config: 'skillfence:kinds/skill'})
  const engine = await builtIn()
  const now = await engine.open(root, {
    ...options,
    inlineComments: false,
    hosts: options.hosts ?? loadConfig(home).merged.hosts
  })
  const earlier =
    values.since === undefined ? undefined : {ref: values.since, project: engine.openEarlier(now, values.since).project}
  print(await format(contextOf(now.project, folderFrom(root, absolute), earlier), {all: Boolean(values.all)}))
  return 0
}
