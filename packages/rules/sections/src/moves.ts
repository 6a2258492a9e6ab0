// The edits that move sections. Each gives no edit where it could change what the text means.
import {type Document, type Span, type Splice, spanOf} from '@skillfence/core'
import {
  findSections,
  isComment,
  isUnclosedFence,
  labelKey,
  lineEndOf,
  type Section,
  stepsOf,
  titleFor
} from '@skillfence/rule-kit'

type Block = Section['blocks'][number]

/** Puts sections in order within the places that they hold. All that lies between them stays. */
export function reorder(file: Document, sections: Section[], rankOf: (section: Section) => number): Splice[] {
  if (!sections.every((section) => canMove(file, section))) return []
  const sorted = sections.toSorted((left, right) => rankOf(left) - rankOf(right))
  return sections.flatMap((section, index) => {
    const incoming = sorted[index]
    if (!incoming || incoming === section) return []
    const place = extentOf(file, section)
    const text = file.slice(extentOf(file, incoming))
    // Text right above a setext heading would join it, and so would a heading right under an HTML block.
    const lead =
      (isSetext(file, incoming) || commentOn(file, incoming.heading)) && !followsBlankLine(file, place.start)
        ? lineEndOf(file.text)
        : ''
    const tail =
      isTightAfter(file, place.end) && blocksOf(file, incoming).at(-1)?.type === 'html' ? lineEndOf(file.text) : ''
    return [{...place, text: lead + text + tail}]
  })
}

/** Moves a section's content to the end of its home. Where there is none yet, the section becomes it. */
export function moveInto(file: Document, section: Section, homeSelector: string): Splice[] {
  const anchor = `#${labelKey(section.title).replaceAll(' ', '-')}`
  if (file.nodes('link').some(({url}) => url.toLowerCase() === anchor)) return []
  const [home] = findSections(file, homeSelector)
  if (!home) return becomeHome(section, homeSelector)
  if (home === section || !canMove(file, section) || !canMove(file, home) || commentOn(file, section.heading)) return []

  const whole = extentOf(file, section)
  const start = endOfTextBefore(file, whole.start)
  // The gap before the section goes with it or, at the top of the file, the gap after it.
  const gapAfter = start === 0 ? (/^\s*[\r\n]/.exec(file.text.slice(whole.end))?.[0].length ?? 0) : 0
  const removal = {start, end: whole.end + gapAfter, text: ''}
  const [first] = blocksOf(file, section)
  if (!first) return [removal]
  const blocks = blocksOf(file, home)
  const subheading = blocks.findIndex(({type}) => type === 'heading')
  const last = (subheading === -1 ? blocks : blocks.slice(0, subheading)).at(-1) ?? home.heading
  const {end} = wholeLines(file, spanOf(last))
  const content = file.slice({start: wholeLines(file, spanOf(first)).start, end: whole.end})
  const gapBeforeNext = removal.start !== end && isTightAfter(file, end) ? lineEndOf(file.text) : ''
  const continuesList =
    last.type === 'list' && !last.spread && !last.ordered && content.startsWith(file.slice(spanOf(last)).slice(0, 2))
  return [
    removal,
    {start: end, end, text: lineEndOf(file.text).repeat(continuesList ? 1 : 2) + content + gapBeforeNext}
  ]
}

function becomeHome({heading}: Section, homeSelector: string): Splice[] {
  const [first, last] = [heading.children[0], heading.children.at(-1)]
  if (!first || !last || heading.depth !== 2 || stepsOf(homeSelector).length > 1) return []
  return [{start: spanOf(first).start, end: spanOf(last).end, text: titleFor(homeSelector)}]
}

/** An open fence or comment would swallow what comes after it, and a lint comment speaks of what follows it. */
function canMove(file: Document, section: Section): boolean {
  const before = file.tree.children[file.tree.children.indexOf(section.heading) - 1]
  const last = section.blocks.at(-1)
  if (last?.type === 'code' && isUnclosedFence(file, last)) return false
  if (last?.type === 'html' && last.value.lastIndexOf('<!--') > last.value.lastIndexOf('-->')) return false
  return ![before, last].some(
    (node) => node && isComment(node) && /^<!--\s*lint\s+ignore/.test(file.slice(spanOf(node)))
  )
}

/** A comment that stands right on a heading, after a blank line, speaks of that heading. */
function commentOn(file: Document, heading: Block | undefined): Block | undefined {
  const {children} = file.tree
  const before = heading?.type === 'heading' ? children[children.indexOf(heading) - 1] : undefined
  if (!before || !isComment(before)) return undefined
  const {start, end} = wholeLines(file, spanOf(before))
  return isTightAfter(file, end) && start > 0 && followsBlankLine(file, start) ? before : undefined
}

/** A section's blocks, less a comment on the next heading. */
function blocksOf(file: Document, {blocks}: Section): Block[] {
  const {children} = file.tree
  const last = blocks.at(-1)
  return last && commentOn(file, children[children.indexOf(last) + 1]) ? blocks.slice(0, -1) : blocks
}

function extentOf(file: Document, section: Section): Span {
  const {heading} = section
  const [first, last] = [commentOn(file, heading) ?? heading, blocksOf(file, section).at(-1) ?? heading]
  return wholeLines(file, {start: spanOf(first).start, end: spanOf(last).end})
}

function wholeLines(file: Document, {start, end}: Span): Span {
  return {start: file.lines.around(start).start, end: file.lines.around(endOfText(file, end) - 1).end}
}

function endOfText(file: Document, offset: number): number {
  return file.text.slice(0, offset).trimEnd().length
}

function endOfTextBefore(file: Document, offset: number): number {
  const end = endOfText(file, offset)
  return end === 0 ? 0 : file.lines.around(end - 1).end
}

function isSetext(file: Document, {start}: Section): boolean {
  return !/^#+\s/.test(file.text.slice(start, start + 7))
}

function followsBlankLine(file: Document, offset: number): boolean {
  return offset === 0 || file.slice(file.lines.around(offset - 1)).trim() === ''
}

/** Whether the next line has text, with no blank one between. */
function isTightAfter(file: Document, lineEnd: number): boolean {
  return /^(?:\r\n|\r(?!\n)|\n)[ \t]*\S/.test(file.text.slice(lineEnd))
}
