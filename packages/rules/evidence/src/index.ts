import {
  type Context,
  defineRule,
  findSections,
  headingFor,
  labelKey,
  type OptionsOf,
  option,
  pattern,
  quote,
  text,
  texts,
  titleFor,
  toPlugin,
  unfilledOption
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {faultOf, namesOfSlot, slotsIn} from './slots.js'
import {factOf, openMarkers} from './state.js'

const options = {
  section: option('The heading whose list items are slots.', text, 'Self-review > Verification outputs*'),
  sectionRequired: option(
    'Whether to report that it is missing. Turn this off where V3 requires it.',
    v.boolean(),
    true
  ),
  required: option('The slots that every task needs.', texts, []),
  requiredByType: option('For each type of task, the slots that it needs.', v.record(v.string(), texts), {}),
  aliases: option('Other labels for a slot, such as `{"{{cmdTest}}": "Test"}`.', v.record(v.string(), text), {}),
  unfilled: unfilledOption,
  waiverPattern: option(
    'How a slot says that it does not apply. A reason must follow.',
    pattern,
    String.raw`(?i)^n/a\b`
  ),
  metadataSection: option(
    'Where `- Type:` and `- Status:` are read when the frontmatter has neither.',
    text,
    'Metadata'
  ),
  typeField: option('The field or label that holds the type.', text, 'type'),
  statusField: option('The field or label that holds the status.', text, 'status'),
  doneStatuses: option('The statuses that mean done.', texts, ['done']),
  openSection: option('The heading under which questions stay open.', text, 'Open questions'),
  openMarkers: option('Text that may not stay open there once the task is done.', texts, ['[CRITICAL]'])
}

export type EvidenceContext = Context<OptionsOf<typeof options>>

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
        problem: `the task is ${status}, but a ${marker} question is open`,
        advice: 'settle it and tick or remove it, or change the status',
        about: `open ${quote(file.slice(file.lines.around(at.start)))}`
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
      report({problem, advice: `add ${quote(headingFor(options.section))}`, about: 'section'})
    return
  }

  const slots = sections.flatMap((section) => slotsIn(file, section))
  examined(slots.length)
  for (const slot of slots) {
    const fault = faultOf(slot, options)
    const advice = 'paste the real output in a fenced block, or write n/a and the reason'
    if (fault)
      report({
        at: slot.at,
        problem: `slot ${quote(slot.label)} ${fault}`,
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
      problem: `no ${quote(name)} slot${forType.includes(name) ? `, which a ${type} task needs` : ''}`,
      advice: `add ${quote(`- ${name}:`)} with its output`,
      about: `missing ${labelKey(name)}`
    })
  }
}

export default toPlugin(rule)
