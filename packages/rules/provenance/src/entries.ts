import {type Document, spanOf} from '@skillfence/core'
import {labelKey, matchesLabel, plainText, sectionsOf} from '@skillfence/rule-kit'
import type {Nodes} from 'mdast'

export interface Source {
  key: string
  files: string[]
  offset: number
}

/** Entries are headings, table rows or list items: the layout that holds the most known keys, or else the first. */
export function sourcesIn(sources: Document, filesLabel: string, known: Set<string>): Source[] {
  const layouts = [
    fromHeadings(sources, 2, filesLabel),
    fromHeadings(sources, 3, filesLabel),
    fromTables(sources, filesLabel),
    fromItems(sources, filesLabel)
  ].filter((entries) => entries.length > 0)
  const hits = (entries: Source[]): number => entries.filter(({key}) => known.has(key)).length
  return layouts.sort((left, right) => hits(right) - hits(left))[0] ?? []
}

function fromHeadings(sources: Document, depth: number, filesLabel: string): Source[] {
  // A key has no spaces, so a heading such as "How to read this" is not an entry.
  const sections = sectionsOf(sources).filter(
    ({heading, title}) => heading.depth === depth && /^[^\s:]+(?::|$| [-–—(])/.test(title)
  )
  return sections.map(({title, blocks, start}) => ({
    key: keyIn(title),
    files: blocks.flatMap((block) => filesIn(block, filesLabel)),
    offset: start
  }))
}

function fromTables(sources: Document, filesLabel: string): Source[] {
  return sources.nodes('table').flatMap(({children: [header, ...rows]}) => {
    const column = header?.children.findIndex((cell) => matchesLabel(plainText(cell), filesLabel)) ?? -1
    return rows.map((row) => ({
      key: keyIn(plainText(row.children.slice(0, 1))),
      files: pathsIn(plainText(row.children[column] ?? [])),
      offset: spanOf(row).start
    }))
  })
}

function fromItems(sources: Document, filesLabel: string): Source[] {
  const items = sources.tree.children.flatMap((block) => (block.type === 'list' ? block.children : []))
  return items.map((item) => ({
    key: keyIn(plainText(item.children.slice(0, 1))),
    files: filesIn(item, filesLabel),
    offset: spanOf(item).start
  }))
}

function keyIn(text: string): string {
  return text.split(/:?\s|:$/)[0] ?? ''
}

/** The paths after the label, on its own line or in a list under it. */
function filesIn(node: Nodes, filesLabel: string): string[] {
  if (!('children' in node)) return []
  const [first, ...rest] = node.type === 'listItem' ? node.children : [node]
  const text = first?.type === 'paragraph' ? plainText(first) : ''
  const label = text.toLowerCase().indexOf(`${labelKey(filesLabel)}:`)
  if (label === -1) return node.children.flatMap((child) => filesIn(child, filesLabel))
  const [own = ''] = text.slice(label + filesLabel.length + 1).split(/\s[A-Z][\w ]*:\s/)
  const nested = rest.flatMap((block) => (block.type === 'list' ? block.children : []))
  return [own, ...nested.map(plainText)].flatMap(pathsIn)
}

function pathsIn(text: string): string[] {
  const words = text
    .replace(/\([^)]*\)/g, '')
    .split(/[\s,;]+/)
    .map((word) => word.replace(/\.$/, ''))
  return words.filter((word) => /^[^*<>{}:]+\.[a-z]\w+$/i.test(word))
}
