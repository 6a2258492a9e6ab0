import {type ContextOf, option, pattern, text, texts} from '@skillfence/core'
import {unfilledOption} from '@skillfence/rule-kit'
import * as v from 'valibot'

export const options = {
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

export type EvidenceContext = ContextOf<typeof options>
