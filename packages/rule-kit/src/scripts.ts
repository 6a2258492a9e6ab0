// Calls of a project's own scripts in Markdown, and the manifests that define them.

import type {Document, Project, Span} from '@skillfence/core'
import {nameOf, parentOf, resolvePath, spanOf} from '@skillfence/core'
import {commandsIn} from '@skillfence/languages'
import {codeSpans} from './links.js'

export type Runner = 'package' | 'make' | 'just'

export interface ScriptCall {
  runner: Runner
  name: string
  /** The command as far as the name. */
  written: string
  at: Span
  /** Whether the name may as well be a subcommand or an installed program, as in `pnpm vitest`. */
  isAmbiguous: boolean
}

export const runnerNames = ['npm', 'pnpm', 'yarn', 'bun', 'make', 'just']
const mentionsRunner = new RegExp(String.raw`\b(?:${runnerNames.join('|')}) `)
const flagsWithValue = /^(?:-[wCFf]|--(?:workspace|prefix|filter|dir|cwd|directory|file|justfile))$/

export function scriptCallsIn(file: Document): ScriptCall[] {
  if (!mentionsRunner.test(file.text)) return []
  const fences = file
    .nodes('code')
    .filter(({lang}) => /^(?:sh|bash|zsh|shell|console|)$/.test(lang ?? ''))
    .map(spanOf)
  const lines = fences.flatMap((fence) =>
    Array.from(file.slice(fence).matchAll(/[^\r\n]+/g), (line) => ({text: line[0], start: fence.start + line.index}))
  )
  return [...codeSpans(file), ...lines]
    .filter(({text}) => mentionsRunner.test(text))
    .flatMap(({text, start}) =>
      commandsIn(text.replace(/^\s*\$ /, '')).flatMap(({words}) => {
        const call = callIn(words)
        const offset = start + text.indexOf(call?.name ?? '', text.indexOf(`${words[0]} `) + (words[0]?.length ?? 0))
        return call && /^[a-z][\w:.-]*(?<![:.-])$/i.test(call.name) && !text.includes(`${call.name}<`)
          ? {...call, at: {start: offset, end: offset + call.name.length}}
          : []
      })
    )
}

function callIn([program = '', ...rest]: string[]): Omit<ScriptCall, 'at'> | undefined {
  if (!runnerNames.includes(program) || rest.includes('--if-present')) return undefined
  const words = rest.filter(
    (word, index) => !word.startsWith('-') && !word.includes('=') && !flagsWithValue.test(rest[index - 1] ?? '')
  )
  if (program === 'make' || program === 'just')
    return {runner: program, name: words[0] ?? '', written: `${program} ${words[0]}`, isAmbiguous: false}
  const [first = '', second = ''] = program === 'yarn' && words[0] === 'workspace' ? words.slice(2) : words
  if (first === 'run' || first === 'run-script')
    return {
      runner: 'package',
      name: second,
      written: `${program} run ${second}`,
      isAmbiguous: program === 'yarn' || program === 'bun'
    }
  const isBuiltIn = program === 'npm' || (program === 'bun' && ['test', 'build'].includes(first))
  return isBuiltIn ? undefined : {runner: 'package', name: first, written: `${program} ${first}`, isAmbiguous: true}
}

const manifestNames: Record<Runner, RegExp> = {
  package: /^package\.json$/,
  make: /^(?:GNU)?[Mm]akefile(?:\.|$)|\.(?:mk|make)$/,
  just: /^\.?justfile$|\.just$/i
}

export function definesScripts(path: string): boolean {
  return Object.values(manifestNames).some((name) => name.test(nameOf(path)))
}

/** The names that some manifest of the project defines. Gives nothing where that cannot be known. */
export function scriptsOf(project: Project, runner: Runner): Set<string> | undefined {
  return project.index(['scripts', runner], () => {
    const files = project.listing
      .walk()
      .filter((path) => manifestNames[runner].test(path.slice(path.lastIndexOf('/') + 1)))
    const lists = files.map((path) => namesDefinedIn(project.file(path), runner, project))
    const names = new Set(lists.flatMap((list) => list ?? []))
    return lists.includes(undefined) || (runner === 'package' ? files.length : names.size) === 0 ? undefined : names
  })
}

function namesDefinedIn(file: Document, runner: Runner, project: Project): string[] | undefined {
  if (runner === 'package') return (file.field('scripts')?.children ?? []).map(({key}) => key)
  if (runner === 'just')
    return Array.from(file.text.matchAll(/^(?:alias |mod\?? |@)?([\w-]+)/gm), ([, name = '']) => name)
  const targets = [...file.text.matchAll(/^([^\s#=:][^#=:\r\n]*):(?!:?=)/gm)].flatMap(([, names = '']) =>
    names.trim().split(/\s+/)
  )
  const includes = [...file.text.matchAll(/^-?include\s+(.+)/gm)].flatMap(([, names = '']) => names.trim().split(/\s+/))
  const isKnown = (name: string): boolean =>
    /\.env/.test(name) ||
    (manifestNames.make.test(nameOf(name)) && project.listing.has(resolvePath(parentOf(file.path), name) ?? '\0'))
  // A pattern with no extension, or a file that is not here, can define any name.
  return targets.some((name) => /^[^./]*%[^./]*$/.test(name)) ||
    !includes.every(isKnown) ||
    file.text.includes('$(eval')
    ? undefined
    : [...targets, ...phonyIn(file)]
}

function phonyIn({text}: Document): string[] {
  return [...text.matchAll(/^\.PHONY:(.*)/gm)].flatMap(([, names = '']) => names.trim().split(/\s+/))
}
