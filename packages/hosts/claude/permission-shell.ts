// How Claude Code decides on a command line: its denials first, and then whether every part may run unasked.

import {quote} from '@skillfence/core'
import {
  type Construct,
  isAssignment,
  type LineCommand,
  type LineWord,
  type ShellLine,
  valuesOf
} from '@skillfence/languages'
import type {Ruling} from '../src/permission-facts.js'
import {within} from '../src/permission-paths.js'
import {allowOrAsk, byDefault, byRule, strictest} from '../src/permission-rulings.js'
import {
  isAcceptedEdit,
  onlyReads,
  pathsIn,
  readsItsFolder,
  readsUnderXargs,
  runsOthers,
  unwrappedForAllow
} from './permission-commands.js'
import {
  asTyped,
  bareCommandOf,
  foldersOf,
  followsChangeOfFolder,
  redirectedBy,
  restrictionsOn,
  unquoted,
  type Workspace
} from './permission-denials.js'
import type {ToolRule} from './permission-rules.js'

/** `git commit -m "$(cat <<'EOF' ... EOF)"`, which is the one substitution that it takes as plain text. */
export const quotedMessage = /"\$\(cat <<-?'(\w+)'\n(?:(?!\1\n).*\n)*?\1\n\s*\)"/g

const asks = (reason: string): Ruling => byDefault('ask', reason)

export function rulingOnLine(workspace: Workspace, line: ShellLine): Ruling {
  const wholeTool = workspace.book.forTool('allow', 'Bash')
  return strictest(
    wholeTool ? byRule(wholeTool) : allowance(workspace, line),
    ...line.commands.flatMap((command) => dangersOf(workspace, command)),
    ...restrictionsOn(workspace, line)
  )
}

/** What it asks about even when the whole tool is allowed. */
function dangersOf({sources, isProtected}: Workspace, command: LineCommand): Ruling[] {
  const words = bareCommandOf(command)
  const {reads, writes} = pathsIn(words)
  const edited = [...(writes.length > 0 ? [...reads, ...writes] : []), ...redirectedBy(command, 'writes')]
  const removed = /^rm(?:dir)?$/.test(words[0]?.value ?? '') ? writes : []
  const isSweeping = ({value}: LineWord): boolean => {
    const path = sources.pathOf(value.replace(/^\$HOME/, '~').replace(/(?<=^|\/)\*$/, '.'))
    return within(path, sources.start) !== undefined || path === sources.pathOf('~') || /^\/[^/]*$/.test(path)
  }
  if (edited.some(({value}) => isProtected(sources.pathOf(value)))) return [asks('that path is protected')]
  if (removed.some(isSweeping)) return [asks('it removes the project, the home or a folder above them')]
  return removed.some(({expands, value}) => expands && value.includes('/'))
    ? [allowOrAsk('it may ask what the variable holds')]
    : []
}

const unreadConstructs: Partial<Record<Construct, string>> = {
  group: 'commands in brackets or braces',
  compound: 'a case, a function or a test',
  background: 'a command in the background',
  'unquoted-here-document': 'a here-document whose end marker has no quotes'
}

/** Why it does not try a rule with a star on a word. */
function problemOf({text, expansions}: LineWord): Ruling[] {
  if (/\n\s*#/.test(text)) return [asks('a line inside quotes starts with #')]
  if (/^[^'"]*\\ /.test(text)) return [asks('a space has a backslash before it')]
  return expansions.flatMap(({kind, text: written, isQuoted}) => {
    if (kind === 'arithmetic' || written === '$HOME') return []
    const isInText = kind === 'variable' && isQuoted && text !== `"${written}"`
    if (isInText && /^\$(?:PWD|USER)$/.test(written)) return []
    return /^\$(?:[?$!#\d]|OLDPWD|LOGNAME|SHELL|PATH|HOSTNAME|E?UID|TMPDIR|RANDOM)$/.test(written) &&
      (isInText || written.length === 2)
      ? allowOrAsk(`it may or may not know what ${written} holds`)
      : asks(`it cannot tell what ${quote(written)} comes to`)
  })
}

function allowance(workspace: Workspace, line: ShellLine): Ruling {
  const ofWords = line.commands.flatMap((command) =>
    [...command.words, ...redirectedBy(command, 'writes')].flatMap(problemOf)
  )
  const ofConstructs = [...line.constructs]
    .flatMap((construct) => unreadConstructs[construct] ?? [])
    .map((what) => asks(`the line has ${what}`))
  const ofLine = workspace.book.forExactCommand('allow', line.text)
  // A rule that spells out the whole line counts even where it cannot read a word. It splits a plain pipeline first.
  const {constructs} = line
  const isUnread = ofWords.length > 0 || ofConstructs.length > 0 || constructs.has('for')
  if (ofLine && isUnread && !constructs.has('group') && !constructs.has('background')) return byRule(ofLine)
  const exact = /(?<!\|)\|(?!\|)/.test(outsideQuotes(line.text)) ? undefined : ofLine
  const isPlain = isPlainLine(line)
  const folders = foldersOf(workspace, line.commands)
  const [first = byDefault('ask'), ...rest] = line.commands.map((command) =>
    exact ? byRule(exact) : allowanceOfCommand(workspace, isPlain, command)
  )
  return strictest(
    first,
    ...rest,
    ...ofWords,
    ...ofConstructs,
    // The same loop was allowed in one conversation and asked about in others.
    ...(line.constructs.has('for') ? [allowOrAsk('it may ask about the variable of a loop')] : []),
    ...afterChangeOfFolder(workspace, line),
    ...line.commands.flatMap((command, index) =>
      (folders[index] ?? []).flatMap((folder) => checksOfPaths(workspace, command, folder))
    )
  )
}

function allowanceOfCommand(workspace: Workspace, isPlain: boolean, command: LineCommand): Ruling {
  if (command.words.every(isAssignment))
    return /^PATH=/.test(command.text)
      ? asks('it changes PATH')
      : allowOrAsk('it may ask about a variable that the line sets')
  const rulings = unwrappedForAllow(command.words).map(({words, isSure}): Ruling => {
    const typed = asTyped(words).replace(/^\\/, '')
    const rule = workspace.book.forCommand('allow', words === command.words ? command.withoutRedirects : typed, typed)
    const ruling = rule ? underRule(words, rule) : withoutRule(workspace, isPlain, command, words)
    return isSure || ruling.decision === 'ask'
      ? ruling
      : allowOrAsk(`it may or may not look past ${quote(command.words[0]?.text ?? '')}`, rule)
  })
  return (
    rulings.find(({decision}) => decision === 'allow') ??
    rulings.find(({decision}) => decision === 'unknown') ??
    rulings[0] ??
    byDefault('ask')
  )
}

function underRule(words: LineWord[], rule: ToolRule): Ruling {
  return rule.specifier?.includes('*') && runsOthers(words) ? asks('this command can run others') : byRule(rule)
}

function outsideQuotes(text: string): string {
  return text.replace(/\\[^\n]|'[^']*'|"(?:[^"\\]|\\.)*"/gs, '')
}

/** Its list of commands that only read counts only on a line of plain commands. */
function isPlainLine({constructs, commands, text}: ShellLine): boolean {
  return (
    [...constructs].every((construct) => construct === 'redirect') &&
    !/[\n{]/.test(outsideQuotes(text)) &&
    commands.every(({words}) => words.every(({expands}) => !expands))
  )
}

function withoutRule(
  {acceptsEdits, book}: Workspace,
  isPlain: boolean,
  command: LineCommand,
  words: LineWord[]
): Ruling {
  const [program = ''] = valuesOf(words)
  if (acceptsEdits && words === command.words && isAcceptedEdit.test(unquoted(words)))
    return isPlain ? acceptsEdits : asks('the line is more than plain commands')
  if (acceptsEdits && program === 'sed' && /^sed -i\S* (?:-E )?s\//.test(unquoted(words)))
    return allowOrAsk('it may or may not be able to check this use of sed')
  const isUnderXargs = command.words.at(-words.length - 1)?.value === 'xargs'
  const verdict = program !== 'xargs' && (!isUnderXargs || readsUnderXargs.test(program)) && onlyReads(words)
  if (verdict === false) return byDefault('ask')
  if (isUnderXargs && book.deniesSomeRead && !/^(?:echo|printf)$/.test(program))
    return asks('it cannot tell which files xargs names')
  if (!isPlain) return asks('the line is more than plain commands')
  return verdict
    ? byDefault('allow', 'it only reads')
    : allowOrAsk(`this use of ${program} may be on its built-in list of commands that only read`)
}

function afterChangeOfFolder({book, sources}: Workspace, line: ShellLine): Ruling[] {
  const commands = line.commands.map(bareCommandOf)
  const [change, another] = commands.filter(([program]) => program?.value === 'cd')
  if (!change || commands.length === 1) return []
  const target = change[1]?.value ?? '~'
  if (another) return [asks('the line changes folder more than once')]
  if (sources.pathOf(target) === sources.start) return []
  if (commands.some(([program]) => program?.value === 'git')) return [asks('the line has both cd and git')]
  if (followsChangeOfFolder(line.commands)) return []
  const others = commands.filter((words) => words !== change)
  if (others.some((words) => pathsIn(words).writes.length > 0) || redirectedBy(line, 'writes').length > 0)
    return [asks('the line writes after cd')]
  const reads = others.some((words) => pathsIn(words).reads.length > 0 || readsItsFolder.test(unquoted(words)))
  return reads && book.deniesSomeRead ? [asks('after cd it cannot tell whether a file may be read')] : []
}

/** No rule for a command lets it reach outside the project, or write where it cannot tell. */
function checksOfPaths(
  {sources, book, acceptsEdits, holds}: Workspace,
  command: LineCommand,
  folder: string
): Ruling[] {
  const words = bareCommandOf(command)
  const {reads, writes} = pathsIn(words)
  const pathOf = ({value}: LineWord): string => sources.pathOf(value.replace(/^\$HOME/, '~'), folder)
  const named = [...reads, ...writes, ...redirectedBy(command, 'reads')]
  if (!named.map(pathOf).every(holds) || unquoted(words) === 'cd') return [asks('a path lies outside the project')]
  if (writes.some(({hasGlob}) => hasGlob)) return [asks('it cannot tell which files a glob changes')]
  if (/^(?:cp|mv) (?:.* )?-/.test(unquoted(words))) return [asks('with flags it cannot tell which files change')]
  if (named.some(({expands}) => expands)) return [allowOrAsk('it may ask about a path with a variable')]
  return redirectedBy(command, 'writes').flatMap((target) => {
    const path = pathOf(target)
    return book.forPath('allow', 'write', path) || (acceptsEdits && holds(path))
      ? []
      : asks(`it writes ${target.value}`)
  })
}
