import fs from 'node:fs'
import nodePath from 'node:path'
import {countEntries} from '@skillfence/baseline'
import type {View} from '@skillfence/config'
import {loadConfig, viewOf} from '@skillfence/config'
import {configName, type Finding, groupBy} from '@skillfence/core'
import type {Engine} from '@skillfence/engine'
import {withValues} from '@skillfence/languages'
import {Disk, FileTree, missing, rawOf, readContentAt, type Write} from '@skillfence/project'

const remarkConfig = "import skillfence from 'skillfence'\n\nexport default {plugins: [skillfence]}\n"

export interface Setup {
  /** The shipped configs that a new config extends. None when the project has one. */
  extended: string[]
  otherRemarkConfig: string | undefined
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
  const otherRemarkConfig = findRemarkConfig(root, names)
  const files = new Map<string, string>()
  // With no package.json there will be no node_modules, for a schema or for remark.
  const isPackage = names.includes('package.json')
  const schema = isPackage ? {$schema: './node_modules/skillfence/dist/rules.schema.json'} : {}
  const configFile = nodePath.join(root, configName)
  const config = readContentAt(configFile)
  const named = hosts.length > 0 ? {hosts} : {}
  if (extended.length > 0)
    files.set(configFile, `${JSON.stringify({...schema, extends: extended, ...named}, undefined, 2)}\n`)
  else if (hosts.length > 0)
    files.set(configFile, rawOf({...config, text: withValues(config.text, [[['hosts'], hosts]])}))
  if (isPackage && !otherRemarkConfig) files.set(nodePath.join(root, '.remarkrc.mjs'), remarkConfig)

  const [own] = await engine.baseline.init({cwd: root, overlay: files, mayBeEmpty: true})
  const {run, subjects = [], writes = [], left = [], after = new Map()} = own ?? {}
  const kinds = groupBy(
    subjects.flatMap((subject) => run?.project.kinds.of(subject) ?? []),
    (kind) => kind
  )
  return {
    extended,
    otherRemarkConfig,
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

/** remark reads one config a folder, so a new one could hide the user's. */
function findRemarkConfig(root: string, names: string[]): string | undefined {
  const inManifest = readContentAt(nodePath.join(root, 'package.json')).text.includes('"remarkConfig"')
  return (
    names.find((name) => /^\.remarkrc(?:\.\w+)?$/.test(name)) ??
    (inManifest ? 'remarkConfig in package.json' : undefined)
  )
}
