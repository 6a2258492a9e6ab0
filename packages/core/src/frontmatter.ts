import type {Span} from './field.js'

export interface Frontmatter {
  /** The YAML between the fences. */
  yaml: Span
  /** Where the closing fence ends. */
  end: number
}

/** Finds frontmatter as remark-frontmatter does, without parsing the body. */
export function findFrontmatter(text: string): Frontmatter | undefined {
  const opening = /^---[ \t]*(?:\r\n|\r|\n)/.exec(text)
  if (!opening) return undefined
  const start = opening[0].length
  const closingFence = /---(?<=[\r\n]---)[ \t]*(?=[\r\n]|$)/g
  closingFence.lastIndex = start
  const closing = closingFence.exec(text)
  return closing ? {yaml: {start, end: closing.index}, end: closingFence.lastIndex} : undefined
}
