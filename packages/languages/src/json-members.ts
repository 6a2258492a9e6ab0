// Adds a member to a JSON list or map, and takes it out again, so that the two together change no byte.
import type {Field, Span} from '@skillfence/core'
import {jsoncLibrary} from './json.js'

interface Token extends Span {
  text: string
}

/** The commas, brackets and comments from an offset on, as far as the first token of any other kind. */
function punctuationFrom(text: string, offset: number): Token[] {
  const scanner = jsoncLibrary().createScanner(text)
  const tokens: Token[] = []
  for (scanner.setPosition(offset); scanner.getPosition() < text.length; ) {
    scanner.scan()
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()]
    const token = text.slice(start, end)
    if (token.trim() !== '') tokens.push({start, end, text: token})
    if (!/^[\s,/]/.test(token)) break
  }
  return tokens
}

/** A value on one line, spaced as people type it. */
export function onOneLine(value: unknown): string {
  return JSON.stringify(value, undefined, 1)
    .replace(/(?<=,)\n */g, ' ')
    .replace(/\n */g, '')
}

/** Puts a member last, on a line of its own. `member` has its key, if the holder is a map. */
export function withMember(text: string, holder: Field, member: string): string {
  const last = holder.children.at(-1)
  const from = last?.at.end ?? holder.at.start + 1
  const between = punctuationFrom(text, from).slice(0, -1)
  const hasTrailingComma = between.some((token) => token.text === ',')
  const end = between.at(-1)?.end ?? from
  const indentAt = (offset: number): string => /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? ''
  const outer = indentAt(holder.at.start)
  const sibling = last ? indentAt(last.keyAt.start) : outer
  const indent = sibling.length > outer.length ? sibling : outer + (outer.startsWith('\t') ? '\t' : '  ')
  const line = `${text.includes('\r\n') ? '\r\n' : '\n'}${indent}${member}${hasTrailingComma ? ',' : ''}`
  return `${text.slice(0, from)}${last && !hasTrailingComma ? ',' : ''}${text.slice(from, end)}${line}${text.slice(end)}`
}

/** Takes out a run of members with one comma, and the line that they stood on. All comments around them stay. */
export function withoutMembers(text: string, holder: Field, first: Field, last = first): string {
  const before = holder.children[holder.children.indexOf(first) - 1]
  const leading = punctuationFrom(text, before?.at.end ?? holder.at.start + 1).filter(
    ({end}) => end <= first.keyAt.start
  )
  const comma = [...punctuationFrom(text, last.at.end), ...leading].find((token) => token.text === ',')
  const lead =
    /(?:\r?\n)?[ \t]*$/.exec(
      text.slice(leading.at(-1)?.end ?? before?.at.end ?? holder.at.start, first.keyAt.start)
    )?.[0] ?? ''
  // A comment that runs to the end of its line would swallow what follows the member.
  const needsLine = leading.at(-1)?.text.startsWith('//') && !/^,?[ \t]*[\r\n]/.test(text.slice(last.at.end))
  const cuts = [{start: first.keyAt.start - (needsLine ? 0 : lead.length), end: last.at.end}, ...(comma ? [comma] : [])]
  return cuts
    .sort((left, right) => right.start - left.start)
    .reduce((rest, {start, end}) => rest.slice(0, start) + rest.slice(end), text)
}
