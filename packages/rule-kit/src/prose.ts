// Copies of a document's text with parts masked out. Every offset stays, so a match is also a place.
import type {Document, Project, Span} from '@skillfence/core'
import {spanOf} from '@skillfence/core'

/** Not a letter and not a space, so masked text neither counts as a word nor joins its neighbours into a phrase. */
export const filler = '\u00B7'

export function mask(text: string, spans: Span[]): string {
  let masked = ''
  for (const {start, end} of spans.toSorted((left, right) => left.start - right.start)) {
    const from = Math.max(start, masked.length)
    masked +=
      text.slice(masked.length, from) + text.slice(from, end).replace(/[^\r\n]+/g, (run) => filler.repeat(run.length))
  }
  return masked + text.slice(masked.length)
}

export function spanOfMatch(match: RegExpExecArray, offset = 0): Span {
  return {start: offset + match.index, end: offset + match.index + match[0].length}
}

/** The body without code blocks and comments. Code spans stay. */
export function withoutBlocks(file: Document): string {
  return file.derive(maskBlocks)
}

/** The body without code, comments, tags and link targets. */
export function proseOf(file: Document): string {
  return file.derive(maskAllButProse)
}

/** The body without comments. Code stays. */
export function withoutComments(file: Document): string {
  const comments = file.nodes('html').flatMap((node) => matchesIn(file, spanOf(node), /<!--[\s\S]*?(?:-->|$)/g))
  return mask(file.text, [{start: 0, end: file.bodyStart}, ...comments])
}

function maskBlocks(file: Document): string {
  return mask(withoutComments(file), file.nodes('code').map(spanOf))
}

function maskAllButProse(file: Document): string {
  const tags = file.nodes('html').flatMap((node) => matchesIn(file, spanOf(node), /<\/?[a-z][^<>]*>/gi))
  const targets = [...file.nodes('link'), ...file.nodes('image')].map((node) => {
    const {start, end} = spanOf(node)
    return {start: start + file.slice({start, end}).lastIndexOf('](') + 1, end}
  })
  const unread = [...file.nodes('inlineCode'), ...file.nodes('definition')].map(spanOf)
  return mask(withoutBlocks(file), [...tags, ...targets, ...unread])
}

function matchesIn(file: Document, span: Span, pattern: RegExp): Span[] {
  return Array.from(file.slice(span).matchAll(pattern), (match) => spanOfMatch(match, span.start))
}

/** A word is a run of non-spaces with a letter or a digit. List numbers and checkboxes are not words. */
export function countWords(text: string): number {
  let words = 0
  for (const token of text.replace(/^[ \t>]*(?:\d+[.)]|[-*+] \[[xX]\])(?=\s)/gm, '').split(/[\s|]+/)) {
    if (/[\p{L}\p{N}]/u.test(token)) words++
  }
  return words
}

/** The line end that a document uses, so that an edit can use it too. */
export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
}

/** Whether the line at a place stood in the file before the change that is being checked. */
export function wasThere({earlier}: Project, file: Document, at: Span): boolean {
  const former = earlier?.project.file(earlier.formerPath(file.path))
  return former?.derive(trimmedLines).has(file.slice(file.lines.around(at.start)).trim()) ?? false
}

function trimmedLines({text}: Document): Set<string> {
  return new Set(text.split(/[\r\n]+/).map((line) => line.trim()))
}
