import {type Document, type Span, spanOf, toRegExp} from '@skillfence/core'
import {isComment, isUnfilled, labelKey, openingFence, plainText, type Section} from '@skillfence/rule-kit'
import type {Nodes} from 'mdast'
import type {EvidenceContext} from './options.js'

export interface Slot {
  at: Span
  label: string
  /** The prose after the label. */
  text: string
  /** The content of each fenced block. */
  outputs: string[]
}

// A colon inside a placeholder or brackets, as in `{{vendor:name}}` or `Test (npm run test:unit)`, does not end a label.
const labelAndRest =
  /^((?:\{\{[^{}]*\}\}|\([^()]*\)|[^:]){0,200}?)(?::(?=\s|$|n\/a)|\s[-–—→]\s|\s(?=n\/a\b)|$)\s*(.*)$/i

/** Each top-level list item is a slot. A fence that follows it unindented belongs to it too. */
export function slotsIn(file: Document, section: Section): Slot[] {
  const slots: Slot[] = []
  let open: Slot | undefined
  for (const block of section.blocks) {
    if (block.type === 'heading') open = undefined
    else if (block.type !== 'list') open?.outputs.push(...fencesIn(file, block))
    for (const item of block.type === 'list' ? block.children : []) {
      const prose = item.children.filter((child) => child.type !== 'code' && !isComment(child)).map(plainText)
      const [, label = '', rest = prose[0] ?? ''] = labelAndRest.exec(prose[0] ?? '') ?? []
      open = {at: spanOf(item), label, text: [rest, ...prose.slice(1)].join(' ').trim(), outputs: fencesIn(file, item)}
      slots.push(open)
    }
  }
  return slots
}

function fencesIn(file: Document, node: Nodes): string[] {
  if (node.type === 'code') return openingFence(file, node) ? [node.value] : []
  return 'children' in node ? node.children.flatMap((child) => fencesIn(file, child)) : []
}

/** `Test (unit)`, `Test output` and `{{cmdTest}} (last lines)` all fill the slot Test. */
export function namesOfSlot({label}: Slot, aliases: Record<string, string>): string[] {
  const tidy = (text: string): string => labelKey(text.replace(/\{\{\s*(.*?)\s*\}\}/g, '{{$1}}'))
  const [, head = '', note = ''] = /^(.*?)\s*\((.*)\)$/.exec(label) ?? []
  const names = [
    label,
    head,
    note,
    label.replace(/ .*/, ''),
    head.replaceAll(' ', '-'),
    label.replaceAll(' ', '-'),
    /\{\{[^}]*\}\}/.exec(label)?.[0] ?? ''
  ].map(tidy)
  const aliased = Object.entries(aliases).filter(([alias]) => names.includes(tidy(alias)))
  return [...names, ...aliased.map(([, name]) => labelKey(name))]
}

/** What is wrong with a slot, if anything. */
export function problemOf(
  {text, outputs}: Slot,
  {unfilled, waiverPattern}: EvidenceContext['options']
): string | undefined {
  const waiver = toRegExp(waiverPattern)
  const isReal = (line: string): boolean => !isUnfilled(line, unfilled)
  const hasReason = (line: string): boolean =>
    /[\p{L}\p{N}]/u.test(line.replace(waiver, '')) && isReal(line.replace(waiver, '').replace(/^[\s,:;(–—-]+|\)$/g, ''))
  const lines = outputs.flatMap((output) => output.split(/[\r\n]+/)).map((line) => line.trim())
  // A typed command is no output, when all that follows it is a placeholder.
  const holdsPlace = lines.some((line) => line !== '' && !isReal(line))
  const shown = lines.filter((line) => !holdsPlace || !/^[$>] /.test(line))
  if (shown.some((line) => (waiver.test(line) ? hasReason(line) : isReal(line)))) return undefined
  if (waiver.test(text) || lines.some((line) => waiver.test(line))) {
    return waiver.test(text) && hasReason(text) ? undefined : 'is n/a with no reason'
  }
  if (lines.some(Boolean) || (text !== '' && !isReal(text))) return 'still holds a placeholder'
  return text === '' || outputs.length > 0 ? 'is empty' : 'has a claim but no output'
}
