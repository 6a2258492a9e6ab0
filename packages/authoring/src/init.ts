import fs from 'node:fs'
import nodePath from 'node:path'
import {countEntries} from '@skillfence/baseline'
import {loadConfig, type View, viewOf} from '@skillfence/config'
import {configName, type Finding, groupBy, type Project} from '@skillfence/core'
import type {Engine} from '@skillfence/engine'
import type {Host} from '@skillfence/hosts'
import {withValues} from '@skillfence/languages'
import {hostsInUse, hostsOf, manifestsOf, namedInManifests, pluginAt} from '@skillfence/model'
import {Disk, FileTree, missing, rawOf, readContentAt, type Write} from '@skillfence/project'

export interface Setup {
  /** The shipped configs that a new config extends. None when the project has one. */
  extended: string[]
  /** How many paths each kind has. */
  kinds: Map<string, number>
  recorded: number | undefined
  /** The findings that the baseline does not take. */
  left: Finding[]
  writes: Write[]
}

/** What `init` would write. A config that is there already is changed only to name `hosts`. */
export async function planSetup(engine: Engine, root: string, hosts: string[] = []): Promise<Setup> {
  const names = fs.readdirSync(root)
  const extended = names.includes(configName) ? [] : fittingConfigs(root)
  const files = new Map<string, string>()
  // With no package.json there will be no node_modules, and so no schema.
  const isPackage = names.includes('package.json')
  const schema = isPackage ? {$schema: './node_modules/skillfence/dist/rules.schema.json'} : {}
  const configFile = nodePath.join(root, configName)
  const config = readContentAt(configFile)
  const named = hosts.length > 0 ? {hosts} : {}
  if (extended.length > 0)
    files.set(configFile, `${JSON.stringify({...schema, extends: extended, ...named}, undefined, 2)}\n`)
  else if (hosts.length > 0)
    files.set(configFile, rawOf({...config, text: withValues(config.text, [[['hosts'], hosts]])}))

  const [own] = await engine.baseline.init({cwd: root, overlay: files, mayBeEmpty: true})
  const {run, subjects = [], after = new Map()} = own ?? {}
  // A roll-out script runs again and again, and must not record the errors that came in since its first run.
  const isSetUp = run !== undefined && files.size === 0 && run.baseline.size > 0
  const writes = isSetUp ? [] : (own?.writes ?? [])
  const left = isSetUp ? (await engine.checkProject(run)).findings : (own?.left ?? [])
  const kinds = groupBy(
    subjects.flatMap((subject) => run?.project.kinds.of(subject) ?? []),
    (kind) => kind
  )
  return {
    extended,
    kinds: new Map([...kinds].map(([kind, paths]) => [kind, paths.length])),
    recorded: writes.length > 0 ? countEntries(after) - countEntries(run?.baseline ?? new Map()) : undefined,
    left,
    writes: [
      ...[...files].map(([file, text]) => ({root, file, text, read: file === configFile ? config : missing})),
      ...writes
    ]
  }
}

/** A stricter config is chosen only where the tree already follows it. */
function fittingConfigs(root: string): string[] {
  const tree = new FileTree(new Disk(root))
  const under = (config: string): View => viewOf(loadConfig(root, {config: `skillfence:${config}`}), tree)
  const {kinds, roots} = under('framework')
  const routers = new Set(kinds.paths('action').map((path) => roots.of('skill', path)))
  const fits = {
    recommended: true,
    framework: routers.size * 2 > kinds.paths('skill').length,
    memory: under('memory').kinds.paths('memory').length > 0,
    tasks: under('tasks').kinds.paths('task').length > 0
  }
  return Object.entries(fits).flatMap(([name, fit]) => (fit ? [`skillfence:${name}`] : []))
}

/** Each host that the tree shows, with the path that shows it. The plugins of a marketplace count too. */
export function hostsSeenIn(project: Project): Map<Host, string> {
  const root = pluginAt(project, '')
  const folders = [
    ...(root ? namedInManifests(project, root, 'plugins') : []),
    ...(project.listing.has('plugins/') ? project.listing.children('plugins/') : [])
  ]
  const plugins = folders.flatMap((folder) => (folder.endsWith('/') && pluginAt(project, folder)) || [])
  return new Map(
    hostsOf(project).flatMap((host): [Host, string][] => {
      const manifests = plugins.flatMap((plugin) =>
        plugin.owners.includes(host) ? manifestsOf(project, plugin, host) : []
      )
      const sign = hostsInUse(project).get(host) ?? manifests[0]?.path
      return sign === undefined ? [] : [[host, sign]]
    })
  )
}

export const remarkConfigPath = '.remarkrc.mjs'

/** The config that makes `remark .` give the same verdict, or else what stands in its way. */
export function planRemarkConfig(tree: FileTree): Write | {reason: string} {
  if (!tree.typeOf('package.json')) return {reason: 'there is no package.json, so remark could not find skillfence'}
  // remark reads one config a folder, so a new one could hide the user's.
  const other =
    [...(tree.entries('')?.keys() ?? [])].find((name) => /^\.remarkrc(?:\.\w+)?$/.test(name)) ??
    (tree.read('package.json').text.includes('"remarkConfig"') ? 'remarkConfig in package.json' : undefined)
  return other
    ? {reason: `${other} is there already: see that its plugins include skillfence`}
    : tree.writeOf(remarkConfigPath, "import skillfence from 'skillfence'\n\nexport default {plugins: [skillfence]}\n")
}
