// What hosts hold against a scoped rule file, a dead import and a chain of instruction files.

import {
  ancestorsOf,
  bytesOf,
  type Document,
  overLimit,
  type Project,
  parentOf,
  quote,
  type Report,
  resolvePath,
  stemOf,
  sum
} from '@skillfence/core'
import {chainLimitOf, type ImportFacts} from '@skillfence/hosts'
import {readersOf} from '../discover/place.js'
import type {Reader, ReaderObjection, ReaderOutcome} from '../verdict.js'
import {faultOfGlob, hasEnding, type ReadRule, type ScopedRule, whyNoGlobWorks} from './scoped.js'
import {isPointedToFromAbove} from './shared-text.js'

/** A page with no frontmatter may well be notes on the rules, or a file that one of them links to. */
export function objectionsToEnding(file: Document, {facts, reader}: ScopedRule): ReaderObjection[] {
  if (!hasEnding(file.path, facts.wrongEndings) || /^readme\./i.test(file.name)) return []
  const [ending] = facts.endings
  const meant = stemOf(file.path).replace(/[._-]instructions?$/, '') + ending
  const hasFrontmatter = file.bodyStart > 0
  return [
    {
      at: 'name',
      id: 'wrong-ending',
      problem: `its name does not end in ${ending}`,
      advice: `rename it to ${meant}${hasFrontmatter ? '' : ', and say in its frontmatter when it applies'}`,
      about: 'ending',
      isPedantic: !hasFrontmatter,
      fixFile: hasFrontmatter ? {path: file.path, moveTo: parentOf(file.path) + meant} : undefined,
      reader: {...reader, judges: hasFrontmatter},
      outcome: {effect: 'dropped', basis: facts.basis}
    }
  ]
}

export function objectionsToGlobs({reader, facts}: ScopedRule, globs: ReadRule['globs']): ReaderObjection[] {
  const outcome = {effect: whyNoGlobWorks(globs, facts) ? 'dropped' : 'ignored', basis: facts.basis} as const
  return globs.flatMap(({text, at}) => {
    const fault = faultOfGlob(text, facts)
    return fault ? {at, id: 'broken-glob', ...fault, about: `glob ${text}`, reader, outcome} : []
  })
}

/** `prose` gives the file's text with its code blanked out. */
export function objectionsToIncludes(project: Project, scoped: ScopedRule, prose: () => string): ReaderObjection[] {
  const {facts, base, reader} = scoped
  return (facts.include ? [...prose().matchAll(facts.include)] : []).flatMap(({0: whole, 1: written = '', index}) => {
    const path = /[<{$]/.test(written) ? undefined : resolvePath(base, written)
    if (path === undefined || project.tree.locate(path) || project.listing.ignores(path)) return []
    return {
      at: {start: index, end: index + whole.length},
      id: 'missing-file',
      problem: `${quote(path)} does not exist`,
      advice: 'create the file, or correct the path',
      about: path,
      reader,
      outcome: {effect: 'dropped', basis: facts.basis}
    }
  })
}

/** In bytes. Nobody shortens a file for a host that they do not use, when it would lose no more than this. */
const closingLines = 1000

/** For the hosts that limit the bytes of all instruction files from the root down to this one. */
export function objectionsToChain(project: Project, {path}: Document): ReaderObjection[] {
  return readersOf(project, path).flatMap((reader) => {
    const {chain: facts, names = [], basis = 'unconfirmed'} = reader.host.instructions ?? {}
    if (!facts) return []
    // The host takes one file a folder, so this one may be hidden by another.
    const chain = ancestorsOf(path).flatMap(
      (folder) => names.map((name) => folder + name).find((one) => project.listing.has(one)) ?? []
    )
    const limit = chainLimitOf(project, facts, parentOf(path))
    const found = chain[0] === path && overflowOf(project, chain, limit)
    if (!found) return []
    // Where the files above are too long by themselves, they have the finding. Where they link to it, it is read from the root.
    const isPedantic =
      overflowOf(project, chain.slice(1), limit) !== undefined ||
      isPointedToFromAbove(project, path) ||
      (reader.heardOn !== undefined && !overflowOf(project, chain, limit + closingLines))
    const advice = `shorten it, or raise ${facts.key} in ${facts.file}`
    return {...found, isPedantic, advice, reader, outcome: {effect: 'cut', basis}}
  })
}

export function overflowOf(project: Project, chain: string[], limit: number): Omit<Report, 'advice'> | undefined {
  const measure = sum(chain.map((path) => bytesOf(project.file(path).text)))
  const others = chain.length > 1 ? `, with ${chain.slice(1).join(', ')}` : ''
  return measure > limit
    ? {id: 'chain-too-large', problem: overLimit(measure, 'byte', limit) + others, about: 'chain bytes', measure}
    : undefined
}

/** To lose an import is not to lose the file, so only a host in use is heard. */
export function onDeadImport(reader: Reader, {basis}: ImportFacts): ReaderOutcome {
  return {reader: reader.heardOn ? {...reader, heardOn: 'nothing'} : reader, outcome: {effect: 'dropped', basis}}
}
