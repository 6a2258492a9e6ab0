import type {Document, Span} from '@skillfence/core'
import {cached, oneLine, spanOf} from '@skillfence/core'
import type {Heading, Nodes, RootContent} from 'mdast'
import {toString as textOf} from 'mdast-util-to-string'

export interface Section extends Span {
  heading: Heading
  title: string
  /** The title as it is compared. */
  key: string
  parent: Section | undefined
  /** All that follows the heading until the next one of its level or above, subheadings included. */
  blocks: RootContent[]
}

/** The text that a reader sees, on one line. */
export function plainText(node: Nodes | Nodes[]): string {
  return oneLine(textOf(node, {includeHtml: false})).normalize()
}

export function isComment(node: Nodes): boolean {
  return node.type === 'html' && node.value.replace(/<!--[\s\S]*?(?:-->|$)/g, '').trim() === ''
}

export function sectionsOf(file: Document): Section[] {
  return file.derive(readSections)
}

function readSections(file: Document): Section[] {
  const sections: Section[] = []
  let open: Section[] = []
  for (const node of file.tree.children) {
    if (!node.position) continue
    if (node.type === 'heading') open = open.filter(({heading}) => heading.depth < node.depth)
    for (const section of open) {
      section.blocks.push(node)
      section.end = spanOf(node).end
    }
    if (node.type !== 'heading') continue
    const {start, end} = spanOf(node)
    const title = plainText(node)
    const section = {start, end, heading: node, title, key: labelKey(title), parent: open.at(-1), blocks: []}
    sections.push(section)
    open.push(section)
  }
  return sections
}

/** Compares a heading or a label, ignoring case, emphasis and a final colon. A trailing `*` matches a prefix. */
export function matchesLabel(label: string, wanted: string): boolean {
  return matcherFor(wanted)(labelKey(label))
}

const matchers = new Map<string, (key: string) => boolean>()

function matcherFor(wanted: string): (key: string) => boolean {
  return cached(matchers, wanted, () => {
    const wantedKey = labelKey(wanted)
    return /^[^*]*\*$/.test(wanted) ? (key) => key.startsWith(wantedKey) : (key) => key === wantedKey
  })
}

export function labelKey(label: string): string {
  return oneLine(label.replace(/\{#[^{}]*\}\s*$|[*`]/g, ''))
    .replace(/ ?:$/, '')
    .normalize()
    .toLowerCase()
}

export function stepsOf(selector: string): string[] {
  return selector.split(' > ').map((step) => step.trim())
}

/** A selector is a level 2 heading, or `Parent > Child` for one at any depth below it. */
export function matchesSection(section: Section, selector: string): boolean {
  if (!selector.includes(' > ')) return section.heading.depth === 2 && matcherFor(selector)(section.key)
  const steps = stepsOf(selector)
  if (!matcherFor(steps.pop() ?? '')(section.key)) return false
  for (let above = section.parent; above; above = above.parent) {
    if (matchesSection(above, steps.join(' > '))) return true
  }
  return false
}

export function findSections(file: Document, selector: string): Section[] {
  return sectionsOf(file).filter((section) => matchesSection(section, selector))
}

export function titleFor(selector: string): string {
  return (stepsOf(selector).at(-1) ?? '').replace(/\*$/, '').trim()
}

/** The heading that would satisfy a selector, as it is typed. */
export function headingFor(selector: string): string {
  return `${'#'.repeat(stepsOf(selector).length + 1)} ${titleFor(selector)}`
}
