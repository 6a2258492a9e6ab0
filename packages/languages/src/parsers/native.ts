import {findFrontmatter, Lines} from '@skillfence/core'
import type {Root} from 'mdast'
import {markdownToMdast} from 'satteri'

/**
 * Parses with satteri. It would also take `+++` and a closing `...` for frontmatter, where remark does not, so the
 * frontmatter is found here and blanked out before it sees the text.
 */
export function parseNative(markdown: string): Root {
  const text = markdown.replace(/^\uFEFF/, '')
  const frontmatter = findFrontmatter(text)
  const head = text.slice(0, frontmatter?.end ?? 0)
  const tree = markdownToMdast(head.replace(/[^\r\n]/g, ' ') + text.slice(head.length), {
    features: {gfm: true, frontmatter: false}
  }) as Root
  if (frontmatter) {
    const lines = new Lines(head)
    const value = text.slice(frontmatter.yaml.start, frontmatter.yaml.end).replace(/(?:\r\n|\r|\n)$/, '')
    tree.children.unshift({type: 'yaml', value, position: {start: lines.pointAt(0), end: lines.pointAt(head.length)}})
  }
  return tree
}
