// Where the cursor is among a file's fields. A file that is being typed seldom parses, so this goes by lines.

import {type Document, findFrontmatter, type Span} from '@skillfence/core'
import {stepsInJson} from '@skillfence/languages'

export interface Spot {
  /** The keys above it. `[]` is an item of a list. */
  steps: string[]
  /** The key whose value it is in. Left out, it is on a key itself. */
  key: string | undefined
  /** The whole word under it. */
  word: Span
}

export function wordAt({text, lines}: Document, offset: number, character = /[\w.:-]/): Span {
  const line = lines.around(offset)
  let [start, end] = [offset, offset]
  while (start > line.start && character.test(text.charAt(start - 1))) start--
  while (end < line.end && character.test(text.charAt(end))) end++
  return {start, end}
}

export function spotAt(file: Document, offset: number): Spot | undefined {
  const word = wordAt(file, offset, /[\w-]/)
  if (file.language.name === 'JSON') {
    const {steps, isKey} = stepsInJson(file.text, offset)
    const named = steps.slice(0, steps.findLastIndex((step) => step !== '[]') + 1)
    return {steps: (isKey ? steps : named).slice(0, -1), key: isKey ? undefined : named.at(-1), word}
  }
  const line = file.lines.around(offset)
  const lead = file.text.slice(line.start, offset)
  const above = file.text
    .slice(0, line.start)
    .split(/\r\n?|\n/)
    .reverse()
  if (file.format === 'toml') {
    const [, list, header] = above.map((text) => /^\s*\[(\[?)([^\]]+)\]/.exec(text)).find(Boolean) ?? []
    return {
      steps: [...(header?.split('.') ?? []), ...(list ? ['[]'] : [])],
      key: /^\s*([\w-]+)\s*=/.exec(lead)?.[1],
      word
    }
  }
  const yaml = file.format === 'yaml' ? {start: 0, end: file.text.length + 1} : findFrontmatter(file.text)?.yaml
  return yaml && offset >= yaml.start && offset < yaml.end ? {...inYaml(lead, above), word} : undefined
}

/** A key is held by the nearest line above it that is indented less. */
function inYaml(lead: string, above: string[]): Omit<Spot, 'word'> {
  const [, indent = '', key] = /^([\s-]*)(?:([\w-]+):)?/.exec(lead) ?? []
  const steps: string[] = []
  let depth = indent.length
  for (const line of above) {
    const [, outer, holder] = /^([\s-]*)([\w-]+):/.exec(line) ?? []
    if (outer === undefined || !holder || outer.length >= depth) continue
    steps.unshift(holder)
    depth = outer.length
  }
  const isItem = key === undefined && indent.includes('-') && steps.length === 1
  return isItem ? {steps: [], key: steps[0]} : {steps, key}
}
