// Would this host allow it, ask, or refuse? Every question about permissions comes here.

import {type Project, withCommas} from '@skillfence/core'
import {type Attempt, type Host, type Permissions, type Remedy, type Ruling, undecided} from '@skillfence/hosts'
import {type Launch, type LostFile, Sources, type Texts} from './sources.js'

/** With more rules than this, every answer is unknown. */
export const mostRules = 10_000

/** A host's rules in one project, ready to be asked. */
export interface HostPermissions extends Required<Permissions> {
  project: Project
  host: Host
  launch: Launch
  /** The files that give it no rules, since it drops them. */
  lost: LostFile[]
  /** The same as it would be once a remedy is written. */
  withRemedy(remedy: Remedy): HostPermissions
}

export function permissionsOf(project: Project, host: Host, launch: Launch = {}): HostPermissions {
  const {folder = '', scope, user, places, onlyShared = false} = launch
  if (user || places || scope?.file) return read(project, host, launch)
  return project.index(['permissions', host.id, folder, scope?.type, scope?.name, onlyShared], () =>
    read(project, host, launch)
  )
}

/** What a host does in a project that has no rules. */
export function defaultsOf(project: Project, host: Host, launch: Launch = {}): HostPermissions {
  return read(project, host, launch, new Map(), true)
}

export function decide(project: Project, host: Host, attempt: Attempt, launch?: Launch): Ruling {
  return permissionsOf(project, host, launch).decide(attempt)
}

function read(
  project: Project,
  host: Host,
  launch: Launch,
  texts: Texts = new Map(),
  isBlank = false
): HostPermissions {
  const sources = new Sources(project, host, launch, texts, isBlank)
  const permissions = host.permissions?.read(sources)
  const {rules = [], agents = []} = permissions ?? {}
  const doubt = (): Ruling | undefined => {
    const file = sources.lost.find(({loss}) => loss !== 'dropped')
    if (file)
      return undecided(file.loss === 'unread' ? 'that file cannot be read' : 'it does not start', undefined, file)
    return rules.length > mostRules ? undecided(`it has more than ${withCommas(mostRules)} rules`) : undefined
  }
  return {
    project,
    host,
    launch,
    rules,
    agents,
    lost: sources.lost,
    decide(attempt) {
      if (!permissions) return undecided('how it decides is not known')
      const ruling = doubt() ?? permissions.decide(attempt)
      return {...ruling, basis: ruling.basis ?? host.permissions?.basis}
    },
    objectionsTo: (file) => (rules.length > mostRules ? [] : (permissions?.objectionsTo?.(file) ?? [])),
    wordsForOverruled: (rule, winner) => permissions?.wordsForOverruled?.(rule, winner),
    // A file that the host drops is to be put right first.
    remedies: (decision, attempt) =>
      doubt() || sources.lost.length > 0
        ? []
        : (permissions?.remedies?.(decision, attempt) ?? []).filter(({edits}) => edits.length > 0),
    withRemedy: ({edits}) =>
      read(project, host, launch, new Map([...texts, ...edits.map(({path, text}) => [path, text] as const)]), isBlank)
  }
}
