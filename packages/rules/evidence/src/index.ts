import {defineRule, quote, quoteForAbout} from '@skillfence/core'
import {findSections, headingFor, labelKey, titleFor} from '@skillfence/rule-kit'
import {type EvidenceContext, options} from './options.js'
import {namesOfSlot, problemOf, slotsIn} from './slots.js'
import {factOf, openMarkers} from './state.js'

export const rule = defineRule({
  id: 'V15',
  name: 'evidence',
  description: 'A task shows the real output of its checks, and leaves nothing critical open.',
  reads: 'markdown',
  options,
  check(context) {
    checkSlots(context)
    const {file, options, report} = context
    const status = factOf(context, options.statusField)
    if (!options.doneStatuses.some((done) => labelKey(done) === status)) return
    for (const {marker, at} of openMarkers(context)) {
      report({
        at,
        id: 'open-question',
        problem: `the task is ${status}, but a ${marker} question is open`,
        advice: 'settle it and tick or remove it, or change the status',
        about: `open ${quoteForAbout(file.slice(file.lines.around(at.start)))}`
      })
    }
  }
})

function checkSlots(context: EvidenceContext): void {
  const {file, options, report, examined} = context
  const sections = findSections(file, options.section)
  const [first] = sections
  if (!first) {
    const problem = `no ${quote(titleFor(options.section))} section`
    if (options.sectionRequired)
      report({id: 'missing-section', problem, advice: `add ${quote(headingFor(options.section))}`, about: 'section'})
    return
  }

  const slots = sections.flatMap((section) => slotsIn(file, section))
  examined(slots.length)
  for (const slot of slots) {
    const problem = problemOf(slot, options)
    const advice = 'paste the real output in a fenced block, or write n/a and the reason'
    if (problem)
      report({
        at: slot.at,
        id: 'bad-slot',
        problem: `slot ${quote(slot.label)} ${problem}`,
        advice,
        about: `slot ${labelKey(slot.label)}`
      })
  }

  const type = factOf(context, options.typeField)
  const forType = Object.entries(options.requiredByType).find(([name]) => labelKey(name) === type)?.[1] ?? []
  const present = new Set(slots.flatMap((slot) => namesOfSlot(slot, options.aliases)))
  for (const name of new Set([...options.required, ...forType])) {
    if (present.has(labelKey(name))) continue
    report({
      at: first.heading,
      id: 'missing-slot',
      problem: `no ${quote(name)} slot${forType.includes(name) ? `, which a ${type} task needs` : ''}`,
      advice: `add ${quote(`- ${name}:`)} with its output`,
      about: `missing ${labelKey(name)}`
    })
  }
}
