// What hosts hold against a file of permission rules, beyond what each value shows by itself.

import {type Document, Globs, groupsOf, maskedCommand, type Project, quote, type Reach, spanOf} from '@skillfence/core'
import {effects, type Host, mostRulesCompared, type Objection, type Origin, outcomeOfDead} from '@skillfence/hosts'
import {ownersOf} from '../discover/owners.js'
import type {ChangeOf} from '../discover/reach.js'
import {heldBy, hostsOf, type ReaderObjection} from '../verdict.js'
import {type HostPermissions, permissionsOf} from './decide.js'
import {standingsOf} from './standing.js'

/** The hosts that take permission rules from a path, or were meant to, each with the folder where it is then started. */
export function permissionReadersOf(project: Project, path: string): {host: Host; folder: string}[] {
  const known = project.index(['permission globs'], () =>
    hostsOf(project).flatMap((host) =>
      [...(host.permissions?.files ?? []), ...(host.permissions?.strays ?? [])].map((glob) => ({
        host,
        lead: glob.replace(/[*{].*/, ''),
        globs: new Globs([`**/${glob}`])
      }))
    )
  )
  const found = known.flatMap(({host, lead, globs}) =>
    path.includes(lead) && globs.selects(path) ? {host, folder: path.slice(0, `/${path}`.lastIndexOf(`/${lead}`))} : []
  )
  // `.opencode/opencode.json` is not also the `opencode.json` of a project in that folder.
  return groupsOf(found, ({host}) => host).map(
    (same) => same.sort((left, right) => left.folder.length - right.folder.length)[0]
  )
}

export function objectionsToPermissions(project: Project, file: Document): ReaderObjection[] {
  return permissionReadersOf(project, file.path).flatMap(({host, folder}) => {
    const owners = ownersOf(project, file.path.slice(folder.length))
    const {named = []} = project.hosts
    // Rules in another host's file were meant for this one only if the team names this one, and not that.
    const isMeant = named.includes(host.id) && !owners.some(({id}) => named.includes(id))
    if (owners.length > 0 && !owners.includes(host) && !isMeant) return []
    // One person's own rules are no fault of a file that all share.
    const permissions = permissionsOf(project, host, {folder, onlyShared: !project.listing.isUnshared(file.path)})
    const told = permissions.objectionsTo(file)
    const places = new Set(told.map(({at}) => JSON.stringify(at)))
    const all = [...told, ...overruledIn(permissions, file).filter(({at}) => !places.has(JSON.stringify(at)))]
    return heldBy({host, judges: true}, all)
  })
}

/** The files of rules that give a host none: those that it drops for a fault, and those that it never loads. */
export function unusedFilesOf(permissions: HostPermissions): Origin[] {
  const {project, host, launch, rules, lost} = permissions
  const known = new Set([...rules, ...lost].map(({file}) => file.path))
  const globs = [...(host.permissions?.files ?? []), ...(host.permissions?.strays ?? [])]
  const silent = project.listing
    .selectedBy(new Globs(globs.map((glob) => (launch.folder ?? '') + glob)))
    .flatMap((path) => {
      const file = project.file(path)
      const cause = (known.has(path) ? [] : permissions.objectionsTo(file)).find(
        ({at, outcome}) => at === undefined || effects[outcome.effect].state === 'dropped'
      )
      return cause
        ? {file, at: typeof cause.at === 'object' ? spanOf(cause.at) : {start: 0, end: 0}, text: cause.problem}
        : []
    })
  return [...lost.filter(({loss}) => loss === 'dropped'), ...silent]
}

function overruledIn(permissions: HostPermissions, file: Document): Objection[] {
  const rules = permissions.rules.filter((rule) => rule.file.path === file.path).slice(0, mostRulesCompared)
  return standingsOf(permissions, rules).flatMap(({rule, winner}) => {
    const words = winner && permissions.wordsForOverruled(rule, winner)
    if (!words || !winner.origin) return []
    const {text, file: other} = winner.origin
    return {
      at: rule.at,
      id: 'overruled-permission',
      problem: `${quote(maskedCommand(rule.text))} is overruled by ${quote(maskedCommand(text))}${words.how}${other.path === file.path ? '' : ` in ${other.path}`}`,
      advice: words.advice,
      about: `permission ${rule.text}`,
      outcome: outcomeOfDead(rule.decision, 'observed')
    }
  })
}

/** A file of rules bears on each other one of its host, and so do the host's servers and agents. */
export function reachOfPermissions({change: {path}, project}: ChangeOf): Reach | undefined {
  const isRead = (host: Host): boolean =>
    host.permissions?.alsoReads?.some((part) => `/${path}`.includes(`/${part}`)) ?? false
  return permissionReadersOf(project, path).length > 0 || hostsOf(project).some(isRead) ? {under: ''} : undefined
}
