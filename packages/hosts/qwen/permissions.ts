// Qwen Code's rules look like Claude Code's, and match in another way: `Bash(git push)` takes any arguments after it,
// and a path is a glob from one folder, so that `Read(.env)` is not also `api/.env`.

import {posix} from 'node:path'
import {childOf, Globs, own} from '@skillfence/core'
import {type LineCommand, valuesOf} from '@skillfence/languages'
import {partsOfRule} from '../claude/permission-flaws.js'
import {remediesIn} from '../claude/permission-remedies.js'
import {
  type Attempt,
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
import {eachAt, lastAt, originOf, pooledAt, valuesIn} from '../src/permission-layers.js'
import {IgnoreList, ignoreRulesOf, isTooCostly, pathsCoveredBy, within} from '../src/permission-paths.js'
import {mayOnlyRead, operandsOf} from '../src/permission-programs.js'
import {
  allowOrAsk,
  attempts,
  byDefault,
  byRule,
  inPlaceOfAsking,
  onLine,
  serverAndTool,
  strictest,
  undecided
} from '../src/permission-rulings.js'
import {PrefixIndex, prefixOf, wildcardTest} from '../src/wildcards.js'
import {toolAliases} from './hooks.js'
import {rulesFor} from './permission-remedies.js'

const settingsPath = '.qwen/settings.json'
const ignoreFile = '.qwenignore'
const sharedIgnoreFiles = ['.agentignore', '.aiignore']
const lists: Record<Decision, string[]> = {
  deny: ['permissions.deny', 'tools.exclude'],
  ask: ['permissions.ask'],
  allow: ['permissions.allow', 'tools.allowed']
}
const actionsOfTools = {run_shell_command: 'run', read_file: 'read', write_file: 'write', edit: 'write'} as const
const toolsByName = new Map(Object.entries(toolAliases).flatMap(([tool, names]) => names.map((name) => [name, tool])))

const surelyReads = /^(?:cat|cd|echo|grep|head|ls|pwd|tail|wc|which|whoami|git (?:status|diff|log|show))(?: |$)/
const touchesFiles = {
  read: /^(?:cat|grep|head|tail|less|more|wc|sort|sed|awk)$/,
  write: /^(?:rm|touch|mkdir|tee|mv|chmod)$/
}
/** In the mode `auto`, it sets aside an allow that lets a shell or an interpreter run anything. */
const runsAnything = /^(?:\*|(?:(?:ba|z)?sh|python[\d.]*|node|deno|bun|ruby|perl|php|npx|eval|env|sudo|xargs) ?\*)$/
const steersIt =
  /(?:^|\/)(?:\.(?:qwen|git|husky|github)\/|(?:QWEN|AGENTS)\.md$|(?:\.mcp|package)\.json$|\.npmrc$|Makefile$)/

interface Matcher {
  rule: PermissionRule
  test(value: string): boolean
}

class Procedure implements Permissions {
  readonly rules: PermissionRule[] = []
  readonly #sources: PermissionSources
  readonly #matchers = new PrefixIndex<Matcher>()
  readonly #mode: string
  readonly #modeOrigin: Origin | undefined
  readonly #ignored: IgnoreList<PermissionRule>
  readonly #trusted = new Map<string, Origin | undefined>()
  #skipped: Origin | undefined

  constructor(sources: PermissionSources) {
    this.#sources = sources
    const layers = sources.layers([`~/${settingsPath}`, sources.folder + settingsPath], settingsPath)
    const mode = lastAt(layers, 'tools', 'approvalMode')
    this.#mode = String(mode?.value ?? 'auto').replace('_', '-')
    this.#modeOrigin = mode?.origin
    for (const decision of decisions)
      for (const origin of lists[decision].flatMap((key) => pooledAt(layers, ...key.split('.'))))
        this.#add({...origin, decision, covers: []})
    for (const {file, field} of eachAt(layers, 'mcpServers'))
      for (const server of field.children) {
        const trust = childOf(server, 'trust')
        this.#trusted.set(server.key, trust?.value === true ? originOf(file, trust) : undefined)
      }
    const [respects, custom] = ['respectQwenIgnore', 'customIgnoreFiles'].map((key) =>
      lastAt(layers, 'context', 'fileFiltering', key)
    )
    const names =
      respects?.value === false ? [] : [ignoreFile, ...(custom ? valuesIn(custom.field) : sharedIgnoreFiles)]
    const ignoring = names.flatMap((name) => ignoreRulesOf(sources.file(sources.folder + name)))
    this.#ignored = IgnoreList.of(ignoring)
    this.rules = this.rules.concat(ignoring.filter(({file}) => file.path === sources.folder + ignoreFile))
    this.#skipped ??= this.#ignored.skipped
  }

  #add(rule: PermissionRule): void {
    this.rules.push(rule)
    const {tool: name = '', specifier} = partsOfRule(rule.text.trim()) ?? {}
    const action = own(actionsOfTools, toolsByName.get(name) ?? name)
    const addPattern = (action: Attempt['action'], value: string): void => {
      rule.covers.push({action, value})
      this.#matchers.add(`${action} ${prefixOf(value)}`, {rule, test: wildcardTest(value)})
    }
    if (name.startsWith('mcp__')) {
      const [, server, ...tool] = name.split('__')
      addPattern('call', `${server}/${tool.join('__') || '*'}`)
    } else if (action === 'run') {
      const pattern = (specifier || '*').replaceAll(':*', ' *')
      const head = pattern.includes('*') ? /^(.*) \*$/s.exec(pattern)?.[1] : pattern
      if (rule.decision === 'allow' && this.#mode === 'auto' && runsAnything.test(pattern))
        rule.covers.push({action, value: pattern})
      else for (const value of head === undefined ? [pattern] : [head, `${head} *`]) addPattern(action, value)
    } else if (action && specifier) this.#addPath(rule, action, specifier)
    else if (name !== '') addPattern(action ?? 'use', action ? '*' : specifier ? `${name}(${specifier})` : `${name}*`)
  }

  #addPath(rule: PermissionRule, action: 'read' | 'write', specifier: string): void {
    const [, lead = '', glob = ''] = /^(\/\/|~\/|\/|\.\/)?(.*)$/s.exec(specifier) ?? []
    const folder = own({'//': '/', '~/': '~/'}, lead) ?? this.#sources.folder
    rule.covers = pathsCoveredBy(`/${glob}`).map((path) => ({action, value: folder + path}))
    if (isTooCostly(glob)) this.#skipped ??= rule
    else {
      const [globs, base] = [new Globs([glob]), this.#sources.absolute(folder)]
      this.#matchers.add(`${action} `, {
        rule,
        test: (path) => within(base, path) !== undefined && globs.selects(posix.relative(base, path))
      })
    }
  }

  /** Any denial wins, and then any question. */
  #ruleFor(action: Attempt['action'], value: string): Ruling | undefined {
    const fitting = this.#matchers.candidates(`${action} ${value}`).filter(({test}) => test(value))
    const [rule] = decisions.flatMap((decision) => fitting.find((one) => one.rule.decision === decision)?.rule ?? [])
    return rule && byRule(rule)
  }

  remedies(decision: Decision, attempt: Attempt): Remedy[] {
    return remediesIn(this.#sources, settingsPath, decision, rulesFor(decision, attempt))
  }

  decide(attempt: Attempt): Ruling {
    const [mode, origin] = [this.#mode, this.#modeOrigin]
    const ruling = this.#byRules(attempt)
    const local = attempt.action === 'write' ? this.#sources.local(attempt.value) : undefined
    // These two modes skip the question even where a rule asks for it.
    const skipsQuestion = mode === 'yolo' || (mode === 'auto-edit' && attempt.action === 'write')
    if (ruling.decision === 'deny' || (ruling.decision === 'ask' && ruling.origin && !skipsQuestion)) return ruling
    if (this.#skipped) return undecided('a path has too many stars to match', decisions, this.#skipped)
    if (skipsQuestion) return inPlaceOfAsking(ruling, {decision: 'allow', origin})
    if (mode === 'plan' && attempt.action !== 'read' && (ruling.origin || ruling.decision !== 'allow'))
      return undecided('it changes nothing until its plan is approved', ['deny', 'ask'], origin)
    const classified = undecided(`${origin ? 'in this mode' : 'by default'} a classifier decides`, decisions, origin)
    if (mode === 'auto' && local !== undefined && steersIt.test(local)) return classified
    if (local !== undefined && mode === 'auto')
      return inPlaceOfAsking(ruling, origin ? {decision: 'allow', origin} : byDefault('allow'))
    return mode === 'auto' ? inPlaceOfAsking(ruling, classified) : ruling
  }

  #byRules({action, value}: Attempt): Ruling {
    if (action === 'run')
      return onLine(value, ({commands, constructs}) => {
        const [first = byDefault('ask'), ...rest] = commands.map((command) => this.#onCommand(command))
        const ruling = strictest(first, ...rest)
        return constructs.has('substitution') && ruling.decision === 'deny' && first.decision !== 'deny'
          ? undecided('its rules do not see a command inside $(...)', decisions, ruling.origin)
          : ruling
      })
    if (action === 'use') return this.#ruleFor(action, value) ?? byDefault('ask')
    if (action === 'call') {
      const [server, tool] = serverAndTool(value)
      const origin = this.#trusted.get(server)
      return this.#ruleFor(action, `${server}/${tool}`) ?? (origin ? {decision: 'allow', origin} : byDefault('ask'))
    }
    const local = action === 'read' ? this.#sources.local(value) : undefined
    const ignoring = this.#ignored.match(local ?? '')
    if (ignoring) return byRule(ignoring)
    return this.#ruleFor(action, this.#sources.absolute(value)) ?? byDefault(local === undefined ? 'ask' : 'allow')
  }

  /** A rule that keeps it from a file holds for the commands and redirects that it knows to touch that file too. */
  #onCommand({text, words, redirects}: LineCommand): Ruling {
    const start = words.findIndex((word) => !/^\w+=/.test(word.text))
    const [program = '', ...args] = valuesOf(words.slice(Math.max(start, 0)))
    const typed = start > 0 ? text.slice(text.indexOf(words[start]?.text ?? '', words[0]?.text.length)) : text
    const writes = redirects.some(({does}) => does === 'writes')
    const unruled =
      writes || !mayOnlyRead([program, ...args])
        ? byDefault('ask')
        : start === 0 && surelyReads.test(typed) && !words.some(({expands}) => expands)
          ? byDefault('allow', 'it only reads')
          : allowOrAsk('it may take this for a command that only reads')
    const action = (['read', 'write'] as const).find((one) => touchesFiles[one].test(program))
    const touched = [
      ...operandsOf(words.slice(start + 1)).map((target) => ({action, target})),
      ...redirects.map(({does, target}) => ({action: own({reads: 'read', writes: 'write'} as const, does), target}))
    ]

    const onFiles = touched.flatMap(
      ({action, target}) => (action && target && this.#ruleFor(action, this.#sources.pathOf(target.value))) || []
    )
    return strictest(this.#ruleFor('run', typed) ?? unruled, ...onFiles.filter(({decision}) => decision !== 'allow'))
  }
}

export const qwenPermissions: PermissionFacts = {
  basis: 'observed',
  files: [settingsPath, ignoreFile],
  alsoReads: sharedIgnoreFiles,
  keys: [...Object.values(lists).flat(), 'tools.approvalMode', 'mcpServers.*.trust'],
  builtIn: attempts('run', ['ls *', 'cat *', 'git status']),
  read: (sources) => new Procedure(sources)
}
