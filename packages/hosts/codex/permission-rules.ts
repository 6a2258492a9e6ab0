// Codex's `prefix_rule`: what each matches, and the faults for which Codex drops every rules file.

import {type Document, limits, listed, own, quote, replacement, type Span, words} from '@skillfence/core'
import {readShellLine, shellQuoted, valuesOf} from '@skillfence/languages'
import type {Objection} from '../src/objection.js'
import {observed} from '../src/outcome.js'
import type {Attempt, Decision, Origin, PermissionRule} from '../src/permission-facts.js'
import {byteOrderMark} from '../src/permission-rulings.js'
import {type Call, rulesFileOf, type Value} from './rules-file.js'

export interface PrefixRule extends PermissionRule {
  /** For each leading word, the texts that it may be. */
  pattern: string[][]
  patternAt: Span
}

export interface PrefixRules {
  rules: PrefixRule[]
  faults: Objection[]
  /** The paths at which a program counts as the one that a rule names. */
  programPaths: [string, string[]][]
  /** Code whose rules cannot be known without running it. */
  computed: Origin | undefined
}

export const decisionNames: Record<Decision, string> = {allow: 'allow', ask: 'prompt', deny: 'forbidden'}
const ruleKeys = ['pattern', 'decision', 'justification', 'match', 'not_match']
const byName = Object.fromEntries(Object.entries(decisionNames).map(([decision, name]) => [name, decision as Decision]))

export function fits(pattern: string[][], words: string[]): boolean {
  return pattern.every((choices, index) => choices.includes(words[index] as string))
}

function fault(id: string, at: Span, problem: string, advice: string, about = 'syntax'): Objection {
  return {id, at, problem, advice, about, outcome: observed('disarming')}
}

export function prefixRulesOf(file: Document): PrefixRules {
  const {calls, computed, unclosed, foreign} = rulesFileOf(file)
  const originAt = (at: Span): Origin => ({file, at, text: file.slice(at)})
  const found: PrefixRules = {rules: [], faults: [], programPaths: [], computed: computed && originAt(computed)}
  if (unclosed)
    found.faults.push(fault('unclosed-rule', unclosed, 'this rule never closes', 'close its brackets and quotes'))
  if (file.bom) found.faults.push(byteOrderMark(observed('disarming')))
  if (foreign) {
    const advice = 'start each rule with prefix_rule( and each comment with #, with no indent'
    found.faults.push(
      fault('not-a-rule', file.lines.around(foreign.start), 'this line is neither a rule nor a comment', advice)
    )
  }
  for (const {args} of calls.filter(({name}) => name === 'host_executable'))
    found.programPaths.push([String(args.get('name')?.value), textsOf(args.get('paths')?.value) ?? []])
  for (const call of calls.filter(({name}) => !['host_executable', 'network_rule'].includes(name))) {
    const {args, at} = call
    const [written, named] = [args.get('pattern'), args.has('decision') ? args.get('decision')?.value : 'allow']
    const pattern = call.name === 'prefix_rule' ? patternOf(written) : undefined
    const decision = typeof named === 'string' ? own(byName, named) : undefined
    const faults = call.name === 'prefix_rule' ? faultsOfArguments(call) : []
    if (faults.length > 0) found.faults.push(...faults)
    else if (typeof named === 'string' && !decision) found.faults.push(badDecision(file, call, named))
    else if (!pattern || !decision || !written) found.computed ??= originAt(at)
    else {
      const text = `${pattern.map((choices) => choices.map(shellQuoted).join('|')).join(' ')}: ${named}`
      found.rules.push({file, at, text, decision, pattern, patternAt: written.at, ...coveredBy(pattern)})
      found.faults.push(...faultsOfPattern(call, pattern))
    }
  }
  return found
}

function textsOf(value: Value['value']): string[] | undefined {
  const texts = Array.isArray(value) ? value.map((item) => item.value) : [value]
  return texts.every((text) => typeof text === 'string') ? texts : undefined
}

function patternOf(written: Value | undefined): string[][] | undefined {
  const pattern = Array.isArray(written?.value) ? written.value.map(({value}) => textsOf(value)) : undefined
  return pattern?.every((choices) => choices !== undefined) ? pattern : undefined
}

/** A star, or several words as the name of a program, can be matched only by a command that nobody types. */
export function isDeadWord(word: string, index: number): boolean {
  return word === '*' || (index === 0 && /\s/.test(word))
}

function coveredBy(pattern: string[][]): {covers: Attempt[]; isOpaque?: boolean} {
  if (pattern.reduce((count, {length}) => count * length, 1) > limits.alternatives) return {covers: [], isOpaque: true}
  const lines = pattern.reduce(
    (starts, choices, index) =>
      starts.flatMap((start) =>
        choices.flatMap((word) => (isDeadWord(word, index) ? [] : `${start}${shellQuoted(word)} `))
      ),
    ['']
  )
  return {covers: lines.map((line) => ({action: 'run', value: `${line}*`}))}
}

function badDecision(file: Document, {at, args}: Call, named: string): Objection {
  const meant = own({deny: 'forbidden', forbid: 'forbidden', block: 'forbidden', ask: 'prompt'}, named.toLowerCase())
  const place = args.get('decision')?.at ?? at
  const advice = meant ? `write "${meant}"` : 'use "allow", "prompt" or "forbidden"'
  return {
    ...fault('unknown-decision', at, `the decision cannot be ${quote(named)}`, advice, `decision ${named}`),
    ...(meant && replacement(file, place, `"${meant}"`, at))
  }
}

function faultsOfArguments({args}: Call): Objection[] {
  return [...args].flatMap(([key, {at, value}]) => {
    const ofKey = (id: string, problem: string, advice: string): Objection =>
      fault(id, at, problem, advice, `${id} ${key}`)
    if (key !== '' && !ruleKeys.includes(key))
      return ofKey('unknown-rule-key', `a rule has no ${quote(key)}`, `use only ${listed(ruleKeys, 'and')}`)
    if (typeof value !== 'string') return []
    const quoted = words(value).map((word) => JSON.stringify(word))
    if (key === 'pattern')
      return ofKey('pattern-as-text', 'the pattern must be a list of words', `write [${quoted.join(', ')}]`)
    return key === 'justification' && value.trim() === ''
      ? ofKey('empty-justification', 'the justification is empty', 'give a reason, or remove it')
      : []
  })
}

/** Codex tries a rule's own examples as it loads the file. */
function faultsOfPattern({at, args}: Call, pattern: string[][]): Objection[] {
  if (pattern.length === 0 || pattern.some((choices) => choices.length === 0))
    return [fault('empty-pattern', at, 'the pattern has an empty list', 'name a word in it', 'empty pattern')]
  return ['match', 'not_match'].flatMap((key) => {
    const examples = args.get(key)?.value
    return (Array.isArray(examples) ? examples : []).flatMap((example) => {
      const command = typeof example.value === 'string' ? wordsOf(example.value) : textsOf(example.value)
      // Codex also takes a program's name from its path, which may make the example right.
      if (!command || command[0]?.includes('/') || fits(pattern, command) === (key === 'match')) return []
      const text = command.join(' ')
      const problem = `the example ${quote(text)} ${key === 'match' ? 'does not fit' : 'fits'} the pattern`
      return fault(
        'failing-example',
        example.at,
        problem,
        'correct the pattern, or remove the example',
        `example ${text}`
      )
    })
  })
}

function wordsOf(example: string): string[] | undefined {
  const line = readShellLine(example)
  return 'problem' in line || line.constructs.size > 0 || line.commands.length !== 1
    ? undefined
    : valuesOf(line.commands[0]?.words ?? [])
}
