import {type ContextOf, closedObject, defineRule, listed, option, quote, text, texts} from '@skillfence/core'
import {
  findSections,
  headingFor,
  isComment,
  labelKey,
  matchesSection,
  type Section,
  sectionsOf,
  stepsOf,
  titleFor
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {moveInto, reorder} from './moves.js'
import {ifSameContent} from './same-content.js'

const forbiddenSection = v.union([text, closedObject({heading: text, why: v.optional(text), moveTo: v.optional(text)})])

const options = {
  required: option('Headings that must be there.', texts, []),
  forbidden: option(
    'Headings that must not be there. Each is text, or `{heading, why, moveTo}`, where `moveTo` is the home of its content.',
    v.array(forbiddenSection),
    []
  ),
  order: option('The order of these headings, where they are present.', texts, []),
  allowed: option(
    'A closed list: no other level 2 heading may appear, but for those in `required` and `order`.',
    texts
  ),
  nonEmpty: option('Whether each section must have content.', v.boolean(), false)
}

type SectionsContext = ContextOf<typeof options>

export const rule = defineRule({
  id: 'V3',
  name: 'sections',
  description: 'A file has the sections it needs, in order, and no others.',
  reads: 'markdown',
  options,
  check(context) {
    checkRequired(context)
    const forbidden = checkForbidden(context)
    const others = sectionsOf(context.file).filter((section) => !forbidden.has(section))
    checkOrder(context, others)
    checkAllowed(context, others)
    if (context.options.nonEmpty) checkFilled(context, others)
  },
  skeleton: ({required, order}) => ({sections: required, order})
})

function checkRequired({file, options, report}: SectionsContext): void {
  const missing = options.required.filter((selector) => findSections(file, selector).length === 0)
  for (const selector of missing) {
    const parent = stepsOf(selector).slice(0, -1).join(' > ')
    if (missing.includes(parent)) continue
    report({
      id: 'missing',
      problem: `no ${quote(titleFor(selector))} section`,
      advice: `add ${quote(headingFor(selector))}${parent && ` under ${quote(headingFor(parent))}`}`,
      about: `missing ${labelKey(selector)}`
    })
  }
}

function checkForbidden({file, options, report}: SectionsContext): Set<Section> {
  const found = new Set<Section>()
  for (const entry of options.forbidden) {
    const {heading, why, moveTo} = typeof entry === 'string' ? {heading: entry} : entry
    for (const section of findSections(file, heading).filter((candidate) => !found.has(candidate))) {
      found.add(section)
      report({
        at: section.heading,
        id: 'forbidden',
        problem: `section ${quote(section.title)} is not allowed`,
        advice: why ?? (moveTo ? `move its content to ${quote(headingFor(moveTo))}` : 'remove it'),
        about: `forbidden ${section.key}`,
        fix: moveTo
          ? () => ifSameContent(file, moveInto(file, section, moveTo), [section.title, titleFor(moveTo)])
          : undefined
      })
    }
  }
  return found
}

function checkOrder({file, options: {order}, report}: SectionsContext, sections: Section[]): void {
  const ranks = new Map(
    sections.map((section) => [section, order.findIndex((selector) => matchesSection(section, selector))])
  )
  const rankOf = (section: Section): number => ranks.get(section) ?? -1
  const ranked = sections.filter((section) => rankOf(section) !== -1)
  let latest: Section | undefined
  for (const section of ranked) {
    if (!latest || rankOf(section) >= rankOf(latest)) {
      latest = section
      continue
    }
    const peers = (): Section[] =>
      ranked.filter(({parent, heading}) => parent === section.parent && heading.depth === section.heading.depth)
    report({
      at: section.heading,
      id: 'out-of-order',
      problem: `section ${quote(section.title)} comes after ${quote(latest.title)}`,
      advice: `keep the order ${order.map(titleFor).join(', ')}`,
      about: `order ${section.key}`,
      fix: () => ifSameContent(file, reorder(file, peers(), rankOf))
    })
  }
}

function checkAllowed({options, report}: SectionsContext, sections: Section[]): void {
  if (!options.allowed) return
  const allowed = [
    ...new Set([...options.order, ...options.required, ...options.allowed].map((name) => stepsOf(name)[0] ?? ''))
  ]
  for (const section of sections) {
    if (section.heading.depth !== 2 || allowed.some((selector) => matchesSection(section, selector))) continue
    report({
      at: section.heading,
      id: 'not-allowed',
      problem: `section ${quote(section.title)} is not one of the allowed`,
      advice: allowed.length > 0 ? `fold it into ${listed(allowed.map(titleFor), 'or')}` : 'remove the heading',
      about: `unlisted ${section.key}`
    })
  }
}

function checkFilled({report}: SectionsContext, sections: Section[]): void {
  for (const {heading, title, blocks} of sections) {
    if (heading.depth === 1 || !blocks.every(isComment)) continue
    report({
      at: heading,
      id: 'empty',
      problem: `section ${quote(title)} is empty`,
      advice: 'fill it or remove it',
      about: `empty ${labelKey(title)}`
    })
  }
}
