import {type Baseline, Postprocessor, readBaseline} from '@skillfence/baseline'
import {Config, type ConfigOptions, type Layout} from '@skillfence/config'
import {type Parse, Project} from '@skillfence/project'
import {rules} from '../rules.js'

export interface Examined {
  files: number
  references: number
}

/** One look at one project. Nothing in it outlives the run, so a long-lived editor never sees stale data. */
export interface Run {
  root: string
  config: Config
  project: Project
  baseline: Baseline
  postprocessor: Postprocessor
  /** What each rule has looked at so far, by kind and then by rule. */
  examined: Map<string, Map<string, Examined>>
}

/** Throws `CannotRun` when the config or the baseline is broken. */
export function open(layout: Layout, parse: Parse, options: ConfigOptions = {}): Run {
  const {root, listing, roots, kinds} = layout
  const config = new Config(layout, rules, options)
  const baseline = readBaseline(listing.disk)
  const project = new Project({listing, roots, kinds, namespaces: config.namespaces, parse})
  return {root, config, project, baseline, postprocessor: new Postprocessor(baseline), examined: new Map()}
}
