import fs from 'node:fs'
import {type Baseline, Postprocessor, readBaseline} from '@skillfence/baseline'
import {
  type ActiveRule,
  type Config,
  checkGlobs,
  checkKindCounts,
  checkSettings,
  type LoadOptions,
  loadConfig,
  located,
  RuleMap,
  readNamespaces,
  type Shipped,
  type View,
  viewOf
} from '@skillfence/config'
import type {Earlier, Language, Maybe, Namespace, Problem, Rule, RuleInfo, Tier} from '@skillfence/core'
import {andThen, CannotRun, limits, quote, readTier, suggest, toProjectPath} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {isForUnusedHosts} from '@skillfence/model'
import type {Content, ListingOptions} from '@skillfence/project'
import {checkoutOf, Disk, FileTree, LazyProject, overlayUnder} from '@skillfence/project'
import {isLinkedPage} from '@skillfence/rule-kit'
import {loadPlugins, type Plugins} from './load-plugins.js'
import {isReadBy} from './tell.js'
import {boundsOf} from './trust.js'

/** All that an engine is made of. */
export interface Parts {
  rules: readonly Rule[]
  languages: readonly Language[]
  hosts: readonly Host[]
  /** What `shippedFor` makes of those hosts. Left out, it is the configs for the hosts that ship. */
  configs?: Shipped
  /** Where one of those rules has its manual. */
  manualOf?(rule: Rule): URL
  /** The module that `skillfence/rule` stands for, in a project that has not installed it. */
  ruleModule?: URL
}

export interface OpenOptions extends Pick<LoadOptions, 'overlay' | 'config'> {
  /** Where the run starts, which decides whose plugins are trusted. */
  cwd?: string | undefined
  /** With `false`, no plugin runs, not even of the config there. */
  isTrusted?: boolean | undefined
  /** An earlier view of the same root, whose reads are used again. */
  disk?: Disk | undefined
  /** The ids of the hosts to judge by, over the config's. */
  hosts?: string[] | undefined
  inlineComments?: boolean | undefined
  /** Whether the config stands for all of the tree's configs and baselines. */
  replacesConfigs?: boolean | undefined
  /** Whether a glob may match nothing, as in a fixture or a tree that is being started. */
  allowEmptyKinds?: boolean | undefined
  /** Whether there may be no file to check at all. */
  mayBeEmpty?: boolean | undefined
  /** The paths that must have the right number of kinds. The default is all of them. */
  countKindsOf?: string[] | undefined
  takesConflicts?: boolean | undefined
  /** Gives a plugin's rule in place of loading it, or `skip`. `load` leaves it to the engine. */
  plugin?: ((id: string, file: string, config: Config) => Rule | 'skip' | 'load') | undefined
  /** With it, a plugin that cannot be loaded is skipped. */
  onUnloaded?: ((failure: CannotRun) => void) | undefined
  /** With it, a rule that crashes on a file stops nothing else. */
  onCrash?: ((crash: CannotRun) => void) | undefined
  onProgress?: ((done: number, total: number) => void) | undefined
}

export interface Examined {
  files: number
  references: number
}

/** One look at one project. Nothing in it outlives the run, so a long-lived editor never sees stale data. */
export interface Run {
  root: string
  parts: Parts
  options: OpenOptions
  config: Config
  plugins: Plugins
  ruleMap: RuleMap
  view: View
  project: LazyProject
  baseline: Baseline
  postprocessor: Postprocessor
  /** What each rule has looked at so far, by kind and then by rule. */
  examined: Map<string, Map<string, Examined>>
}

/** The ids of the findings that come from no rule, each with what it means. */
export const engineRules: ReadonlyMap<string, string> = new Map([
  [
    'baseline',
    'The baseline may only shrink. Run `skillfence baseline update` to drop an entry that no longer fires, or to follow a renamed file.'
  ],
  [
    'input',
    `A file must be readable UTF-8 of at most ${limits.bytes} bytes, ${limits.depth} levels of nesting and ${limits.aliases} YAML alias expansions.`
  ]
])

export function open(parts: Parts, root: string, options: OpenOptions = {}): Maybe<Run> {
  const config = loadConfig(root, {
    ...options,
    rules: parts.rules,
    configs: parts.configs,
    within: boundsOf(root, options)
  })
  return andThen(loadPlugins(config, options, parts.ruleModule), (plugins) => {
    const tree = new FileTree(options.disk ?? new Disk(root), overlayUnder(root, options.overlay))
    const view = viewOf(config, tree, listingOptions(options))
    const ruleMap = new RuleMap(config, [...parts.rules, ...plugins.rules])
    const {namespaces, problems} = readNamespaces(config, parts.languages)
    refuse([...checkConfig(parts, view, plugins, options), ...problems])
    refuse(
      configFilesOf(ruleMap).flatMap(({path, where, keys}) => {
        const {obstacle} = tree.read(path)
        const text = `config ${where}: ${quote(path)} ${obstacle?.problem}`
        return obstacle ? located({text, keys}, config.layers, config.merged.idOf) : []
      })
    )

    const ids = {plugins: config.merged.plugins.keys(), takesConflicts: options.takesConflicts}
    const baseline = options.replacesConfigs ? new Map() : readBaseline(tree, ids)
    return assemble({root, parts, options, config, plugins, ruleMap, baseline}, view, namespaces)
  })
}

/** The same config and baseline on another tree. */
export function onTree(run: Run, tree: FileTree, earlier = run.project.earlier): Run {
  // A registry lists what exists in the tree that it lies in. Where that tree has none, today's stands in.
  const read = (absolute: string): Content => {
    const content = tree.read(toProjectPath(run.root, absolute) ?? '')
    return content.obstacle ? run.config.read(absolute) : content
  }
  const {namespaces, problems} = readNamespaces({...run.config, read}, run.parts.languages)
  const view = tree === run.project.tree ? run.view : viewOf(run.config, tree, listingOptions(run.options))
  return assemble(run, view, problems.length > 0 ? run.project.namespaces : namespaces, earlier)
}

function assemble(
  settled: Omit<Run, 'view' | 'project' | 'postprocessor' | 'examined'>,
  view: View,
  namespaces: Record<string, Namespace>,
  earlier?: Earlier
): Run {
  const {parts, options, config, baseline, root} = settled
  const hosts = {all: parts.hosts, named: options.hosts ?? config.merged.hosts}
  const {policy} = config.merged
  const project = new LazyProject({...view, namespaces, hosts, policy, languages: parts.languages, earlier})
  view.kinds.isLinked = (path) => isLinkedPage(project, path)
  view.kinds.isUnread = (path) => isForUnusedHosts(project, path)
  const postprocessor = new Postprocessor(baseline, (subject) =>
    !project.tree.typeOf(subject) && checkoutOf(root) ? 'update' : 'prune'
  )
  return {...settled, view, project, postprocessor, examined: new Map()}
}

/** Someone who vets a download obeys neither its configs nor its comments, and so not its ignore files either. */
function listingOptions({replacesConfigs, inlineComments}: OpenOptions): ListingOptions {
  return {splitsNested: !replacesConfigs, obeysIgnoreFiles: !replacesConfigs || inlineComments !== false}
}

function checkConfig(parts: Parts, view: View, plugins: Plugins, options: OpenOptions): Problem[] {
  const {config, listing} = view
  const ids = parts.hosts.map(({id}) => id)
  const unknown = (options.hosts ?? []).filter((id) => !ids.includes(id))
  // With part of the config unread, `ignore` and the kinds are not known, so the tree cannot be judged.
  const isWhole = config.problems.length === 0
  return [
    ...unknown.map((id) => ({text: `unknown host ${quote(id)}`, hint: suggest(id, ids, 'host')})),
    ...checkSettings(
      view,
      {rules: [...parts.rules, ...plugins.rules], idOf: config.merged.idOf, unloaded: plugins.skipped},
      ids
    ),
    ...(isWhole && !options.allowEmptyKinds ? checkGlobs(view) : []),
    // The shipped kinds never overlap, so with no others there is nothing to count.
    ...(isWhole && config.layers.some(({file, value}) => file && (value.kinds || value.scope || value.roots))
      ? checkKindCounts(
          view,
          options.countKindsOf ??
            listing.walk('', undefined, config.merged.scope.length > 0 ? undefined : view.kinds.sieveIn)
        )
      : [])
  ]
}

function refuse(problems: Problem[]): void {
  if (problems.length > 0)
    throw new CannotRun([...new Map(problems.map((problem) => [problem.text, problem])).values()])
}

/** The project files that rules take their settings from. */
export function configFilesOf(ruleMap: RuleMap): {path: string; where: string; keys: string[]}[] {
  return ruleMap
    .settings((rule) => rule.configFiles)
    .flatMap(({kind, rule, values}) =>
      (rule.configFiles?.(readTier(rule, values, rule.id).tier.options) ?? []).map((path) => ({
        path,
        where: `${kind}.${rule.id}`,
        keys: [
          'kinds',
          kind,
          'rules',
          rule.id,
          ...Object.keys(values)
            .filter((key) => values[key] === path)
            .slice(0, 1)
        ]
      }))
    )
}

/** The rules that run on a path, each with the tiers that apply there. */
export function rulesFor(run: Run, path: string): ActiveRule[] {
  const {project, ruleMap, view} = run
  const kind = project.kinds.of(path)
  if (kind === undefined) return []
  const applies = (tier: Tier): boolean => tier.appliesTo(path) && isReadBy(run, tier, path)
  const beneath = view.kinds.beneath(path)
  const active =
    beneath === undefined
      ? ruleMap.rulesOfKind(kind, ruleMap.overridesFor(kind, path))
      : ruleMap.rulesOfBoth(kind, beneath, path)
  return active.map(({rule, tiers}) => ({rule, tiers: tiers.filter(applies)})).filter(({tiers}) => tiers.length > 0)
}

/** What reporters may say of a rule. */
export function infoOf({parts, ruleMap, project}: Run, id: string): RuleInfo {
  return project.index(['rule', id], () => {
    const rule = ruleMap.rules.find((candidate) => candidate.id === id)
    if (!rule) return {name: id, description: engineRules.get(id) ?? id}
    const page = parts.rules.includes(rule) ? parts.manualOf?.(rule) : undefined
    const {name, description} = rule
    return page ? {name, description, url: page.href, manual: () => fs.readFileSync(page, 'utf8')} : {name, description}
  })
}
