// What every host's procedure needs in order to give and combine rulings.

import {unique} from '@skillfence/core'
import {readShellLine, type ShellLine} from '@skillfence/languages'
import type {Objection} from './objection.js'
import {
  type Attempt,
  type Decision,
  decisions,
  type Origin,
  type PermissionRule,
  type Ruling
} from './permission-facts.js'

export function byRule(rule: PermissionRule, why?: string): Ruling {
  return {decision: rule.decision, origin: rule, why}
}

export function byDefault(decision: Decision, reason?: string): Ruling {
  return {decision, why: reason ? `by default, since ${reason}` : 'by default'}
}

export function undecided(why: string, could: readonly Decision[] = decisions, origin?: Origin): Ruling {
  return {decision: 'unknown', could, why, origin}
}

export function allowOrAsk(why: string, origin?: Origin): Ruling {
  return undecided(why, ['ask', 'allow'], origin)
}

/** All that a ruling may come to, the strictest first. */
export function outcomesOf({decision, could = decisions}: Ruling): readonly Decision[] {
  return decision === 'unknown' ? decisions.filter((one) => could.includes(one)) : [decision]
}

export function isLooser(one: Decision, other: Decision): boolean {
  return decisions.indexOf(one) > decisions.indexOf(other)
}

/** The ruling on a whole, of which each part must pass. Of equals, one with a rule behind it is the better reason. */
export function strictest(first: Ruling, ...rest: Ruling[]): Ruling {
  return rest.reduce((left, right) => {
    const could = unique(
      outcomesOf(left).flatMap((one) => outcomesOf(right).map((other) => (isLooser(one, other) ? other : one)))
    )
    const fitting = [left, right].filter(({decision}) => decision === (could.length > 1 ? 'unknown' : could[0]))
    const chosen = fitting.find(({origin}) => origin) ?? fitting[0] ?? left
    return could.length > 1 ? {...chosen, could} : chosen
  }, first)
}

/** The ruling where a host may read something in either of two ways. */
export function eitherOf(one: Ruling, other: Ruling, why: string): Ruling {
  if (one.decision === other.decision && one.decision !== 'unknown') return one
  return undecided(why, unique([...outcomesOf(one), ...outcomesOf(other)]), one.origin ?? other.origin)
}

/** The ruling under a setting that puts something else in place of each question. */
export function inPlaceOfAsking(ruling: Ruling, instead: Ruling): Ruling {
  if (ruling.decision === 'ask') return instead
  if (!outcomesOf(ruling).includes('ask')) return ruling
  const could = unique(outcomesOf(ruling).flatMap((one) => (one === 'ask' ? outcomesOf(instead) : one)))
  return could.length > 1 ? {...ruling, could} : instead
}

/** What takes the place of a question where a setting forbids asking. */
export function refusalOfQuestions(origin: Origin | undefined): Ruling {
  return {decision: 'deny', origin, why: 'it refuses what it would ask about'}
}

/** Each `cd` makes the folder's path longer, so following many would cost more than the line is long. */
const mostChangesOfFolder = 32

export function onLine(text: string, decide: (line: ShellLine) => Ruling): Ruling {
  const line = readShellLine(text)
  if ('problem' in line) return undecided(`the line ${line.problem}`)
  if (line.commands.filter(({words}) => words.some(({value}) => value === 'cd')).length > mostChangesOfFolder)
    return undecided(`the line changes folder more than ${mostChangesOfFolder} times`)
  return line.commands.length > 0 ? decide(line) : undecided('the line has no command')
}

/** The fault of a file of rules whose parser stops at a byte order mark. */
export function byteOrderMark(outcome: Objection['outcome']): Objection {
  return {
    id: 'rules-with-bom',
    at: {start: 0, end: 0},
    problem: 'the file starts with a byte order mark',
    advice: 'save it as UTF-8 without one',
    about: 'bom',
    outcome
  }
}

export function attempts(action: Attempt['action'], values: string[]): Attempt[] {
  return values.map((value) => ({action, value}))
}

export function serverAndTool(value: string): [server: string, tool: string] {
  const slash = value.lastIndexOf('/')
  return slash === -1 ? [value, ''] : [value.slice(0, slash), value.slice(slash + 1)]
}
