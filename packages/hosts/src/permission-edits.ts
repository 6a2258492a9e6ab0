// New texts for the files that hold a host's rules. All that is there stays as it is.

import {childOf, type Field} from '@skillfence/core'
import {type JsonEdit, parseJson, withValues} from '@skillfence/languages'
import type {Remedy} from './permission-facts.js'

/** Gives nothing where a key on the way holds something else than a list or a map. */
export function withJson(path: string, text: string | undefined, edits: JsonEdit[]): Remedy['edits'] {
  try {
    return [{path, text: edits.reduce(withLaidOut, text ?? '')}]
  } catch {
    return []
  }
}

function fieldsAlong(text: string, steps: JsonEdit[0]): Field[] {
  const parsed = parseJson(text, 'lenient')
  const fields = parsed.status === 'ok' ? [parsed.root] : []
  for (const step of steps) {
    const child = childOf(fields.at(-1), String(step))
    if (!child) break
    fields.push(child)
  }
  return fields
}

/** A list or a map that gets its first member is given a line for each, since more will follow. */
function withLaidOut(text: string, edit: JsonEdit): string {
  const edited = withValues(text, [edit])
  const filled = fieldsAlong(text, edit[0]).filter(({at}) => !/^.\s*.$/.test(text.slice(at.start, at.end)))
  if (filled.length >= edit[0].length || edit[1] === undefined) return edited
  const fresh = fieldsAlong(edited, edit[0])[Math.max(filled.length, 1)]
  const indent = fresh && edited.slice(edited.lastIndexOf('\n', fresh.keyAt.start) + 1, fresh.keyAt.start)
  if (!fresh || !indent || indent.trim() !== '') return edited
  const step = /^[ \t]+/m.exec(edited)?.[0]
  const value = JSON.stringify(fresh.value, undefined, step).replaceAll('\n', lineEndOf(edited) + indent)
  return edited.slice(0, fresh.at.start) + value + edited.slice(fresh.at.end)
}

/** Adds some permission rules to a list in a JSON file. */
export function addedToList(path: string, text: string | undefined, keys: string[], rules: string[]): Remedy {
  const edits = rules.map((rule): JsonEdit => [[...keys, -1], rule])
  const texts = rules.map((rule) => JSON.stringify(rule)).join(' and ')
  return {rule: `${texts} to "${keys.at(-1)}"`, edits: withJson(path, text, edits)}
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}

/** `gap` is the number of empty lines before them, in a file that has text. */
export function withLines(text: string, lines: string[], gap = 0): string {
  const end = lineEndOf(text)
  const lead = text === '' ? '' : (text.endsWith('\n') ? '' : end) + end.repeat(gap)
  return text + lead + lines.map((line) => line + end).join('')
}
