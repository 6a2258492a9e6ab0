// What each host would do with some actions, as the data that every format shows.

import {maskedCommand, oneLine, type Project} from '@skillfence/core'
import {type Attempt, type Decision, type Host, type Origin, outcomesOf, type Ruling} from '@skillfence/hosts'
import {
  guardOf,
  type HostPermissions,
  type Launch,
  looserSpellings,
  permissionsOf,
  unusedFilesOf
} from '@skillfence/model'

export interface FileLine {
  path: string
  line: number
}

export interface HostAnswer extends Partial<FileLine> {
  decision: Decision | 'unknown'
  /** What an unknown decision may turn out to be. */
  could?: readonly Decision[]
  /** The rule or the setting that decides, as it is written. */
  rule?: string
  why: string
  sandboxed?: true
  fromDocs?: true
  /** A hook that sees the call first, and may still refuse it. */
  hook?: FileLine
  looser: (Attempt & Pick<HostAnswer, 'decision' | 'could' | 'sandboxed'> & {closedBy?: string})[]
}

export interface Answer extends Attempt {
  /** What the config's policy wants, where the question comes from there. */
  wanted?: Decision
  hosts: Record<string, HostAnswer>
}

export interface CanReport {
  version: 1
  assumes: string[]
  /** The files whose rules do not count, since their host drops them or never loads them. */
  dropped: (FileLine & {host: string; why: string})[]
  /** The denials and questions that can match nothing. */
  dead: (FileLine & {host: string; rule: string})[]
  answers: Answer[]
}

export type Question = Attempt & {wanted?: Decision}

export function canReport(
  project: Project,
  hosts: readonly Host[],
  questions: readonly Question[],
  launch: Launch = {}
): CanReport {
  const all = hosts.map((host) => permissionsOf(project, host, launch))
  const answers = questions.map((question) => ({
    ...question,
    value: maskedCommand(question.value),
    hosts: Object.fromEntries(all.map((permissions) => [permissions.host.id, answerOf(permissions, question)]))
  }))
  return {
    version: 1,
    assumes: [
      'a trusted project',
      launch.folder ? `a start in ${launch.folder}` : 'a start at the root',
      'no flags',
      ...(launch.user ? [] : ['no rules in the home folder']),
      'no hook in the way'
    ],
    dropped: all.flatMap((permissions) =>
      unusedFilesOf(permissions).map((file) => ({host: permissions.host.id, ...fileLineOf(file), why: file.text}))
    ),
    dead: all.flatMap(({host, rules}) =>
      rules
        .filter(({decision, covers, isOpaque}) => decision !== 'allow' && covers.length === 0 && !isOpaque)
        .map((rule) => ({host: host.id, ...fileLineOf(rule), rule: maskedCommand(oneLine(rule.text))}))
    ),
    answers
  }
}

function fileLineOf({file, at}: Origin): FileLine {
  return {path: file.path, line: file.lines.pointAt(at.start).line}
}

function answerOf(permissions: HostPermissions, attempt: Attempt): HostAnswer {
  const ruling = permissions.decide(attempt)
  const {origin, why, basis, decision} = ruling
  const rule = origin?.text ? maskedCommand(oneLine(origin.text)) : undefined
  const guard = decision === 'deny' ? undefined : guardOf(permissions, attempt)
  return {
    ...outcomeOf(ruling),
    ...(origin && fileLineOf(origin)),
    ...(rule && {rule}),
    why: why === undefined ? (rule ?? '') : maskedCommand(why),
    ...(decision !== 'unknown' && basis !== 'observed' && {fromDocs: true}),
    ...(guard && {hook: fileLineOf(guard)}),
    looser: looserSpellings(permissions, attempt, ruling).map((other) => ({
      action: other.attempt.action,
      value: maskedCommand(other.attempt.value),
      ...outcomeOf(other.ruling),
      ...(other.closedBy && {closedBy: maskedCommand(other.closedBy)})
    }))
  }
}

function outcomeOf(ruling: Ruling): Pick<HostAnswer, 'decision' | 'could' | 'sandboxed'> {
  const {decision, sandboxed} = ruling
  return {
    decision,
    ...(decision === 'unknown' && {could: outcomesOf(ruling)}),
    ...(decision === 'allow' && sandboxed && {sandboxed})
  }
}
