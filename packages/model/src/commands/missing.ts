// The files that a command line cannot do without, and whether they are there.

import {type Project, type ProjectPath, quote, resolvePath, type Span} from '@skillfence/core'
import type {Objection} from '@skillfence/hosts'
import {inlineScriptOf, parseShell, type Shell, scriptOf} from '@skillfence/languages'

/** A command that tests for its script, or changes folder, may be right wherever the script is. */
export function isGuarded(line: string): boolean {
  return /(?:^|[\s;&|("'])(?:cd|test|\[\[?|if|command -v|Test-Path)\s/.test(line)
}

/** Hosts name their variables alike: `ACME_PLUGIN_ROOT` is a plugin's root, and `ACME_PROJECT_DIR` the project's. */
export function rootNamedBy(variable: string | undefined): 'plugin' | 'project' | undefined {
  if (variable?.endsWith('PLUGIN_ROOT')) return 'plugin'
  return variable === 'git' || variable?.endsWith('PROJECT_DIR') ? 'project' : undefined
}

export interface NeededPath {
  /** The variable that it starts with. For a call of `git rev-parse` it is `git`. */
  variable: string | undefined
  /** The path after that. */
  written: string
  /** Where its word is in the line. */
  at: Span
  /** An `argument` counts only when it starts with a variable, as in `--config=${ROOT}/a.json`. */
  role: 'program' | 'script' | 'argument'
  isInFirstCommand: boolean
}

const plainPath = /^(?:\$\{(\w+)(?::-[^}]*)?\}\/|\$\((git) rev-parse --show-toplevel[^)]*\)\/)?(?!\/)([^$*?~`{\\:]+)$/

export function pathsNeededBy({commands, assigned}: Shell): NeededPath[] {
  return commands.flatMap((command, order) =>
    command.words.flatMap((word, index): NeededPath[] => {
      const at = command.places[index] ?? command.at
      if (word === inlineScriptOf(command))
        return pathsNeededBy(parseShell(word)).map((inner) => ({...inner, at, role: 'argument'}))
      const role = word !== scriptOf(command) ? 'argument' : index === 0 ? 'program' : 'script'
      const typed = role === 'argument' ? word.replace(/^[\w-]+=/, '') : word
      const [, name, git, written] = plainPath.exec(typed.replaceAll('${/}', '/')) ?? []
      const variable = name ?? git
      const isPath = variable ? !assigned.has(variable) : role !== 'argument' && word.includes('/')
      return written && isPath ? [{variable, written, at, role, isInFirstCommand: order === 0}] : []
    })
  )
}

export type Absence = Omit<Objection, 'outcome'>

export function absenceOf(project: Project, path: ProjectPath, written: string): Absence | undefined {
  const found = project.tree.locate(path)
  if (found === 'unknown' || found?.exactCase) return undefined
  return {
    id: 'missing-path',
    problem: `${quote(written)} ${found ? 'differs in case from the real path' : 'does not exist'}`,
    advice: found ? `spell it as in ${found.path}` : 'create it, or correct the path',
    about: `path ${written}`
  }
}

/** `baseOf` gives the folder that a path runs from, or nothing where that cannot be told. What git ignores may be built later. */
export function missingPaths(
  project: Project,
  line: string,
  baseOf: (needed: NeededPath) => string | undefined
): Absence[] {
  if (!line.includes('/') || isGuarded(line)) return []
  return pathsNeededBy(parseShell(line)).flatMap((needed) => {
    const base = baseOf(needed)
    // An argument such as "${ROOT}/a.sh --all" may be a whole command line, for the script to run.
    if (needed.role === 'argument' && needed.written.includes(' ')) return []
    const path = base === undefined ? undefined : resolvePath(base, needed.written)
    return (path !== undefined && !project.listing.ignores(path) && absenceOf(project, path, needed.written)) || []
  })
}

/** The script of a server, a status line or the like. Without `./`, a dot folder or a variable, it may lie anywhere. */
export function missingScripts(project: Project, line: string, place: {base: string; inPlugin: boolean}): Absence[] {
  return missingPaths(project, line, ({variable, written, role}) => {
    const root = variable === undefined && /^\.[\w-]*\//.test(written) ? 'project' : rootNamedBy(variable)
    return role !== 'argument' && root === (place.inPlugin ? 'plugin' : 'project') ? place.base : undefined
  }).map((absence) => ({...absence, id: 'missing-script'}))
}
