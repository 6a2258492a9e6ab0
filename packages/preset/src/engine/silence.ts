import type {Finding} from '@skillfence/rule-kit'
import type {Nodes, Root, RootContent} from 'mdast'
import remarkLint from 'remark-lint'
import {unified} from 'unified'
import type {Position} from 'unist'
import {visit} from 'unist-util-visit'
import {VFile} from 'vfile'
import type {Run} from './open.js'

const comment = /(?:<!--|\/\*)\s*lint\s+(?:disable|enable|ignore)(?=\s|-->|\*\/)/
const start = {line: 1, column: 1, offset: 0}

/** Drops the findings that `<!--lint disable V5-->` and the like turn off. */
export function silence({config, project}: Run, subject: string, findings: Finding[]): Finding[] {
  const file = project.file(subject)
  if (
    findings.length === 0 ||
    !config.layout.merged.inlineComments ||
    file.format !== 'markdown' ||
    !comment.test(file.text)
  )
    return findings
  const scratch = new VFile(file.text)
  const messages = findings.map(({rule, position}) => scratch.message('', position, `remark-lint:${rule}`))
  applyComments(file.tree, scratch)
  const kept = new Set(scratch.messages)
  return findings.filter((_, index) => kept.has(messages[index] as (typeof messages)[number]))
}

/**
 * Lets remark-lint filter a file's messages. It is shown only the comments that it knows, each with the node that
 * follows it, since it would fail the file over `<!-- lint the code first -->`.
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
