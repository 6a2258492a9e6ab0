// Which of Claude Code's deny and ask rules a command line meets: those for commands, and those for the files that it names.

import {nameOf, quote} from '@skillfence/core'
import {isAssignment, type LineCommand, type LineWord, type ShellLine, valuesOf} from '@skillfence/languages'
import type {PermissionSources, Ruling} from '../src/permission-facts.js'
import {byRule, undecided} from '../src/permission-rulings.js'
import {pathsIn, unwrappedForDenial} from './permission-commands.js'
import type {RuleBook} from './permission-rules.js'

export interface Workspace {
  sources: PermissionSources
  book: RuleBook
  /** The ruling on a command that edits, where the mode has one. */
  acceptsEdits: Ruling | undefined
  /** Whether an absolute path lies in the project, or in a folder that the settings add to it. */
  holds(path: string): boolean
  /** Whether a write there is always asked about. */
  isProtected(path: string): boolean
}

export const asTyped = (words: LineWord[]): string => words.map(({text}) => text).join(' ')
export const unquoted = (words: LineWord[]): string => valuesOf(words).join(' ')

/** It looks past these to find the files that a command names. */
const isPlainWrapper = (name: string): boolean => /^(?:timeout|time|nice|stdbuf|nohup|command|env)$/.test(name)

export function redirectedBy({redirects}: Pick<LineCommand, 'redirects'>, way: 'reads' | 'writes'): LineWord[] {
  return redirects.flatMap(({does, target}) => (does === way && target) || [])
}

export function bareCommandOf({words}: LineCommand): LineWord[] {
  return unwrappedForDenial(words, isPlainWrapper).at(-1) ?? words
}

export function restrictionsOn(workspace: Workspace, line: ShellLine): Ruling[] {
  const commands = withVariablesFilled(line)
  const folders = foldersOf(workspace, commands)
  const ofFiles = commands.flatMap((command, index) => onFiles(workspace, command, folders[index] ?? []))
  const isUnread = commands.some(({words}) => words.some(({expands, text}) => expands && !/^\w+=/.test(text)))
  const why = 'it may not look at the files of a line that it cannot read in full'
  return [
    ...(['deny', 'ask'] as const).flatMap((list) => onCommands(workspace.book, {...line, commands}, isUnread, list)),
    ...ofFiles.map((ruling) => (isUnread ? undecided(why, ['deny', 'allow'], ruling.origin) : ruling))
  ]
}

/** Whether it follows a line's `cd`. It does so only for the first command, and a path that CDPATH cannot send elsewhere. */
export function followsChangeOfFolder([first]: LineCommand[]): boolean {
  return /^cd \.?\//.test(unquoted(first?.words ?? []))
}

/** For each command, the folders from which it tries that command's paths. */
export function foldersOf({sources}: Workspace, commands: LineCommand[]): string[][] {
  const isFollowed = followsChangeOfFolder(commands)
  let folder = sources.start
  return commands.map(({words}) => {
    const folders = isFollowed ? [folder] : [folder, sources.start]
    const [program, target = '~'] = valuesOf(words)
    if (program === 'cd') folder = sources.pathOf(target, folder)
    return folders
  })
}

/** It knows where the home and the working folder are, and each variable that the line itself has set to plain text. */
function withVariablesFilled({commands}: ShellLine): LineCommand[] {
  const known = new Map([
    ['HOME', '~'],
    ['PWD', '.']
  ])
  return commands.map((command) => {
    if (command.words.every(isAssignment))
      for (const {text} of command.words) {
        const [, name, value] = /^(\w+)=["']?([\w./-]+)["']?$/.exec(text) ?? []
        if (name && value) known.set(name, value)
      }
    const words = command.words.map((word) => {
      if (!word.expands) return word
      const value = word.value.replace(/\$(\w+)/g, (whole, name) => known.get(name) ?? whole)
      return {...word, value, expands: /[$`]/.test(value)}
    })
    return {...command, words}
  })
}

function onCommands(book: RuleBook, line: ShellLine, isUnread: boolean, decision: 'deny' | 'ask'): Ruling[] {
  const spellings = line.commands.flatMap(({words}) =>
    unwrappedForDenial(words).flatMap((rest) => {
      const [program = '', ...args] = valuesOf(rest)
      return [asTyped(rest), unquoted(rest), [nameOf(program), ...args].join(' ')]
    })
  )
  if (line.isPipeline) spellings.push(line.commands.map(({words}) => asTyped(words)).join(' | '))
  const rules = [
    ...spellings.map((text) => book.forCommand(decision, text)),
    book.forExactCommand(decision, line.text)
  ].flatMap((rule) => rule ?? [])
  const perhaps = (isUnread || line.constructs.has('group')) && book.forCommand(decision, line.text)
  return [
    ...rules.map((rule) => byRule(rule)),
    ...(perhaps
      ? [undecided(`it may or may not try the rule on ${quote(line.text)} as a whole`, [decision, 'allow'], perhaps)]
      : [])
  ]
}

/** It passes over a command that it cannot read in full, and one that runs inside another's argument. */
function onFiles({book, sources}: Workspace, command: LineCommand, folders: string[]): Ruling[] {
  if (command.isInArgument || command.words.some(({expands}) => expands)) return []
  const {reads, writes} = pathsIn(bareCommandOf(command))
  const denials = (action: 'read' | 'write', words: LineWord[]): Ruling[] =>
    words.flatMap(({value, hasGlob}) => {
      if (hasGlob && action === 'write') return []
      // Of a glob it looks only at the folder, so `cat secrets/*` is stopped and `cat .env*` is not.
      const path = hasGlob ? value.replace(/[^/]*[*?[{].*/s, '') : value
      const [rule] = folders.flatMap((folder) => book.forPath('deny', action, sources.pathOf(path, folder)) ?? [])
      return rule ? byRule(rule, `the command ${action}s ${value}`) : []
    })
  return [
    ...denials('read', [...reads, ...redirectedBy(command, 'reads')]),
    ...denials('write', [...writes, ...redirectedBy(command, 'writes')])
  ]
}
