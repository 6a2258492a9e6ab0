import type {Nodes, Root, RootContent} from 'mdast'
import remarkLint from 'remark-lint'
import {unified} from 'unified'
import type {Position} from 'unist'
import {visit} from 'unist-util-visit'
import type {VFile} from 'vfile'

const comment = /(?:<!--|\/\*)\s*lint\s+(?:disable|enable|ignore)(?=\s|-->|\*\/)/
const start = {line: 1, column: 1, offset: 0}

/**
 * Lets remark-lint filter the messages of other plugins. It is shown only the comments that it knows, each with the node
 * that follows it, since it would fail the file over `<!-- lint the code first -->`.
 */
export function applyComments(tree: Root, file: VFile): void {
  if (file.messages.length === 0 || !comment.test(String(file))) return
  const first = tree.children.find(({type}) => type !== 'yaml')
  const groups: RootContent[] = []
  visit(tree, (node: Nodes, index, parent) => {
    if (!('value' in node) || !node.position || !comment.test(node.value)) return
    // No comment can stand above frontmatter, so one right below it speaks for the whole file.
    const position: Position =
      node === first && node.value.includes('disable') ? {...node.position, start} : node.position
    const next = parent?.children[(index ?? 0) + 1]?.position
    const children = [{...node, position}, ...(next ? [{type: 'thematicBreak', position: next}] : [])]
    groups.push({type: 'blockquote', position, children} as RootContent)
  })
  const comments: Root = {type: 'root', position: {start, end: {line: 1, column: 1}}, children: groups}
  unified().use(remarkLint).runSync(comments, file)
}
