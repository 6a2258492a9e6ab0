import type {Document} from '@skillfence/project'
import type {Code} from 'mdast'
import {spanOf} from './finding.js'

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
