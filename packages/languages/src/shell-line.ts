// A command line as a host's permission rules see it. Unlike `parseShell`, it drops nothing and guesses nothing.

import {lazily, withCommas} from '@skillfence/core'
import type {Command, Redirection, SyntaxNode, Word} from 'unbash'

const unbash = lazily<typeof import('unbash')>(import.meta.url, 'unbash')

const lineLimits = {bytes: 64 * 1024, depth: 32}

export interface LineWord {
  /** As it is typed, quotes and all. */
  text: string
  /** Without its quotes. */
  value: string
  /** Whether the shell fills in a part of it: a variable, or the output of a command. */
  expands: boolean
  hasGlob: boolean
  expansions: Expansion[]
}

/** A part of a word that the shell turns into something else. `escapes` is `$'...'`. */
export interface Expansion {
  kind: 'variable' | 'substitution' | 'arithmetic' | 'braces' | 'escapes'
  text: string
  isQuoted: boolean
}

export interface LineRedirect {
  /** `stream` is the rest: `2>&1`, a here-document, or /dev/null. */
  does: 'reads' | 'writes' | 'stream'
  target: LineWord | undefined
}

export interface LineCommand {
  /** As it is typed, with its assignments and redirects. */
  text: string
  /** The same, up to its last word. */
  withoutRedirects: string
  /** The assignments in front of it are words too, and so is `time`. */
  words: LineWord[]
  redirects: LineRedirect[]
  /** Whether `&&`, `||`, `|` or `!` stands before it. */
  followsOperator: boolean
  /** Whether it runs inside a word of another command, as in `echo $(date)`. The value of an assignment is no such word. */
  isInArgument: boolean
}

/**
 * All that a line can have besides plain commands joined by `&&`, `||`, `;`, `|` or line ends. A `condition` is `if`,
 * `while` or `!`, a `group` is in brackets or braces, and a `compound` is a case, a function or a test in double brackets.
 */
export type Construct =
  | 'assignment'
  | 'background'
  | 'comment'
  | 'compound'
  | 'condition'
  | 'for'
  | 'group'
  | 'here-document'
  | 'unquoted-here-document'
  | 'pipe-of-errors'
  | 'redirect'
  | 'substitution'
  | 'variable'

export interface ShellLine {
  text: string
  /** Every simple command at any depth, each before those that it holds. */
  commands: LineCommand[]
  /** Those of a subshell or a loop too. */
  redirects: LineRedirect[]
  constructs: Set<Construct>
  /** Whether the whole line is one pipeline of several commands. */
  isPipeline: boolean
}

/** `problem` completes "the line ...". */
export interface UnreadLine {
  problem: string
  isPastLimit: boolean
}

const tooDeep: UnreadLine = {problem: `is nested more than ${lineLimits.depth} levels deep`, isPastLimit: true}

const constructs: Partial<Record<SyntaxNode['type'], Construct>> = {
  Assignment: 'assignment',
  Redirect: 'redirect',
  HereString: 'redirect',
  HereDoc: 'here-document',
  CommandExpansion: 'substitution',
  ProcessSubstitution: 'substitution',
  SimpleExpansion: 'variable',
  ParameterExpansion: 'variable',
  ArithmeticExpansion: 'variable',
  If: 'condition',
  While: 'condition',
  Negation: 'condition',
  For: 'for',
  Subshell: 'group',
  BraceGroup: 'group',
  ...Object.fromEntries(
    'ArithmeticFor Select Case Function Coproc TestCommand ArithmeticCommand'
      .split(' ')
      .map((type) => [type, 'compound'])
  )
}

const nesting: Construct[] = ['compound', 'condition', 'for', 'group', 'substitution', 'variable']

const expansionKinds: Partial<Record<SyntaxNode['type'], Expansion['kind']>> = {
  SimpleExpansion: 'variable',
  ParameterExpansion: 'variable',
  CommandExpansion: 'substitution',
  ProcessSubstitution: 'substitution',
  ArithmeticExpansion: 'arithmetic',
  BraceExpansion: 'braces',
  AnsiCQuoted: 'escapes'
}

export function readShellLine(typed: string): ShellLine | UnreadLine {
  if (Buffer.byteLength(typed) > lineLimits.bytes)
    return {problem: `is longer than ${withCommas(lineLimits.bytes)} bytes`, isPastLimit: true}
  try {
    return new Reader(typed.trim()).read()
  } catch (error) {
    if (error instanceof RangeError) return tooDeep
    throw error
  }
}

class Reader {
  readonly #line: ShellLine
  readonly #followers = new Set<SyntaxNode>()
  /** Where `time` starts, for each command that it stands before. */
  readonly #timed = new Map<SyntaxNode, number>()
  #error: string | undefined
  /** Where the last word ended. A `#` between two words starts a comment. */
  #reached = 0

  constructor(text: string) {
    this.#line = {text, commands: [], redirects: [], constructs: new Set(), isPipeline: false}
  }

  read(): ShellLine | UnreadLine {
    const line = this.#line
    const script = unbash().parse(line.text)
    this.#visit(script, line.text, 0, false)
    this.#pass({pos: line.text.length, end: line.text.length})
    if (this.#error !== undefined) return {problem: `does not parse (${this.#error})`, isPastLimit: false}
    const [first, second] = script.commands
    line.isPipeline = !second && first?.command.type === 'Pipeline' && first.command.commands.length > 1
    return line
  }

  #visit(node: SyntaxNode, outerSource: string, depth: number, isInArgument: boolean): void {
    if (depth > lineLimits.depth) throw new RangeError(tooDeep.problem)
    const source = (node.type === 'Script' && node.source) || outerSource
    const construct = node.type === 'Statement' && node.background ? 'background' : constructs[node.type]
    if (construct) this.#line.constructs.add(construct)
    if (node.type === 'HereDoc' && !node.delimiter?.quoted) this.#line.constructs.add('unquoted-here-document')
    if (node.type === 'Pipeline' && node.operators.includes('|&')) this.#line.constructs.add('pipe-of-errors')
    if (node.type === 'Script') this.#error ??= node.errors?.[0]?.message
    if (['Word', 'Assignment', 'HereDoc'].includes(node.type)) this.#pass(node.type === 'HereDoc' ? node.body : node)
    if (node.type === 'AndOr' || node.type === 'Pipeline') {
      const isLed =
        this.#followers.has(node) || (node.type === 'Pipeline' && node.prefixes.some(({type}) => type === 'Negation'))
      for (const command of node.commands.slice(isLed ? 0 : 1)) this.#followers.add(command)
    }
    if (node.type === 'Pipeline' && node.commands[0] && node.prefixes[0]?.type === 'Time')
      this.#timed.set(node.commands[0], node.pos)
    if (node.type === 'Redirected') this.#line.redirects.push(...node.redirects.map(toRedirect))
    if (node.type === 'Command') this.#add(node, source, isInArgument)
    const below = depth + Number(construct !== undefined && nesting.includes(construct))
    unbash().forEachChild(node, (child) =>
      this.#visit(child, source, below, isInArgument || (node.type === 'Command' && child.type === 'Word'))
    )
  }

  #pass({pos, end}: {pos: number; end: number}): void {
    if (this.#line.text.slice(this.#reached, pos).includes('#')) this.#line.constructs.add('comment')
    this.#reached = Math.max(this.#reached, end)
  }

  #add(node: Command, source: string, isInArgument: boolean): void {
    const start = this.#timed.get(node) ?? node.pos
    const typed = [
      ...node.prefix.filter((part) => part.type === 'Assignment'),
      ...(node.name ? [node.name] : []),
      ...node.args
    ]
    const lead = source.slice(start, node.pos).match(/\S+/g) ?? []
    const redirects = node.redirects.map(toRedirect)
    this.#line.redirects.push(...redirects)
    this.#line.commands.push({
      text: source.slice(start, node.end),
      withoutRedirects: source.slice(start, typed.at(-1)?.end ?? start),
      words: [
        ...lead.map(plainWord),
        ...typed.map((word) => (word.type === 'Word' ? toWord(word) : plainWord(word.text)))
      ],
      redirects,
      followsOperator: this.#followers.has(node),
      isInArgument
    })
  }
}

function plainWord(text: string): LineWord {
  return {text, value: text, expands: /[$`]/.test(text), hasGlob: false, expansions: []}
}

function toWord({text, value, parts = []}: Word): LineWord {
  const pieces = parts.flatMap((part): {type: SyntaxNode['type']; text: string; isQuoted: boolean}[] =>
    (part.type === 'DoubleQuoted' ? part.parts : [part]).map(({type, text}) => ({
      type,
      text,
      isQuoted: part.type === 'DoubleQuoted'
    }))
  )
  const types = pieces.map(({type}) => type)
  return {
    text,
    value,
    expands: types.some((type) => constructs[type]),
    hasGlob: types.some((type) => type === 'Glob' || type === 'ExtendedGlob' || type === 'BraceExpansion'),
    expansions: pieces.flatMap(({type, ...piece}) => {
      const kind = expansionKinds[type]
      return kind ? {kind, ...piece} : []
    })
  }
}

function toRedirect(redirect: Redirection): LineRedirect {
  const target = redirect.type === 'Redirect' && redirect.target ? toWord(redirect.target) : undefined
  const isCopy = redirect.operator.endsWith('&') && /^[\d-]+$/.test(target?.value ?? '')
  if (!target || isCopy || target.value === '/dev/null') return {does: 'stream', target}
  return {does: redirect.operator === '<' ? 'reads' : 'writes', target}
}

export function isAssignment({text}: LineWord): boolean {
  return /^[A-Za-z_]\w*\+?=/.test(text)
}

export function valuesOf(words: LineWord[]): string[] {
  return words.map(({value}) => value)
}

/** A word as it must be typed to have this value. */
export function shellQuoted(value: string): string {
  return /^[\p{L}\p{N}_@%+=:,./…-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`
}
