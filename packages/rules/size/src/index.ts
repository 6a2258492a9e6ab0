import {
  bytesOf,
  type ContextOf,
  count,
  type Document,
  defineRule,
  option,
  overLimit,
  parentOf,
  quote,
  spanOf,
  sum,
  text
} from '@skillfence/core'
import {asksHosts, byHostOption, hostsOf, objectionsTo, verdicts} from '@skillfence/model'
import {countWords, findSections, labelKey, proseOf} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {checkChain} from './chain.js'
import {itemsAndCells, type Passage, proseLines} from './passages.js'

const options = {
  maxLines: option('The most lines, frontmatter included.', count),
  maxWords: option('The most words after the frontmatter, code included.', count),
  maxProseWords: option('The most words after the frontmatter, without code and comments.', count),
  maxBytes: option('The most bytes, of a binary file too.', count),
  maxChainBytes: option('The most bytes in this file and those of the same name in the folders above it.', count),
  byHost: byHostOption(
    "Whether a host's own limits apply: on its `chain` of instruction files, where `maxChainBytes` is not set, and on one `file`.",
    ['chain', 'file']
  ),
  maxLineWords: option('The most words on one line of a paragraph.', count),
  maxItemWords: option('The most words in one list item or table cell.', count),
  maxSectionPercent: option(
    "For each heading, the largest share of the body's words that its section may have.",
    v.record(text, v.pipe(v.number(), v.minValue(0), v.maxValue(100))),
    {}
  )
}

type SizeContext = ContextOf<typeof options>

export const rule = defineRule({
  id: 'V5',
  name: 'size',
  description: 'A file, and each part of it, stays within its budget.',
  reads: 'text',
  options,
  check(context) {
    const {file, options, report} = context
    const whole = (limit: number | undefined, unit: string, measureOf: () => number): void => {
      const measure = limit === undefined ? 0 : measureOf()
      if (limit === undefined || measure <= limit) return
      report({
        id: 'too-large',
        problem: overLimit(measure, unit, limit),
        advice: 'cut it, or move detail to another file',
        about: `${unit}s`,
        measure
      })
    }
    whole(options.maxLines, 'line', () => file.lines.count)
    whole(options.maxWords, 'word', () => countWords(file.text.slice(file.bodyStart)))
    whole(options.maxProseWords, 'prose word', () => countWords(proseOf(file)))
    whole(options.maxBytes, 'byte', () => file.obstacle?.bytes ?? bytesOf(file.text))
    if (asksHosts(options, 'file')) verdicts(objectionsTo(context.project, file, ['size']), 'file').forEach(report)
    checkChain(context)
    checkPassages(context, options.maxLineWords, proseLines)
    checkPassages(context, options.maxItemWords, itemsAndCells)
    checkShares(context)
  },
  affectedBy({change: {path}, options, project}) {
    const chains = asksHosts(options, 'chain')
      ? hostsOf(project).flatMap(({instructions}) =>
          instructions?.chain ? [instructions.chain.file, ...instructions.names] : []
        )
      : []
    const part = chains.find((name) => `/${path}`.endsWith(`/${name}`))
    if (part) return {under: path.slice(0, -part.length)}
    return options.maxChainBytes === undefined ? undefined : {under: parentOf(path)}
  }
})

function checkPassages(
  {file, report}: SizeContext,
  limit: number | undefined,
  read: (file: Document) => Passage[]
): void {
  if (limit === undefined) return
  for (const {name, at, words} of read(file)) {
    if (words <= limit) continue
    // Keyed on its opening, so that a baselined passage may be trimmed at the end.
    const opening = file.slice(at).trim().split(/\s+/, 6).join(' ')
    report({
      at,
      id: 'passage-too-long',
      problem: `${name} has ${overLimit(words, 'word', limit)}`,
      advice: 'split or shorten it',
      about: `${name} ${opening}`,
      measure: words
    })
  }
}

function checkShares({file, options, report}: SizeContext): void {
  for (const [selector, limit] of Object.entries(options.maxSectionPercent)) {
    const sections = findSections(file, selector)
    const [first] = sections
    if (!first) continue
    const words = sum(sections.map(({heading, end}) => countWords(file.text.slice(spanOf(heading).end, end))))
    const measure = Math.ceil((100 * words) / Math.max(countWords(file.text.slice(file.bodyStart)), 1))
    if (measure <= limit) continue
    report({
      at: first.heading,
      id: 'section-too-large',
      problem: `section ${quote(first.title)} is ${measure}% of the body, limit ${limit}%`,
      advice: 'keep what matters most, and move the rest to a reference',
      about: `share ${labelKey(selector)}`,
      measure
    })
  }
}
