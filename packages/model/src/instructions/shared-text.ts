// How one instruction text stands to another. Another title, or added text, makes no difference.

import {
  ancestorsOf,
  type Document,
  escapeRegExp,
  nameOf,
  oneLine,
  type Project,
  relativePath,
  words
} from '@skillfence/core'
import {instructionNames} from '../discover/globs.js'
import {folderInstructedBy} from '../discover/owners.js'
import {tidy} from '../inventory/item.js'
import {hostsOf} from '../verdict.js'

export function linesOf(text: string): string[] {
  return tidy(text)
    .replace(/^(?:<!--.*-->\s*)*# .*/, '')
    .split('\n')
    .map(oneLine)
    .filter((line) => line !== '' && !/^<!--.*-->$/.test(line))
}

export function holdsText(holder: string, text: string): boolean {
  const held = new Set(linesOf(holder))
  const lines = linesOf(text)
  return lines.length > 0 ? lines.every((line) => held.has(line)) : holder.includes(text.trim())
}

/** Whether an instruction file tells its reader to open another, by a path from its own folder. */
export function pointsTo(project: Project, file: Document, path: string): boolean {
  const written = escapeRegExp(relativePath(folderInstructedBy(project, file.path), path))
  return (
    file.text.trim() !== nameOf(path) &&
    new RegExp(String.raw`(?<![\w/.@-])(?:\.\.?/)?${written}`).test(file.text.replace(/^# .*|<!--[\s\S]*?-->/g, ''))
  )
}

/** Whether a file of the same name in a folder above sends its reader to this one, who then needs no host to load it. */
export function isPointedToFromAbove(project: Project, path: string): boolean {
  return ancestorsOf(path)
    .map((folder) => folder + nameOf(path))
    .some((above) => above !== path && project.listing.has(above) && pointsTo(project, project.file(above), path))
}

/** The lines that two copies should share. Each may well speak of its own host, and of its own file. */
export function linesForAnyHost(project: Project, text: string): string[] {
  const names = project.index(['host words'], () => {
    const hosts = hostsOf(project)
    const all = [...hosts.flatMap(({name, id}) => [name, id]), ...instructionNames(hosts)]
    return new RegExp(`(?<![a-z])(?:${all.map(escapeRegExp).join('|')})(?![a-z])`, 'i')
  })
  return linesOf(text).filter((line) => !names.test(line))
}

type Drift = {ours: string; theirs: string}

/** Lines that differ are compared pair by pair only while they are this few. */
const mostCompared = 200

/** The first line that two copies of one text word in different ways. Gives nothing for texts that are no copies. */
export function driftBetween(project: Project, left: string, right: string): Drift | undefined {
  const [ours = [], theirs = []] = [left, right].map((text) => linesForAnyHost(project, text))
  const only = (lines: string[], others: string[]): string[] => {
    const known = new Set(others)
    return lines.filter((line) => !known.has(line))
  }
  const [onlyOurs, onlyTheirs] = [only(ours, theirs), only(theirs, ours)]
  if ((ours.length - onlyOurs.length) * 2 < Math.min(ours.length, theirs.length)) return undefined
  const isReworded = (one: string, other: string): boolean => {
    const [mine, yours] = [words(one), words(other)]
    return mine.length > 2 && (mine.length - only(mine, yours).length) * 2 >= Math.max(mine.length, yours.length)
  }
  for (const line of onlyOurs.slice(0, mostCompared)) {
    const counterpart = onlyTheirs.slice(0, mostCompared).find((other) => isReworded(line, other))
    if (counterpart !== undefined) return {ours: line, theirs: counterpart}
  }
  return undefined
}
