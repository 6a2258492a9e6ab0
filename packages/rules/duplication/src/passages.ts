import {type Document, insideAny, oneLine, type Span, spanOf} from '@skillfence/core'
import {countWords, proseOf, spanOfMatch} from '@skillfence/rule-kit'
import {markedBlocks} from './copies.js'
import type {DuplicationContext} from './options.js'

export interface Passage {
  type: 'sentence' | 'block'
  /** The same for two passages that differ only in case, emphasis, punctuation or wrapping. */
  key: string
  text: string
  at: Span
}

// It runs to a full stop that a space follows, and so passes `v1.2` and `a.md`. `e.g.` and `i.e.` end nothing.
const sentence = /[^\s|>].*?(?:(?<!\b(?:e\.g|i\.e))[.!?]+[*_"')]*(?=\s)|[。！？]|$)/gs

/** The passages that are long enough to need one home, in document order, but for those marked as copies. */
export function passagesOf(
  file: Document,
  {minWords, minBlockLines, marker}: DuplicationContext['options']
): Passage[] {
  const isMarked = insideAny(markedBlocks(file, marker).flatMap(({content}) => content ?? []))
  return [...(minBlockLines ? blocksOf(file, minBlockLines) : []), ...(minWords ? sentencesOf(file, minWords) : [])]
    .filter(({at}) => !isMarked(at))
    .sort((left, right) => left.at.start - right.at.start)
}

function sentencesOf(file: Document, minWords: number): Passage[] {
  const prose = proseOf(file)
  return [...file.nodes('paragraph'), ...file.nodes('tableCell')].map(spanOf).flatMap(({start, end}) => {
    // The parsers differ on whether a task item's paragraph starts at its checkbox.
    const from = start + (/^\[[ xX]\]\s+/.exec(prose.slice(start, end))?.[0].length ?? 0)
    const long = [...prose.slice(from, end).matchAll(sentence)].filter(
      ([words]) => words.length > minWords && countWords(words) >= minWords
    )
    return long.map((match): Passage => {
      const at = spanOfMatch(match, from)
      const text = oneLine(file.slice(at)).replace(/ ?\|$/, '')
      return {type: 'sentence', key: keyOf(text.replace(/\]\([^)]*\)/g, '')), text, at}
    })
  })
}

function blocksOf(file: Document, minLines: number): Passage[] {
  return [...file.nodes('code'), ...file.nodes('list'), ...file.nodes('table')].map(spanOf).flatMap((at): Passage[] => {
    const source = file.slice(at)
    const lines = source.split(/[\r\n]+/).filter((line) => !/^\s*(?:```|~~~|$)/.test(line))
    const text = oneLine(lines.join(' '))
    return lines.length >= minLines ? [{type: 'block', key: `\0${text}`, text, at}] : []
  })
}

function keyOf(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
}
