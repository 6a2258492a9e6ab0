import {addsOrRemoves, type ChangeContext, nameOf, parentOf, type Reach} from '@skillfence/core'
import {hostsOf} from '../verdict.js'
import {ofAll} from './globs.js'
import {signsOf} from './in-use.js'

/** One changed file, and its project. */
export type ChangeOf = Pick<ChangeContext<unknown>, 'change' | 'project'>

/** The files whose hosts may differ after a change: those of a plugin whose manifest changed, or beside a skill, a package or a host's sign that came or went. */
export function reachOfPlace({change, project}: ChangeOf): Reach | undefined {
  const {path} = change
  const mark = ofAll(hostsOf(project), ({plugin}) => plugin?.marks).find((candidate) =>
    `/${path}`.endsWith(`/${candidate}`)
  )
  if (mark) return {under: path.slice(0, -mark.length)}
  if (!addsOrRemoves(change)) return undefined
  const sign = ofAll(hostsOf(project), signsOf).find((candidate) => `/${path}`.endsWith(`/${candidate}`))
  if (sign && !project.hosts.named) return {under: path.slice(0, -sign.length)}
  return ['SKILL.md', 'package.json'].includes(nameOf(path)) ? {under: parentOf(path)} : undefined
}
