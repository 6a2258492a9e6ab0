import {childOf, type Document, rootField} from '@skillfence/core'
import {type ListedFacts, type ListedType, observed} from '@skillfence/hosts'
import type {Reader, ReaderOutcome} from '../verdict.js'

/** A key at the top with a value on its line, and the lines that follow it up to the next key. */
const entry = /^([\w-]+)(:[ \t]+)(\S.*(?:\r?\n(?![\w-]+:|---).*)*)/gm

/**
 * A file whose frontmatter is not valid YAML, as hosts that repair it read it: a value that does not parse, as in
 * `description: Sort mail: inbox first`, is taken for text. Those values are blanked and then put back, so that every field keeps its place.
 */
export function leniently(file: Document): Document {
  return file.format === 'markdown' && file.fields.status === 'invalid' ? file.derive(repaired).copy : file
}

/** What a host does with a file whose only fault is a value that lacks its quotes. Gives nothing where that is not known. */
export function onUnquoted(file: Document, {unquoted}: Partial<ListedFacts> = {}): 'reads' | 'skips' | undefined {
  const values = leniently(file) === file ? [] : [...file.derive(repaired).texts.values()]
  const answers = values.map((value) =>
    /^\[.*\]$/.test(value) ? unquoted?.brackets : /^[\p{L}\p{N}<].*: .*$/u.test(value) ? unquoted?.colon : undefined
  )
  return answers.includes(undefined) ? undefined : answers.includes('skips') ? 'skips' : answers[0]
}

/** The readers that skip such a file, where the team has a reason to hear of it. */
export function objectionsToUnquoted(file: Document, type: ListedType, readers: readonly Reader[]): ReaderOutcome[] {
  return readers
    .filter(({host, heardOn}) => heardOn !== 'nothing' && onUnquoted(file, host[type]) === 'skips')
    .map((reader) => ({reader, outcome: observed('dropped')}))
}

function repaired(file: Document): {copy: Document; texts: Map<string, string>} {
  const texts = new Map<string, string>()
  const head = file.text.slice(0, file.bodyStart).replace(entry, (whole, key: string, gap: string, value: string) => {
    if (file.withText(`---\n${whole}\n---\n`).fields.status === 'ok') return whole
    texts.set(key, value.trimEnd())
    return key + gap + 'x'.padEnd(value.length)
  })
  const copy = file.withText(head + file.text.slice(file.bodyStart))
  const root = rootField(copy)
  if (!root) return {copy: file, texts}
  for (const [key, value] of texts) Object.assign(childOf(root, key) ?? {}, {value})
  root.value = Object.fromEntries(root.children.map(({key, value}) => [key, value]))
  return {copy, texts}
}
