// How Codex decides: https://developers.openai.com/codex/rules and /permissions, as far as the recordings bear them out.
// Most of what it allows runs in a sandbox, and its rules are about commands alone.

import {childOf, type Document, type Field, Globs, isRecord, nameOf, own} from '@skillfence/core'
import {type ShellLine, valuesOf} from '@skillfence/languages'
import type {Objection} from '../src/objection.js'
import {
  type Attempt,
  type ConfigLayer,
  type Decision,
  decisions,
  type Origin,
  type PermissionFacts,
  type PermissionRule,
  type PermissionSources,
  type Permissions,
  type Remedy,
  type Ruling
} from '../src/permission-facts.js'
import {type Configured, eachAt, lastAt, originOf, valuesIn} from '../src/permission-layers.js'
import {isTooCostly, within} from '../src/permission-paths.js'
import {
  allowOrAsk,
  attempts,
  byDefault,
  byRule,
  eitherOf,
  inPlaceOfAsking,
  onLine,
  refusalOfQuestions,
  serverAndTool,
  strictest,
  undecided
} from '../src/permission-rulings.js'
import {PrefixIndex} from '../src/wildcards.js'
import {objectionsToRulesFile, rulesFolder, strayRules} from './permission-objections.js'
import {configFile, remediesIn} from './permission-remedies.js'
import {fits, type PrefixRule, prefixRulesOf} from './permission-rules.js'
import {hasForcedRemoval, isSplit} from './permission-shell.js'

const protectedPath = /^\.(?:git|codex|agents|aws)(?:\/|$)/
const guarded: Ruling = {...byDefault('ask', 'that path is protected'), isEnforced: true}
const builtInProfiles = {
  ':read-only': 'read-only',
  ':workspace': 'workspace-write',
  ':danger-full-access': 'danger-full-access'
}

/** An entry of a permission profile, which the sandbox enforces. */
interface PathRule extends PermissionRule {
  path: string
  access: string
}

export const codexPermissions: PermissionFacts = {
  basis: 'observed',
  files: [configFile, `${rulesFolder}*.rules`],
  strays: strayRules,
  keys: [
    'permissions.*.filesystem',
    ...['enabled_tools', 'disabled_tools', 'default_tools_approval_mode', 'tools.*.approval_mode'].map(
      (key) => `mcp_servers.*.${key}`
    )
  ],
  builtIn: [{action: 'run', value: 'rm -rf *'}, ...attempts('write', ['.git/*', '~/*'])],
  read: (sources) => new Procedure(sources)
}

class Procedure implements Permissions {
  readonly rules: PermissionRule[]
  readonly #sources: PermissionSources
  readonly #layers: ConfigLayer[]
  readonly #index = new PrefixIndex<PrefixRule>()
  readonly #programPaths: Map<string, string[]>
  readonly #pathRules: PathRule[]
  /** The fault for which it has dropped every rules file, or else the code that may hold more rules. */
  readonly #fault: Origin | undefined
  readonly #computed: Origin | undefined
  readonly #sandbox: {mode: string | undefined; origin?: Origin | undefined}

  constructor(sources: PermissionSources) {
    this.#sources = sources
    const folders = ['~/', ...sources.chain]
    const paths = folders.map((folder) => folder + configFile)
    this.#layers = sources.layers(paths, configFile)
    const files = folders
      .flatMap((folder) => sources.filesIn(folder + rulesFolder))
      .filter(({name}) => name.endsWith('.rules'))
    const read = files.map((file) => ({file, ...file.derive(prefixRulesOf)}))
    this.#fault = read.flatMap(({file, faults}) => faults.map((fault) => faultIn(file, fault)))[0]
    this.#computed = read.find(({computed}) => computed)?.computed
    this.#programPaths = new Map(read.flatMap(({programPaths}) => programPaths))
    const prefixRules = read.flatMap(({rules}) => rules)
    for (const rule of this.#fault ? [] : prefixRules) {
      const plain = rule.pattern.findIndex((choices) => choices.length > 1)
      this.#index.add(rule.pattern.slice(0, plain === -1 ? undefined : plain).join(' '), rule)
    }
    const profiles = this.#profiles()
    const [mode, profile] = [this.#set('sandbox_mode'), this.#set('default_permissions')]
    this.#sandbox = profile
      ? {mode: own(builtInProfiles, profiles.at(-1) ?? ''), origin: profile.origin}
      : {mode: String(mode?.value ?? 'workspace-write'), origin: mode?.origin}
    this.#pathRules = profiles.toReversed().flatMap((name) => this.#pathRulesOf(name))
    const ofCode = read.flatMap(({file, computed}) =>
      computed ? {...computed, text: file.text, decision: 'allow' as const, covers: [], isOpaque: true} : []
    )
    const ofServers = eachAt(this.#layers, 'mcp_servers').flatMap(({file, field}) =>
      field.children.flatMap((server) => rulesOfServer(file, server))
    )
    this.rules = [...prefixRules, ...ofCode, ...this.#pathRules, ...ofServers]
  }

  #set(...keys: string[]): Configured | undefined {
    return lastAt(this.#layers, ...keys)
  }

  /** The profile in use, and each that it extends. */
  #profiles(): string[] {
    const names: string[] = []
    let next = this.#set('default_permissions')?.value
    while (typeof next === 'string' && !names.includes(next)) {
      names.push(next)
      next = this.#set('permissions', next, 'extends')?.value
    }
    return names
  }

  #pathRulesOf(profile: string): PathRule[] {
    return eachAt(this.#layers, 'permissions', profile, 'filesystem').flatMap(({field: table, file}) =>
      table.children.flatMap((outer) =>
        (isRecord(outer.value) ? outer.children : [outer]).flatMap((field): PathRule[] => {
          const base = /^:(?:workspace|project)_roots$/.test(outer.key) ? this.#sources.folder : `${outer.key}/`
          const path =
            outer.key === ':root' ? '/' : (field === outer ? base : base + field.key).replace(/(?:^|\/)\.?$/, '')
          const access = String(field.value).replace('none', 'deny')
          const decision = own({deny: 'deny', read: 'ask', write: 'allow'} as const, access)
          if (!decision) return []
          const isOpaque = /^:|[*?[]/.test(path)
          const covers = (['read', 'write'] as const).map((action) => ({action, value: path || '*'}))
          return [{...originOf(file, field), decision, path, access, covers: isOpaque ? [] : covers, isOpaque}]
        })
      )
    )
  }

  objectionsTo(file: Document): Objection[] {
    return file.format === 'toml' ? [] : objectionsToRulesFile(file, this.#sources)
  }

  wordsForOverruled({decision}: PermissionRule): {how: string; advice: string} | undefined {
    return decision === 'allow'
      ? {how: ', which is stricter', advice: 'narrow that rule, or remove this one'}
      : undefined
  }

  remedies(decision: Decision, attempt: Attempt): Remedy[] {
    return remediesIn(this.#sources, decision, attempt)
  }

  #byRules({action, value}: Attempt): Ruling {
    if (action === 'run') return onLine(value, (line) => this.#onLine(line))
    if (action === 'call') return this.#onCall(...serverAndTool(value))
    return action === 'use' ? byDefault('ask') : this.#onPath(action, this.#sources.absolute(value))
  }

  decide({action, value}: Attempt): Ruling {
    const ruling = this.#byRules({action, value})
    const [policy, reviewer] = [this.#set('approval_policy'), this.#set('approvals_reviewer')]
    const refusal = refusalOfQuestions(policy?.origin)
    if (policy?.value === 'never') {
      // With no sandbox either, nothing holds back the tool of a server.
      const isFree = action === 'call' && this.#sandbox.mode === 'danger-full-access'
      return inPlaceOfAsking(ruling, isFree ? {decision: 'allow', origin: policy.origin} : refusal)
    }
    const kinds = childOf(policy?.field, 'granular')
    const doubt = undecided('it may refuse what it would ask about', ['deny', 'ask'], policy?.origin)
    if (kinds && action === 'call') return inPlaceOfAsking(ruling, doubt)
    // It asks about a forced removal whichever kind is off.
    const kind = action === 'run' ? ruling.origin && 'rules' : 'sandbox_approval'
    if (kind && childOf(kinds, kind)?.value === false) return inPlaceOfAsking(ruling, refusal)
    if (!reviewer || reviewer.value === 'user') return ruling
    return inPlaceOfAsking(ruling, undecided('a model answers its questions', decisions, reviewer.origin))
  }

  #unasked(why?: string): Ruling {
    const {mode, origin} = this.#sandbox
    return mode === 'danger-full-access'
      ? {decision: 'allow', origin, why}
      : {...byDefault('allow', why), sandboxed: true}
  }

  #match(words: string[]): Ruling | undefined {
    const [first, ...rest] = this.#index
      .candidates(words.join(' '))
      .filter(({pattern}) => fits(pattern, words))
      .map((rule) => byRule(rule))
    return first && strictest(first, ...rest)
  }

  #onLine(line: ShellLine): Ruling {
    const ruling = isSplit(line) ? this.#onParts(line) : this.#onWhole(line)
    if (this.#fault) return {...ruling, origin: this.#fault, why: 'it drops every rules file for this fault'}
    if (!this.#computed) return ruling
    const origin = {...this.#computed, text: ''}
    return strictest(ruling, undecided('a rules file works its rules out in code', decisions, origin))
  }

  #unruled(line: ShellLine, why?: string): Ruling {
    return hasForcedRemoval(line) ? byDefault('ask', 'it removes files by force') : this.#unasked(why)
  }

  #onParts(line: ShellLine): Ruling {
    const rulings = line.commands.map((command) => {
      const [program = '', ...args] = valuesOf(command.words)
      // It knows a program by the last part of its path too, unless a rules file says where that program lies.
      const isKnownByName = this.#programPaths.get(nameOf(program))?.includes(program) ?? true
      const byName = isKnownByName ? this.#match([nameOf(program), ...args]) : undefined
      return this.#match([program, ...args]) ?? byName ?? this.#unruled({...line, commands: [command]})
    })
    const ruling = strictest(rulings[0] ?? this.#unasked(), ...rulings.slice(1))
    // Only a line whose every part a rule allows leaves the sandbox.
    return (ruling.decision === 'allow' && rulings.find(({sandboxed}) => sandboxed)) || ruling
  }

  #onWhole(line: ShellLine): Ruling {
    const unruled = this.#unruled(line, 'no rule applies to a line that is more than plain words')
    const [forShell] = ['bash', 'zsh', '/bin/bash', '/bin/zsh'].flatMap(
      (shell) => this.#match([shell, '-lc', line.text]) ?? []
    )
    return forShell ? eitherOf(unruled, forShell, 'a rule for the shell itself may apply') : unruled
  }

  #onPath(action: 'read' | 'write', path: string): Ruling {
    const sources = this.#sources
    const {mode, origin} = this.#sandbox
    const local = sources.local(path)
    const glob = this.#pathRules.find(
      ({isOpaque, path: pattern}) =>
        isOpaque &&
        !pattern.startsWith(':') &&
        !isTooCostly(pattern) &&
        new Globs([sources.absolute(pattern).slice(1)]).selects(path.slice(1))
    )
    if (glob?.access === 'deny' && action === 'read')
      return {...byRule(glob, 'its sandbox enforces that'), isEnforced: true}
    // The other special names stand for folders of the system, such as the temporary one.
    const unread =
      glob ??
      this.#pathRules.find(
        ({path: pattern}) => isTooCostly(pattern) || (pattern.startsWith(':') && local === undefined)
      )
    if (unread) return undecided('a permission profile decides in a way that was not recorded', decisions, unread)
    const rule = this.#pathRules
      .filter((one) => !one.isOpaque && within(sources.absolute(one.path), path) !== undefined)
      .sort((left, right) => sources.absolute(left.path).length - sources.absolute(right.path).length)
      .at(-1)
    if (!rule && !mode) return undecided('the permission profile says nothing of that path', decisions, origin)
    if (action === 'read')
      return rule?.access === 'deny'
        ? {...byRule(rule, 'its sandbox enforces that'), isEnforced: true}
        : this.#unasked()
    if (rule && rule.access !== 'write') return {decision: 'ask', origin: rule}
    if (rule)
      return protectedPath.test(within(sources.absolute(rule.path), path) ?? '')
        ? guarded
        : {...byRule(rule), sandboxed: true}
    if (mode !== 'workspace-write') return mode === 'read-only' ? {decision: 'ask', origin} : this.#unasked()
    const more = valuesIn(this.#set('sandbox_workspace_write', 'writable_roots')?.field)
    const [inRoot] = [sources.start, ...more.map((root) => sources.pathOf(root))].flatMap(
      (root) => within(root, path) ?? []
    )
    if (inRoot !== undefined) return protectedPath.test(inRoot) ? guarded : this.#unasked()
    if (within('/tmp', path) !== undefined) return allowOrAsk('its sandbox may let it write to the temporary folder')
    return byDefault('ask', 'it lies outside the project')
  }

  #onCall(server: string, tool: string): Ruling {
    const set = (...keys: string[]): Configured | undefined => this.#set('mcp_servers', server, ...keys)
    const [isOn, enabled, disabled] = [set('enabled'), set('enabled_tools'), set('disabled_tools')]
    const lists = (list: Configured): boolean => valuesIn(list.field).includes(tool)
    if (disabled && lists(disabled)) return {decision: 'deny', origin: disabled.origin}
    if (enabled && !lists(enabled))
      return {decision: 'deny', origin: enabled.origin, why: 'the tool is not on that list'}
    if (isOn?.value === false) return {decision: 'deny', origin: isOn.origin, why: 'the server is off'}
    const mode = set('tools', tool, 'approval_mode') ?? set('default_tools_approval_mode')
    if (mode?.value === 'approve') return {decision: 'allow', origin: mode.origin}
    return mode?.value === 'prompt'
      ? {decision: 'ask', origin: mode.origin}
      : {decision: 'ask', why: 'by default, unless the server marks the tool as read-only'}
  }
}

function rulesOfServer(file: Document, server: Field): PermissionRule[] {
  const ruleFor = (field: Field | undefined, decision: Decision, tools: string[]): PermissionRule[] => {
    const calls = tools.map((tool) => `${server.key}/${tool}`)
    return field ? [{...originOf(file, field), decision, covers: attempts('call', calls)}] : []
  }
  const ofMode = (field: Field | undefined, tool: string): PermissionRule[] =>
    ruleFor(field, field?.value === 'approve' ? 'allow' : 'ask', [tool])
  const [enabled, disabled] = [childOf(server, 'enabled_tools'), childOf(server, 'disabled_tools')]
  return [
    ...ruleFor(enabled, 'deny', ['*', ...valuesIn(enabled)]),
    ...ruleFor(disabled, 'deny', valuesIn(disabled)),
    ...ofMode(childOf(server, 'default_tools_approval_mode'), '*'),
    ...(childOf(server, 'tools')?.children ?? []).flatMap((tool) => ofMode(childOf(tool, 'approval_mode'), tool.key))
  ]
}

function faultIn(file: Document, {at, problem}: {at?: unknown; problem: string}): Origin {
  return {file, at: at as Origin['at'], text: problem}
}
