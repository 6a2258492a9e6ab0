// The syntax of rules such as `Bash(git push *)` and `Read(.env)`, and what each matches.

import {cached, oneLine, own} from '@skillfence/core'
import type {Attempt, Decision, Origin, PermissionRule, PermissionSources} from '../src/permission-facts.js'
import {IgnoreList, pathsCoveredBy, within} from '../src/permission-paths.js'
import {attempts} from '../src/permission-rulings.js'
import {PrefixIndex, prefixOf, wildcardTest} from '../src/wildcards.js'
import {flawOfRule, partsOfRule, pathless} from './permission-flaws.js'

export interface ToolRule extends PermissionRule {
  tool: string
  /** Left out for a rule about the whole tool. */
  specifier: string | undefined
}

/** The patterns, with `*` for any text, that a rule for commands stands for. */
function commandPatternsOf(specifier: string): string[] {
  if (!specifier.includes('*')) return [specifier]
  const pattern = oneLine(specifier)
  const head = pattern.slice(0, -2)
  if (pattern.endsWith(':*')) return [head, `${head} *`]
  return pattern.endsWith(' *') && !head.includes('*') ? [head, pattern] : [pattern]
}

type PathAction = 'read' | 'write'

interface CommandMatcher {
  rule: ToolRule
  isExact: boolean
  test(text: string): boolean
}

/** The rules of all of a host's files, pooled. Their order counts for nothing, but for exceptions among paths. */
export class RuleBook {
  readonly rules: ToolRule[] = []
  readonly #sources: PermissionSources

  readonly #commands = new Map<Decision, PrefixIndex<CommandMatcher>>()
  readonly #tools = new Map<Decision, PrefixIndex<{rule: ToolRule; test(name: string): boolean}>>()
  /** By action and decision, and then by the folder that the patterns run from. */
  readonly #paths = new Map<string, Map<string, IgnoreList<ToolRule>>>()

  constructor(sources: PermissionSources) {
    this.#sources = sources
  }

  /** `base` is the folder that a path with one slash in front runs from. */
  add(origin: Origin, decision: Decision, base: string): void {
    const parts = partsOfRule(origin.text)
    const tool = parts?.tool ?? ''
    const isWhole = ['', '*'].includes(parts?.specifier ?? '') && !(tool.startsWith('mcp__') && parts?.specifier)
    const rule: ToolRule = {...origin, decision, tool, specifier: isWhole ? undefined : parts?.specifier, covers: []}
    this.rules.push(rule)
    if (!parts) return
    if (rule.specifier === undefined) rule.covers = this.#addTool(rule)
    else if (tool === 'Bash') rule.covers = this.#addCommand(rule, rule.specifier)
    else if (tool === 'Read' || tool === 'Edit') rule.covers = this.#addPath(rule, rule.specifier, base)
    else if (/^[A-Z]/.test(tool) && !own(pathless, tool))
      rule.covers = this.#addName(rule, `${tool}(${rule.specifier.replace(/:\*$/, '*')})`, 'use')
    // What such a denial can match, nobody types. So nothing is lost when it goes.
    if (decision !== 'allow' && flawOfRule(rule.text, decision)?.basis === 'observed') rule.covers = []
  }

  #addTool(rule: ToolRule): Attempt[] {
    const {tool, decision} = rule
    const [lead, server = '', ...name] = tool.split('__')
    // An allow rule must name its tool, or its server, in full.
    if (decision === 'allow' && (lead === 'mcp' ? server : tool).includes('*')) return []
    if (lead === 'mcp') {
      this.#addName(rule, name.length > 0 ? tool : `${tool}__*`, 'call')
      return [{action: 'call', value: `${server}/${name.join('__') || '*'}`}]
    }
    const action = own({Bash: 'run', Read: 'read', Write: 'write'} as const, tool)
    const covers = this.#addName(rule, tool, 'use')
    return action ? [{action, value: '*'}] : /^[A-Z*]/.test(tool) ? covers : []
  }

  #addName(rule: ToolRule, pattern: string, action: Attempt['action']): Attempt[] {
    const index = cached(this.#tools, rule.decision, () => new PrefixIndex())
    index.add(prefixOf(pattern), {rule, test: wildcardTest(pattern)})
    return [{action, value: pattern}]
  }

  #addCommand(rule: ToolRule, specifier: string): Attempt[] {
    const index = cached(this.#commands, rule.decision, () => new PrefixIndex<CommandMatcher>())
    const patterns = commandPatternsOf(specifier)
    const [head = ''] = patterns
    // Before a closing `:*`, another star is only a character. An earlier version may have taken it for any text.
    if (specifier.endsWith(':*') && head.includes('*')) {
      index.add(head, {rule, isExact: false, test: (text) => text === head || text.startsWith(`${head} `)})
      rule.isOpaque = rule.decision === 'allow' || !flawOfRule(rule.text, rule.decision)
      return []
    }
    for (const pattern of patterns)
      index.add(prefixOf(pattern), {rule, isExact: !specifier.includes('*'), test: wildcardTest(pattern)})
    return attempts('run', patterns)
  }

  #addPath(rule: ToolRule, specifier: string, base: string): Attempt[] {
    const [, not = '', lead = '', rest = ''] = /^(!?)(\/\/|~\/|\/|\.\/)?(.*)$/s.exec(specifier) ?? []
    const folder = own({'//': '/', '~/': '~/', '/': base}, lead) ?? this.#sources.folder
    const anchored = lead === '' || lead === './' ? rest : `/${rest}`
    // As a restriction, `secrets/**` is read as `secrets`, which is a folder of that name at any depth.
    const pattern = rule.decision === 'allow' ? anchored : anchored.replace(/(?<=.)\/\*\*$/, '')
    const action = rule.tool === 'Read' ? 'read' : 'write'
    const lists = cached(this.#paths, `${action} ${rule.decision}`, () => new Map<string, IgnoreList<ToolRule>>())
    cached(lists, this.#sources.absolute(folder), () => new IgnoreList({ignoresCase: true})).add(not + pattern, rule)
    // An exception among the denials lets something pass, as an allow does.
    if (not) rule.decision = 'allow'
    const paths = pathsCoveredBy(pattern === anchored ? pattern : `${pattern}/`)
    return paths.map((path) => ({action, value: folder + path}))
  }

  /** A rule for a whole tool, or for one use of a tool that takes neither commands nor paths. */
  forTool(decision: Decision, name: string): ToolRule | undefined {
    const candidates = this.#tools.get(decision)?.candidates(name)
    return candidates?.find(({test}) => test(name))?.rule
  }

  /** A rule with no star minds how a command is typed. One with a star is tried on `plain`, and minds no runs of spaces. */
  forCommand(decision: Decision, typed: string, plain = typed): ToolRule | undefined {
    return this.forExactCommand(decision, typed) ?? this.#find(decision, plain.replace(/[ \t]+/g, ' '), false)
  }

  forExactCommand(decision: Decision, text: string): ToolRule | undefined {
    return this.#find(decision, text, true)
  }

  #find(decision: Decision, text: string, wantsExact: boolean): ToolRule | undefined {
    const candidates = this.#commands.get(decision)?.candidates(text)
    return candidates?.find(({isExact, test}) => isExact === wantsExact && test(text))?.rule
  }

  get deniesSomeRead(): boolean {
    return this.#paths.has('read deny') || this.forTool('deny', 'Read') !== undefined
  }

  /** `path` is absolute. */
  forPath(decision: Decision, action: PathAction, path: string): ToolRule | undefined {
    for (const [folder, list] of this.#paths.get(`${action} ${decision}`) ?? []) {
      const local = within(folder, path)
      const rule = local && list.match(this.#sources.isFolder(path) ? `${local}/` : local)
      if (rule) return rule
    }
    return undefined
  }

  /** A rule whose path would cost too much to match. */
  get skipped(): ToolRule | undefined {
    return [...this.#paths.values()].flatMap((lists) => [...lists.values()]).find(({skipped}) => skipped)?.skipped
  }
}
