import {escapeRegExp, insideAny, type Span, spanOf, textOfField, toRegExp} from '@skillfence/core'
import {findSections, labelKey, plainText, spanOfMatch, withoutBlocks} from '@skillfence/rule-kit'
import type {EvidenceContext} from './options.js'

/** A fact about the task, in lower case: from its frontmatter, or else from an item such as `- Type: fix`. */
export function factOf({file, options}: EvidenceContext, name: string): string | undefined {
  const fields = file.fields.status === 'ok' ? file.fields.root.children : []
  const declared = textOfField(file.field(name) ?? fields.find(({key}) => labelKey(key) === labelKey(name)))
  if (declared) return labelKey(declared)
  const lists = findSections(file, options.metadataSection).flatMap(({blocks}) =>
    blocks.filter((block) => block.type === 'list')
  )
  for (const item of lists.flatMap(({children}) => children)) {
    const [, label = '', value = ''] = /^([^:]*):(.*)$/.exec(plainText(item.children.slice(0, 1))) ?? []
    if (labelKey(label) === labelKey(name)) return labelKey(value.replace(/\(.*|\.$/, ''))
  }
  return undefined
}

/** A marker is closed when its item is ticked or struck through. */
export function openMarkers({file, options}: EvidenceContext): {marker: string; at: Span}[] {
  const isClosed = insideAny(
    [...file.nodes('listItem').filter(({checked}) => checked), ...file.nodes('delete')].map(spanOf)
  )
  return findSections(file, options.openSection).flatMap(({heading, end}) => {
    const start = spanOf(heading).end
    const text = withoutBlocks(file).slice(start, end)
    return options.openMarkers
      .flatMap((marker) => {
        // Formatters escape brackets, so each character may have a backslash before it.
        const pattern = toRegExp([...marker].map(escapeRegExp).join(String.raw`\\?`), 'g')
        return Array.from(text.matchAll(pattern), (match) => ({marker, at: spanOfMatch(match, start)}))
      })
      .filter(({at}) => !isClosed(at))
  })
}
