import {groupsOf, listed, type Project, type Report, type Severity, spanOf, unique} from '@skillfence/core'
import {effects, type Host, isCertain, type Objection, type Outcome} from '@skillfence/hosts'

/** A host that reads a file. One that also judges it can make an error of what it objects to. */
export interface Reader {
  host: Host
  judges: boolean
  /** Which of its objections the team has a reason to hear, if not all. `losses` are those that drop or cut the file. */
  heardOn?: 'losses' | 'nothing' | undefined
}

export type ReaderObjection = Objection & {reader: Reader}

/** What one host does about a fault that the rule itself puts into words. */
export type ReaderOutcome = Pick<ReaderObjection, 'reader' | 'outcome'>

export function heldBy(reader: Reader, objections: Objection[]): ReaderObjection[] {
  return objections.map((objection) => ({...objection, reader}))
}

/** "Codex and Copilot" */
export function hostNames(hosts: readonly {name: string}[], conjunction: 'and' | 'or' = 'and'): string {
  const names = hosts.map(({name}) => name)
  return listed(names, conjunction)
}

export function hostsOf(project: Project): readonly Host[] {
  return project.hosts.all as readonly Host[]
}

/** Sorts the hosts that read a file. The owners always judge. Naming hosts makes those judge too, and leaves out the rest. */
export function readersAmong(project: Project, readers: readonly Host[], owners: readonly Host[]): Reader[] {
  const {named} = project.hosts
  return hostsOf(project).flatMap((host) => {
    if (owners.includes(host)) return {host, judges: true}
    return readers.includes(host) && (named?.includes(host.id) ?? true) ? {host, judges: named !== undefined} : []
  })
}

export function isHeard({reader: {heardOn}, outcome}: ReaderOutcome): boolean {
  return heardOn === undefined || (heardOn === 'losses' && ['dropped', 'cut'].includes(effects[outcome.effect].state))
}

function severityOf({judges}: Reader, outcome: Outcome): Severity {
  return judges && effects[outcome.effect].isGrave && isCertain(outcome) ? 'error' : 'warning'
}

/** "Codex and Copilot skip this skill" */
export function whatHostsDo(objections: ReaderOutcome[], noun: string): string {
  const alike = groupsOf(
    objections,
    ({outcome}) => `${outcome.effect} ${outcome.basis === 'unconfirmed'} ${outcome.only} ${outcome.does}`
  )
  const clauses = alike.map((same) => {
    const names = unique(same.map(({reader}) => reader.host.name))
    const {effect, basis, only, does} = same[0].outcome
    const verb = does ?? effects[effect].verb[names.length > 1 ? 1 : 0].replace('@', noun)
    return `${listed(names, 'and')} ${basis === 'unconfirmed' ? 'probably ' : ''}${verb}${only ? ` ${only}` : ''}`
  })
  return clauses.join(', and ')
}

/** One report for each fault, naming every host that objects and what it does. */
export function verdicts(objections: ReaderObjection[], noun: string): Report[] {
  const loud = objections.filter(({outcome}) => !outcome.isQuiet)
  return groupsOf(loud, ({about, at}) => `${about} ${typeof at === 'object' ? spanOf(at).start : at}`).flatMap(
    (all) => {
      const isPedantic = !all.some(isHeard)
      const same = isPedantic ? all : all.filter(isHeard)
      const grave = same.filter(({reader, outcome}) => severityOf(reader, outcome) === 'error')
      const [lead] = [...grave, ...same]
      if (!lead) return []
      const {reader: _, outcome: __, field: ___, costs: ____, ...report} = lead
      const alike = unique([...grave, ...same]).filter(({problem}) => problem === lead.problem)
      return {
        ...report,
        problem: `${report.problem}, so ${whatHostsDo(alike, noun)}`,
        severity: grave.length > 0 ? 'error' : 'warning',
        isPedantic: isPedantic || report.isPedantic,
        stopsLoading: same.some(({reader, outcome}) => !reader.heardOn && effects[outcome.effect].state === 'dropped')
      }
    }
  )
}
