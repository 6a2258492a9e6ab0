// Which hosts a project uses, when it names none: those of which the tree shows a sign.

import {namesUnder, type Project, parentOf} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {hostsOf} from '../verdict.js'

export function signsOf({signs, owns}: Host): string[] {
  return signs ?? owns.filter((own) => !own.startsWith('*'))
}

/** Each host that is in use for a folder, with the path that shows it. What git ignores is one person's, and shows nothing. */
export function hostsInUse(project: Project, folder = ''): Map<Host, string> {
  return project.index(['in use', folder], () => {
    const above = folder === '' ? new Map<Host, string>() : hostsInUse(project, parentOf(folder))
    if (!mayHoldSigns(project, folder)) return above
    const here = hostsOf(project).flatMap((host): [Host, string][] => {
      const sign = above.has(host) ? undefined : signsOf(host).find((own) => isSign(project, host, folder, own))
      return sign === undefined ? [] : [[host, folder + sign]]
    })
    return here.length > 0 ? new Map([...above, ...here]) : above
  })
}

/** Each skill's folder is asked about, and nearly none has a name that a sign starts with. */
function mayHoldSigns(project: Project, folder: string): boolean {
  const starts = project.index(['starts of signs'], () => {
    const signs = hostsOf(project).flatMap(signsOf)
    return new Set(signs.map((sign) => sign.split('/')[0]))
  })
  return namesUnder(project, folder).some((name) => starts.has(name))
}

function isSign(project: Project, {configs}: Host, folder: string, own: string): boolean {
  if (!project.tree.typeOf(folder + own) || project.listing.ignores(folder + own)) return false
  // A file of so common a name as `.agents/hooks.json` may be another tool's.
  return configs?.find(({path}) => path === own)?.recognises?.(project.file(folder + own), project) ?? true
}

export function takesSharedSkills({skill}: Host): boolean {
  return skill !== undefined && !skill.keepsToItself
}

/** Whether a host is named, or else in use. */
export function isUsed(project: Project, host: Host, folder = ''): boolean {
  return project.hosts.named?.includes(host.id) ?? hostsInUse(project, folder).has(host)
}

/** The hosts that a view shows: the named ones, or else those in use, or else all. */
export function hostsShown(project: Project, folder = ''): Host[] {
  const used = hostsOf(project).filter((host) => isUsed(project, host, folder))
  return used.length > 0 ? used : hostsOf(project).filter(takesSharedSkills)
}
