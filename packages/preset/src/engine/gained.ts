import {groupBy} from '@skillfence/project'
import type {Finding} from '@skillfence/rule-kit'

/** The findings beyond those of an earlier state. Like the baseline, it goes by what they are about, not by line. */
export function gained(now: Finding[], before: Finding[]): Finding[] {
  const keyOf = ({subject, rule, about}: Finding): string => [subject, rule, about].join('\0')
  const earlier = groupBy(before, keyOf)
  return now.filter((finding) => !earlier.get(keyOf(finding))?.pop())
}
