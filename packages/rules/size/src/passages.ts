import {type Document, type Span, spanOf, sum} from '@skillfence/core'
import {countWords, proseOf, spanOfMatch} from '@skillfence/rule-kit'

export interface Passage {
  name: 'line' | 'item' | 'cell'
  at: Span
  words: number
}

/** The lines of every paragraph that is not a list item's own. */
export function proseLines(file: Document): Passage[] {
  const inItems = new Set(file.nodes('listItem').flatMap(({children}) => children))
  const paragraphs = file.nodes('paragraph').filter((paragraph) => !inItems.has(paragraph))
  return paragraphs.map(spanOf).flatMap(({start, end}) => {
    const text = proseOf(file).slice(start, end)
    const lines = [...text.matchAll(/[^\r\n]+/g)]
    return lines.map((line): Passage => ({name: 'line', at: spanOfMatch(line, start), words: countWords(line[0])}))
  })
}

/** An item counts its own paragraphs, not the lists under it. */
export function itemsAndCells(file: Document): Passage[] {
  const wordsIn = ({start, end}: Span): number => countWords(proseOf(file).slice(start, end))
  const items = file.nodes('listItem').map((item): Passage => {
    const paragraphs = item.children.filter(({type}) => type === 'paragraph')
    return {name: 'item', at: spanOf(item), words: sum(paragraphs.map(spanOf).map(wordsIn))}
  })
  const cells = file
    .nodes('tableCell')
    .map(spanOf)
    .map((at): Passage => ({name: 'cell', at, words: wordsIn(at)}))
  return [...items, ...cells]
}
