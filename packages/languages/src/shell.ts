import {lazily, type Span} from '@skillfence/core'
import type {Command, SyntaxNode, Word, WordPart} from 'unbash'
import {wrapperLength} from './shell-words.js'

const unbash = lazily<typeof import('unbash')>(import.meta.url, 'unbash')

export interface ShellCommand {
  /**
   * Without its assignments, and without wrappers such as `sudo`. A variable that the shell would fill in reads
   * `${NAME}`, and one in single quotes stays as it is typed.
   */
  words: string[]
  places: Span[]
  at: Span
  /** The command before it in a pipe. */
  pipedFrom: ShellCommand | undefined
  /** The commands whose output is put into each word, and then into its redirections. */
  substituted: ShellCommand[][]
  redirects: {operator: string; target: string}[]
}

export interface Shell {
  /** Every simple command at any depth, in the order of the text. */
  commands: ShellCommand[]
  variables: {name: string; at: Span; hasDefault: boolean}[]
  /** The text that each variable is given. */
  assigned: Map<string, string>
  /** Where it tests with `[[`, which only some shells have. */
  bashTest: Span | undefined
}

export function commandsIn(text: string): ShellCommand[] {
  return parseShell(text).commands
}

/** Text that no shell would take gives as much as can be read of it. */
export function parseShell(text: string): Shell {
  const shell: Shell = {commands: [], variables: [], assigned: new Map(), bashTest: undefined}
  try {
    visit(shell, unbash().parse(withPlainLineEnds(text)), undefined)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
  }
  return shell
}

/** A script saved with CRLF is read as its author meant it. The text keeps its length, so that places stay true. */
function withPlainLineEnds(text: string): string {
  return text.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', '\n\n')
}

function visit(shell: Shell, node: SyntaxNode, pipedFrom: ShellCommand | undefined): void {
  const at = {start: node.pos, end: node.end}
  if (node.type === 'Command') addCommand(shell, node, pipedFrom)
  else if (node.type === 'Pipeline')
    node.commands.reduce((before, stage) => {
      const first = shell.commands.length
      visit(shell, stage, before)
      return stage.type === 'Command' ? shell.commands[first] : shell.commands.at(-1)
    }, pipedFrom)
  else {
    if (node.type === 'TestCommand') shell.bashTest ??= at
    if (node.type === 'Assignment') shell.assigned.set(node.name, node.text.slice(node.name.length + 1))
    if (node.type === 'For') shell.assigned.set(node.name.value, '')
    if (node.type === 'SimpleExpansion') shell.variables.push({name: node.text.slice(1), at, hasDefault: false})
    if (node.type === 'ParameterExpansion') {
      const operand = node.operation?.type === 'Default' ? node.operation.operand?.text : undefined
      shell.variables.push({name: node.parameter, at, hasDefault: Boolean(operand)})
    }
    unbash().forEachChild(node, (child) => visit(shell, child, pipedFrom))
  }
}

function addCommand(shell: Shell, node: Command, pipedFrom: ShellCommand | undefined): void {
  const typed = node.name ? [node.name, ...node.args] : []
  const values = typed.map((word) => (word.type === 'Word' ? textOf(word) : word.text))
  const skipped = wrapperLength(values)
  const command: ShellCommand = {
    words: values.slice(skipped),
    places: typed.slice(skipped).map(({pos, end}) => ({start: pos, end})),
    at: {start: node.pos, end: node.end},
    pipedFrom,
    substituted: [],
    redirects: node.redirects.map((redirect) => ({
      operator: redirect.operator,
      target: 'target' in redirect && redirect.target ? textOf(redirect.target) : ''
    }))
  }
  if (command.words.length > 0) shell.commands.push(command)
  if (['read', 'mapfile', 'local', 'declare'].includes(command.words[0] ?? ''))
    for (const word of command.words.slice(1)) shell.assigned.set(word, '')
  const commandsUnder = (part: SyntaxNode): ShellCommand[] => {
    const first = shell.commands.length
    visit(shell, part, undefined)
    return shell.commands.slice(first)
  }
  for (const part of node.prefix) if (part.type === 'Assignment') commandsUnder(part)
  command.substituted = [...typed, ...node.redirects].map(commandsUnder).slice(skipped)
}

function textOf({parts, value}: Word): string {
  return parts ? parts.map(textOfPart).join('') : value
}

function textOfPart(part: WordPart): string {
  if (part.type === 'DoubleQuoted') return part.parts.map(textOfPart).join('')
  if (part.type === 'SimpleExpansion') return `\${${part.text.slice(1)}}`
  return 'value' in part ? part.value : part.text
}
