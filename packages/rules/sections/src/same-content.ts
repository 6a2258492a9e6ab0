import {type Document, type Splice, spliced} from '@skillfence/core'
import {labelKey, plainText} from '@skillfence/rule-kit'
import type {Nodes} from 'mdast'

/**
 * Gives the edits back only if every piece of the file still reads as what it was. Moved text can join its new
 * neighbour, as an indented block does under a list. Headings with the given titles may come and go.
 */
export function ifSameContent(file: Document, splices: Splice[], titles: string[] = []): Splice[] {
  const keys = titles.map(labelKey)
  const piecesOf = (node: Nodes, above: string): string[] => {
    if (node.type === 'heading' && keys.includes(labelKey(plainText(node)))) return []
    const place = `${above}/${node.type}${'depth' in node ? node.depth : ''}`
    if ('children' in node) return node.children.flatMap((child) => piecesOf(child, place))
    return [`${place} ${'value' in node ? node.value.trim() : ''}`]
  }
  const contentOf = ({tree}: Document): string => piecesOf(tree, '').sort().join('\0')
  return contentOf(file.withText(spliced(file, splices))) === contentOf(file) ? splices : []
}
