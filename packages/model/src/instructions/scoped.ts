import {
  childOf,
  type Document,
  type Field,
  findFrontmatter,
  itemsOf,
  type Project,
  parentOf,
  quote,
  rootField,
  type Span,
  textOfField,
  toList,
  valueFrom
} from '@skillfence/core'
import type {Attachment, RuleFacts} from '@skillfence/hosts'
import {isUsed} from '../discover/in-use.js'
import {baseOf, ownersOf} from '../discover/owners.js'
import {hostsOf, type Reader} from '../verdict.js'

/** A file in a folder of scoped rules, and how its owner reads it. */
export interface ScopedRule {
  facts: RuleFacts
  reader: Reader
  /** The folder that its globs run from. */
  base: string
}

export function hasEnding(path: string, endings: string[] = []): boolean {
  return endings.some((ending) => path.endsWith(ending))
}

/** Whether a path lies in a part of the rules' folder that holds something else. */
export function isExcepted(path: string, base: string, {folder, except = []}: RuleFacts): boolean {
  return except.some((inner) => path.startsWith(base + folder + inner))
}

/** Whether a rule lies in a subfolder, where its host does not look. */
export function isTooDeep(project: Project, path: string, base: string, {folder, flat}: RuleFacts): boolean {
  return (
    flat !== undefined && parentOf(path) !== base + folder && !(flat.unless && project.tree.typeOf(base + flat.unless))
  )
}

/** How the owner of its folder reads it. */
export function scopedRuleOf(project: Project, path: string): ScopedRule | undefined {
  return scopedRulesOf(project, path)[0]
}

/** The same for the owner, and then for each other host that the project uses. */
export function scopedRulesOf(project: Project, path: string): ScopedRule[] {
  if (!hostsOf(project).some(({rules}) => rules?.some(({folder}) => path.includes(folder)))) return []
  const all = hostsOf(project).flatMap((host) =>
    (host.rules ?? []).flatMap((facts) =>
      toList(baseOf(path, facts.folder))
        .filter((base) => !isExcepted(path, base, facts))
        .map((base) => ({facts, base, reader: {host, judges: true}}))
    )
  )
  return all.filter(
    ({reader: {host}, base, facts}) => ownersOf(project, facts.folder).includes(host) || isUsed(project, host, base)
  )
}

export interface ReadRule {
  root: Field
  /** Where the frontmatter stops being YAML, for more than a glob without quotes. */
  brokenAt: number | undefined
  attachment: Attachment
  globs: {text: string; at: Span}[]
}

/** A rule's frontmatter as hosts parse it: all of them take a glob that starts with `*`, which YAML does not. */
export function readRule(file: Document, facts: RuleFacts): ReadRule {
  const tolerant =
    file.fields.status === 'invalid'
      ? file.withText(file.text.replace(/(?<=(?:^[\w-]+:|^\s*-|[[,])[ \t]*)[*{!]/gm, '_')).fields
      : file.fields
  const brokenAt = tolerant.status === 'invalid' && !facts.readsByLine ? tolerant.offset : undefined
  const root = rootField(file) ?? fieldsByLine(file)
  const attachment = facts.attach((key) =>
    brokenAt === undefined || !facts.brokenYaml ? childOf(root, key) : undefined
  )
  const globs = attachment.when === 'touch' ? globsIn(file, attachment.globs, facts.keepsCommas) : []
  return {root, brokenAt, attachment, globs}
}

function fieldsByLine(file: Document): Field {
  const {start = 0, end = 0} = findFrontmatter(file.text)?.yaml ?? {}
  const children: Field[] = []
  const lines = file.text.slice(start, end).matchAll(/^(?:([\w-]+):|[ \t]*-(?= ))[ \t]*(.*)/gm)
  for (const {0: line, 1: key, 2: raw = '', index} of lines) {
    const at = {start: start + index + line.length - raw.length, end: start + index + line.trimEnd().length}
    const text = raw.trim().replace(/^(["'])(.*)\1$|^\[(.*)\]$/, '$2$3')
    const value = text === 'true' || text === 'false' ? text === 'true' : text || null
    const keyAt = {start: start + index, end: start + index + (key?.length ?? 0)}
    const field = {key: key ?? '', keyAt, at, value, children: [], plain: true}
    const holder = children.at(-1)
    if (key) children.push(field)
    else if (holder) {
      holder.children.push(field)
      holder.value = valueFrom(holder.children, true)
    }
  }
  return {key: '', keyAt: {start, end}, at: {start, end}, value: valueFrom(children, false), children, plain: false}
}

/** The globs of a list, or of text in which commas outside braces part them. */
export function globsIn(file: Document, field: Field | undefined, keepsCommas = false): ReadRule['globs'] {
  const pieces = keepsCommas ? /.+/g : /(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,])+/g
  return (field ? itemsOf(field) : []).flatMap((item) => {
    const source = file.slice(item.at)
    let from = 0
    return (textOfField(item)?.match(pieces) ?? []).flatMap((piece) => {
      const text = piece.trim().replace(/^["']|["']$/g, '')
      const found = source.indexOf(text, from)
      from = Math.max(found, from)
      return text === ''
        ? []
        : {text, at: found === -1 ? item.at : {start: item.at.start + found, end: item.at.start + found + text.length}}
    })
  })
}

type Fault = {problem: string; advice: string}

export function faultOfGlob(glob: string, {keepsCommas}: RuleFacts): Fault | undefined {
  const fault = (what: string, advice: string): Fault => ({problem: `the glob ${quote(glob)} ${what}`, advice})
  const bare = glob.replace(/\\[[\]{}()]/g, '')
  for (const [open = '', close = ''] of ['[]', '{}'])
    if (bare.split(open).length > bare.split(close).length) return fault(`has a ${open} that never closes`, 'close it')
  if (keepsCommas && /,.*[*/]/.test(bare.replace(/\{.*\}|\[.*\]/, '')))
    return fault('is two globs with a comma between', 'write them as a list')
  return /\\[\w*]/.test(bare) ? fault('has backslashes', 'separate folders with /') : undefined
}

/** A rule whose globs are all broken is attached to no file. */
export function whyNoGlobWorks(globs: ReadRule['globs'], facts: RuleFacts): string | undefined {
  const faults = globs.map(({text}) => faultOfGlob(text, facts))
  return faults.every(Boolean) ? faults[0]?.problem : undefined
}
