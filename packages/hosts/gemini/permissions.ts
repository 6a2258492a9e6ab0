// How Gemini CLI decides: the rule with the highest priority wins, and the first of equals.

import {
  ancestorsOf,
  cached,
  childOf,
  type Document,
  type Field,
  nameOf,
  own,
  parentOf,
  unique,
  words
} from '@skillfence/core'
import type {Objection} from '../src/objection.js'
import type {
  Attempt,
  ConfigLayer,
  Decision,
  Origin,
  PermissionFacts,
  PermissionRule,
  PermissionSources,
  Permissions,
  Remedy,
  Ruling
} from '../src/permission-facts.js'
import {lastAt, originOf, pooledAt, valuesIn} from '../src/permission-layers.js'
import {IgnoreList, ignoreRulesOf, within} from '../src/permission-paths.js'
import {attempts, byDefault, byRule, serverAndTool, undecided} from '../src/permission-rulings.js'
import {PrefixIndex} from '../src/wildcards.js'
import {objectionsToLists, objectionsToPolicy, policyFolder, settingsFile} from './permission-objections.js'
import {remediesIn} from './permission-remedies.js'
import {faultsOfPolicy, type RankedRule, rulesOfPolicy, shellTool, toolsOfActions} from './permission-rules.js'
import {priorities, rulesOfSettings, serversIn} from './permission-settings.js'
import {rulingOnCommand} from './permission-shell.js'

const ignoreFile = '.geminiignore'

const refusedName = /^(?:\.git|node_modules|\.env|\.env\.(?!(?:example|sample|template|dist)$).*|gha-creds-.*\.json)$/i
const buildFiles = words(`BUILD WORKSPACE .bazelrc .blazerc Makefile makefile GNUmakefile CMakeLists.txt package.json
  package-lock.json pnpm-lock.yaml yarn.lock bun.lockb setup.py setup.cfg pyproject.toml go.mod go.sum Cargo.toml Cargo.lock
  pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts`)
const buildFile = /^(?:Docker|Container)file(?:\.|$)|.\.(?:bzl|bazel|bzlmod|mk|cmake)$/

export const geminiPermissions: PermissionFacts = {
  basis: 'observed',
  files: [settingsFile, `${policyFolder}*.toml`, ignoreFile],
  alsoReads: ['.gitignore'],
  keys: words(`tools.allowed tools.core tools.exclude tools.confirmationRequired policyPaths general.defaultApprovalMode
    mcpServers.*.trust mcpServers.*.excludeTools mcpServers.*.includeTools`),
  builtIn: attempts('run', ['ls *', 'cat *', 'git status', 'rm -rf *']),
  read: (sources) => new Procedure(sources)
}

class Procedure implements Permissions {
  readonly rules: PermissionRule[]
  readonly #sources: PermissionSources
  readonly #layers: ConfigLayer[]
  readonly #index = new PrefixIndex<RankedRule>()
  readonly #mode: {name: string; origin: Origin | undefined}
  readonly #ignores = new Map<string, IgnoreList<PermissionRule>>()
  /** A place for policies that lies where it cannot be read. */
  #unread: Origin | undefined
  /** The files and folders that `policyPaths` names. */
  readonly #named: string[]
  readonly #ranked: RankedRule[]

  constructor(sources: PermissionSources) {
    this.#sources = sources
    this.#layers = sources.layers([`~/${settingsFile}`, sources.folder + settingsFile], settingsFile)
    const {value, origin} = lastAt(this.#layers, 'general', 'defaultApprovalMode') ?? {}
    this.#mode = {name: own({auto_edit: 'autoEdit', plan: 'plan'}, String(value)) ?? 'default', origin}
    this.#named = pooledAt(this.#layers, 'policyPaths').flatMap((named) => {
      if (named.text.startsWith('~/')) return named.text
      const local = within(sources.absolute(''), sources.pathOf(named.text))
      if (local === undefined) this.#unread = named
      return local ?? []
    })
    const policies = this.#policyFiles().filter((file) => faultsOfPolicy(file).length === 0)
    const all = [...policies.flatMap((file) => file.derive(rulesOfPolicy)), ...rulesOfSettings(this.#layers)]
    for (const rule of all.toSorted((left, right) => right.rank - left.rank))
      if (rule.modes?.includes(this.#mode.name) ?? true) this.#index.add(rule.prefix ?? '', rule)
    this.#ranked = all
    this.rules = [...all, ...ignoreRulesOf(sources.file(sources.folder + ignoreFile))]
  }

  /** A project's own policies load only where `policyPaths` names them, and then in place of the user's. */
  #policyFiles(): Document[] {
    const sources = this.#sources
    return unique(this.#named.length > 0 ? this.#named : [`~/${policyFolder}`])
      .flatMap((path) => sources.file(path) ?? sources.filesIn(path.replace(/(?<=[^/])$/, '/')))
      .filter(({name}) => name.endsWith('.toml'))
  }

  #ruleFor(tool: string, args: Record<string, string>, server?: string): RankedRule | undefined {
    const {command = ''} = args
    // It tests a pattern against the arguments as JSON, with a NUL on each side of each pair.
    const json = `{${Object.entries(args)
      .map(([key, value]) => `\0"${key}":${JSON.stringify(value)}\0`)
      .join(',')}}`
    return this.#index.candidates(command).find((rule) => {
      const names = server === undefined ? [tool, '*'] : [tool, '*', 'mcp_*', `mcp_${server}_*`]
      const fitsServer = rule.server === undefined || (server !== undefined && [server, '*'].includes(rule.server))
      const fitsPrefix =
        rule.prefix === undefined || (tool === shellTool && /^(?:[ "]|$)/.test(command.slice(rule.prefix.length)))
      return names.includes(rule.tool) && fitsServer && fitsPrefix && (rule.test?.(json) ?? true)
    })
  }

  #unruled(action: Attempt['action']): Ruling {
    const {name, origin} = this.#mode
    if (action === 'read') return byDefault('allow')
    if (name === 'plan') return {decision: 'deny', origin}
    return name === 'autoEdit' && action === 'write' ? {decision: 'allow', origin} : byDefault('ask')
  }

  readonly #loads = (path: string): boolean =>
    this.#named.some((named) => named === path || `${named}/` === parentOf(path))

  objectionsTo(file: Document): Objection[] {
    const {folder} = this.#sources
    const settings = this.#layers.find((layer) => layer.file.path === file.path)
    // Settings that it cannot read may well name the file.
    const isInDoubt =
      this.#layers.length === 0 && Boolean(this.#sources.file(folder + settingsFile)?.text.includes('policyPaths'))
    if (file.format === 'toml') return objectionsToPolicy(file, this.#loads(file.path) || isInDoubt, folder)
    return settings ? objectionsToLists(file, settings.root) : []
  }

  wordsForOverruled(rule: PermissionRule, {origin}: Ruling): {how: string; advice: string} | undefined {
    const [own, winner] = [rule, origin].map((one) => this.#ranked.find((ranked) => ranked === one))
    if (!own || !winner || own.why || !(own.modes?.includes(this.#mode.name) ?? true)) return undefined
    // To be asked about what `tools.core` lists is the way to use that list.
    if (winner.rank === priorities.confirmed && own.rank === priorities.core) return undefined
    const byPriority = winner.rank > 999 ? '' : `, whose priority is ${winner.rank}`
    const canRise = own.file.format === 'toml' && winner.rank < 999
    return {
      how: own.rank === winner.rank ? ', which has the same priority and comes first' : byPriority,
      advice: canRise ? `give it a priority above ${winner.rank}` : 'remove one of the two'
    }
  }

  remedies(decision: Decision, attempt: Attempt): Remedy[] {
    const {origin} = this.decide({...attempt, value: attempt.value.replace(/\*+/g, '…')})
    const rank = this.#ranked.find((rule) => rule === origin)?.rank
    return remediesIn(this.#sources, {loads: this.#loads, namesAny: this.#named.length > 0, rank}, decision, attempt)
  }

  decide({action, value}: Attempt): Ruling {
    if (this.#unread) return undecided('it loads policies from outside the project', undefined, this.#unread)
    const sources = this.#sources
    if (action === 'read' || action === 'write') return this.#onPath(action, sources.absolute(value))
    if (action === 'run')
      return rulingOnCommand(
        {
          ruleFor: (command) => this.#ruleFor(shellTool, {command}),
          unruled: this.#unruled(action),
          acceptsEdits: this.#mode.name === 'autoEdit',
          isInProject: (word) => !word.includes('$') && sources.local(sources.pathOf(word)) !== undefined
        },
        value.trim()
      )
    const [server, tool] = serverAndTool(value)
    const rule = action === 'use' ? this.#ruleFor(value, {}) : this.#ruleFor(`mcp_${server}_${tool}`, {}, server)
    return (action === 'call' && this.#leftOut(server, tool)) || (rule ? byRule(rule, rule.why) : this.#unruled(action))
  }

  #leftOut(server: string, tool: string): Ruling | undefined {
    const entry = serversIn(this.#layers).find(({field}) => field.key === server)
    const lists = [
      {file: entry?.file, field: childOf(entry?.field, 'includeTools'), name: tool},
      {...lastAt(this.#layers, 'mcp', 'allowed'), name: server}
    ]
    const lacks = (list: Field, name: string): boolean =>
      !valuesIn(list).some((value) => value === name || value.startsWith(`${name}(`))
    const {file, field} = lists.find(({field: list, name}) => list && lacks(list, name)) ?? {}
    return file && field && {decision: 'deny', origin: originOf(file, field), why: 'it is not on that list'}
  }

  #onPath(action: 'read' | 'write', path: string): Ruling {
    const sources = this.#sources
    const more = pooledAt(this.#layers, 'context', 'includeDirectories').map(({text}) => sources.pathOf(text))
    const [local] = [sources.start, ...more].flatMap((folder) => within(folder, path) ?? [])
    if (local === undefined) return byDefault('deny', 'it lies outside the project')
    const refused = local.split('/').find((name) => refusedName.test(name))
    if (refused) return byDefault('deny', `its file tools refuse ${refused}`)
    const ignored = action === 'read' ? this.#ignored(within(sources.absolute(''), path) ?? '') : undefined
    if (ignored) return ignored
    const rule = this.#ruleFor(toolsOfActions[action], {file_path: path})
    const ruling = rule ? byRule(rule, rule.why) : this.#unruled(action)
    const isBuildFile = action === 'write' && (buildFiles.includes(nameOf(path)) || buildFile.test(nameOf(path)))
    return isBuildFile && ruling.decision === 'allow' ? byDefault('ask', 'that is a build file') : ruling
  }

  /** Its own ignore file has the last word, and then the nearest of git's. It reads none above the folder where it starts. */
  #ignored(path: string): Ruling | undefined {
    const obeys = (key: string): boolean => lastAt(this.#layers, 'context', 'fileFiltering', key)?.value !== false
    const paths = [
      ...(obeys('respectGeminiIgnore') ? [this.#sources.folder + ignoreFile] : []),
      ...(obeys('respectGitIgnore') ? ancestorsOf(path).map((folder) => `${folder}.gitignore`) : [])
    ]
    for (const file of paths.flatMap(
      (one) => (one.startsWith(this.#sources.folder) && path.startsWith(parentOf(one)) && this.#sources.file(one)) || []
    )) {
      const list = cached(this.#ignores, file.path, () => IgnoreList.of(ignoreRulesOf(file)))
      const rule = list.match(path.slice(parentOf(file.path).length))
      if (rule !== undefined) return rule ? byRule(rule) : undefined
      if (list.skipped) return undecided('a pattern has too many stars to match', undefined, list.skipped)
    }
    return undefined
  }
}
