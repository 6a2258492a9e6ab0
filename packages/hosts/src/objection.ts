import type {Field, Report} from '@skillfence/core'
import type {Outcome} from './outcome.js'

/**
 * Which rule or tier tells of an objection. `required` is about presence and names, `values` about closed lists, and
 * `types` about all else in the fields that stops a load.
 */
export type Topic =
  | 'syntax'
  | 'required'
  | 'types'
  | 'values'
  | 'absent'
  | 'stray'
  | 'length'
  | 'size'
  | 'bom'
  | 'encoding'
  | 'place'
  | 'comment'

/** What one host holds against a file, and what it does about that. `verdicts` makes reports of these. */
export interface Objection extends Omit<Report, 'severity'> {
  outcome: Outcome
  topic?: Topic
  field?: Field
  /** The event, group, handler or server that it costs, where it does not cost the whole file. */
  costs?: Field
  /** The variable that starts the path which it is about. */
  variable?: string | undefined
  /** Whether quotes around the value would make it right. */
  wantsText?: boolean
}
