// How OpenCode merges its rules into one list, of which the last that matches decides. A fork gives a dialect of its own.

import {posix} from 'node:path'
import {cached, childOf, type Document, type Field, isRecord, own, rootField, unique} from '@skillfence/core'
import {type LineCommand, type ShellLine, valuesOf} from '@skillfence/languages'
import type {Objection} from '../src/objection.js'
import {
  type Attempt,
  type ConfigLayer,
  type Decision,
  decisions,
  type PermissionFacts,
  type PermissionSources,
  type Permissions,
  type Remedy,
  type Ruling
} from '../src/permission-facts.js'
import {eachAt, lastAt, originOf} from '../src/permission-layers.js'
import {within} from '../src/permission-paths.js'
import {operandsOf} from '../src/permission-programs.js'
import {byDefault, byRule, onLine, serverAndTool, strictest, undecided} from '../src/permission-rulings.js'
import {PrefixIndex, prefixOf, wildcardTest} from '../src/wildcards.js'
import {flawOfKey, flawOfPattern} from './permission-flaws.js'
import {objectionsAcrossFiles} from './permission-objections.js'
import {remediesIn} from './permission-remedies.js'
import {keysOfActions, type OrderedRule} from './permission-rules.js'

export type BuiltInRule = [key: string, pattern: string, decision: Decision]

export interface OrderDialect extends Pick<PermissionFacts, 'basis'> {
  /** In the order in which they are merged. Each group of the project's is looked for from the root down. */
  userFiles: string[]
  projectFiles: string[][]
  /** The folders of agents in Markdown, the user's first. */
  agentFolders: string[]
  defaultAgent: string
  defaults: BuiltInRule[]
  /** What its own agents add to the defaults. */
  agents: Record<string, BuiltInRule[]>
  /** Its other tools, which a key of `permission` may name. */
  otherKeys: string[]
}

/** By tool and then by pattern. A later file keeps the place of a key that an earlier one has. */
type Merged = Map<string, Map<string, OrderedRule>>

interface Matcher {
  rule: OrderedRule | undefined
  decision: Decision
  test(key: string, value: string): boolean
}

const editTools = /^(?:write|patch|multiedit)$/
const touchesPaths = /^(?:cd|rm|cp|mv|mkdir|touch|chmod|chown|cat)$/
/** Its parser takes these for syntax, and not for commands. */
const unchecked = /^(?:cd|pushd|popd|export|declare|local|readonly|typeset|unset|\[)$/

export function permissionsInOrder(dialect: OrderDialect): PermissionFacts {
  return {
    basis: dialect.basis,
    files: dialect.projectFiles.flat(),
    alsoReads: dialect.agentFolders,
    keys: ['permission', 'tools', 'default_agent', 'agent.*.permission', 'agent.*.tools'],
    builtIn: [
      ...dialect.defaults.flatMap(([key, pattern]) =>
        key === 'read' ? {action: 'read' as const, value: pattern} : []
      ),
      {action: 'use', value: 'external_directory *'}
    ],
    read: (sources) => new Procedure(dialect, sources)
  }
}

/** A closing ` *` may match nothing, `?` is one character, and a backslash is a slash. */
export function patternTest(pattern: string): (text: string) => boolean {
  const tests = patternsOf(pattern.replaceAll('\\', '/')).map((one) => wildcardTest(one, '?'))
  return (text) => tests.some((test) => test(text))
}

function patternsOf(pattern: string): string[] {
  return pattern.endsWith(' *') ? [pattern.slice(0, -2), pattern] : [pattern]
}

function coveredBy(key: string, pattern: string, otherKeys: string[]): Attempt[] {
  if (flawOfKey(key) || flawOfPattern(key, pattern)?.basis === 'observed') return []
  const fits = patternTest(key)
  const ofActions = Object.entries(keysOfActions).flatMap(([action, name]) =>
    fits(name) ? patternsOf(pattern).map((value) => ({action, value}) as Attempt) : []
  )
  const ofOthers = otherKeys.filter(fits).map((name): Attempt => ({action: 'use', value: `${name} ${pattern}`}))
  const mayBeServer = pattern === '*' && /[_*]/.test(key) && !otherKeys.includes(key)
  const call = key.includes('_') ? key.replace('_', '/') : `${key}/*`
  const ofCustom: Attempt[] =
    ofActions.length + ofOthers.length === 0 && !mayBeServer ? [{action: 'use', value: `${key} ${pattern}`}] : []
  return [...ofActions, ...ofOthers, ...ofCustom, ...(mayBeServer ? [{action: 'call' as const, value: call}] : [])]
}

export class Procedure implements Permissions {
  /** Those that a later file replaces too. */
  readonly rules: OrderedRule[] = []
  readonly agents: string[]
  readonly agent: string
  readonly layers: ConfigLayer[]
  readonly #dialect: OrderDialect
  readonly #sources: PermissionSources
  readonly #matchers = new PrefixIndex<Matcher>()
  readonly #agentRuling: Partial<Ruling>

  constructor(dialect: OrderDialect, sources: PermissionSources, within = sources.scope) {
    const {userFiles, projectFiles, agentFolders, defaults, agents, defaultAgent} = dialect
    this.#dialect = dialect
    this.#sources = sources
    const paths = projectFiles.flatMap((names) => sources.chain.flatMap((folder) => names.map((name) => folder + name)))
    this.layers = sources.layers([...userFiles, ...paths], projectFiles[0]?.[0] ?? '')
    const chosen = lastAt(this.layers, 'default_agent')
    const scope = within?.type === 'agent' ? within : undefined
    const name = scope?.name ?? (chosen ? String(chosen.value) : defaultAgent)
    this.agent = name
    this.#agentRuling = {why: `by default for the agent ${name}`, origin: scope ? undefined : chosen?.origin}
    this.agents = unique([
      ...Object.keys(agents),
      ...agentFolders
        .flatMap((folder) => sources.filesIn(folder))
        .flatMap(({name}) => /^(.*)\.md$/.exec(name)?.[1] ?? []),
      ...eachAt(this.layers, 'agent').flatMap(({field}) => field.children.map(({key}) => key))
    ])
    const agentFiles = scope?.file
      ? [scope.file]
      : agentFolders.flatMap((folder) => sources.file(`${folder}${name}.md`) ?? [])
    const ofAgent = [
      ...this.layers.map(({file, root}) => ({file, root: childOf(childOf(root, 'agent'), name)})),
      ...agentFiles.map((file) => ({file, root: rootField(file)}))
    ]
    for (const [key, pattern, decision] of [...defaults, ...(own(agents, name) ?? [])])
      this.#add(key, pattern, decision)
    for (const merged of [this.#merged(this.layers), this.#merged(ofAgent, name)])
      for (const rule of [...merged.values()].flatMap((patterns) => [...patterns.values()]))
        this.#add(rule.key, rule.pattern, rule.decision, rule)
  }

  #add(key: string, written: string, decision: Decision, rule?: OrderedRule): void {
    const pattern = written.replace(/^(?:~|\$HOME)(?=\/|$)/, () => this.#sources.absolute('~'))
    const [fitsKey, fitsValue] = [patternTest(key), patternTest(pattern)]
    const prefix = /[*?]/.test(key) ? prefixOf(key) : `${key} ${prefixOf(pattern.replaceAll('\\', '/'))}`
    this.#matchers.add(prefix, {rule, decision, test: (name, value) => fitsKey(name) && fitsValue(value)})
  }

  /** The older `tools`, with its true and false, lies under all of `permission`. */
  #merged(layers: {file: Document; root: Field | undefined}[], agent?: string): Merged {
    const merged: Merged = new Map()
    for (const name of ['tools', 'permission'])
      for (const {file, root} of layers) {
        const whole = childOf(root, name)
        for (const holder of typeof whole?.value === 'string' ? [whole] : (whole?.children ?? [])) {
          const key = holder === whole ? '*' : name === 'tools' ? holder.key.replace(editTools, 'edit') : holder.key
          const patterns = cached(merged, key, () => new Map<string, OrderedRule>())
          // A map and a single decision do not merge: the later replaces the earlier.
          if (!isRecord(holder.value) || [...patterns.values()].some((rule) => rule.field === rule.holder))
            patterns.clear()
          for (const field of isRecord(holder.value) ? holder.children : [holder]) {
            const decision = decisions.find(
              (one) => one === (own({true: 'allow', false: 'deny'}, String(field.value)) ?? field.value)
            )
            if (!decision) continue
            const pattern = field === holder ? '*' : field.key
            const origin = originOf(file, field)
            const text = field === holder ? origin.text : `${holder.key}: ${origin.text}`
            const covers = coveredBy(key, pattern, this.#dialect.otherKeys)
            const rule = {...origin, text, decision, key, pattern, holder, field, agent, covers}
            patterns.set(pattern, rule)
            this.rules.push(rule)
          }
        }
      }
    return merged
  }

  #last(key: string, typed: string): Ruling {
    const value = typed.replaceAll('\\', '/')
    const {rule, decision = 'ask'} =
      this.#matchers.candidates(`${key} ${value}`).findLast(({test}) => test(key, value)) ?? {}
    if (rule) return byRule(rule)
    const isOfAgent = own(this.#dialect.agents, this.agent)?.some((one) => one[0] === key && one[2] === decision)
    return {...byDefault(decision), ...(isOfAgent && this.#agentRuling)}
  }

  /** Whether it has that agent built in, as one that may not edit. */
  deniesEdits(agent: string): boolean {
    return own(this.#dialect.agents, agent)?.some(([key, , decision]) => key === 'edit' && decision === 'deny') ?? false
  }

  objectionsTo({path}: Document): Objection[] {
    const as = (name: string): Procedure => new Procedure(this.#dialect, this.#sources, {type: 'agent', name})
    return objectionsAcrossFiles(this.#sources, this, as).flatMap(({file, ...objection}) =>
      file.path === path ? objection : []
    )
  }

  /** The config that is merged last has the last word. */
  remedies(decision: Decision, attempt: Attempt): Remedy[] {
    const {origin} = this.decide({...attempt, value: attempt.value.replace(/\*+/g, '…')})
    const deciding = this.rules.find((rule) => rule === origin)
    const last = this.layers.findLast(({file}) => !file.path.startsWith('~/'))?.file.path
    return remediesIn(this.#sources, last ?? this.#dialect.projectFiles[0]?.[0] ?? '', deciding, decision, attempt)
  }

  decide({action, value}: Attempt): Ruling {
    const [newer] = this.layers.flatMap(({file, root}) =>
      root.children.flatMap((field) => (field.key === 'permissions' ? originOf(file, field) : []))
    )
    if (newer) return undecided('the next generation of its config was not recorded', decisions, newer)
    if (action === 'run') return onLine(value, (line) => this.#onLine(line))
    const tool = serverAndTool(value).join('_')
    if (action === 'call') return this.#last(tool.replace(/[^\w…-]/g, '_'), '*')
    if (action === 'use') return this.#last(value.replace(/ .*/s, ''), value.replace(/^\S* /, ''))
    const path = this.#sources.absolute(value)
    return strictest(
      this.#last(keysOfActions[action], posix.relative(this.#sources.absolute(''), path)),
      ...this.#ifOutside(path)
    )
  }

  #ifOutside(path: string): Ruling[] {
    if (within(this.#sources.absolute(''), path) !== undefined) return []
    const ruling = this.#last('external_directory', posix.join(posix.dirname(path), '*'))
    return [{...ruling, why: 'it lies outside the project'}]
  }

  #onLine({commands}: ShellLine): Ruling {
    const [first = byDefault('allow'), ...rest] = commands.flatMap((command) => {
      const [program = ''] = valuesOf(command.words)
      const paths = touchesPaths.test(program) ? operandsOf(command.words.slice(1)).filter(({expands}) => !expands) : []
      const isSyntax = unchecked.test(program) || command.words.every(({text}) => /^\w+=/.test(text))
      return [
        ...(isSyntax ? [] : [this.#onCommand(command)]),
        ...paths.flatMap(({value}) => this.#ifOutside(this.#sources.pathOf(value)))
      ]
    })
    return strictest(first, ...rest)
  }

  /** Each command is matched as it is typed. After an operator, its parser gives the redirects to the whole chain. */
  #onCommand({text, withoutRedirects, followsOperator}: LineCommand): Ruling {
    return this.#last('bash', followsOperator ? withoutRedirects : text)
  }
}
