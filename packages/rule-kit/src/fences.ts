import type {Document, Span} from '@skillfence/core'
import {insideAny, spanOf} from '@skillfence/core'
import type {Code} from 'mdast'

/** The run of backticks or tildes that opens a code block. An indented block has none. */
export function openingFence(file: Document, code: Code): string | undefined {
  return /^(?:`{3,}|~{3,})/.exec(file.slice(spanOf(code)))?.[0]
}

export function isUnclosedFence(file: Document, code: Code): boolean {
  const fence = openingFence(file, code)
  if (!fence) return false
  const lines = file
    .slice(spanOf(code))
    .trimEnd()
    .split(/\r\n|\r|\n/)
  const last = (lines.at(-1) ?? '').replace(/^[\s>]+/, '')
  return lines.length === 1 || !last.startsWith(fence) || last.replaceAll(fence.charAt(0), '') !== ''
}

/**
 * Tests for text that its author meant to be inside a code block. A fence within a fence of the same length ends the outer one
 * early, and what follows is template text until the fence that was meant to close it.
 */
export function leakTest(file: Document): (at: Span) => boolean {
  const leaked: Span[] = []
  let start: number | undefined
  for (const code of file.nodes('code')) {
    const fence = openingFence(file, code)
    if (!fence) continue
    if (start !== undefined && !code.lang) {
      leaked.push({start, end: spanOf(code).start})
      start = undefined
    } else if (new RegExp(`^ {0,3}${fence}[a-z]`, 'im').test(code.value)) start ??= spanOf(code).end
  }
  return insideAny(leaked)
}
