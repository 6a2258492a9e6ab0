import {addsOrRemoves, type ChangeContext, nameOf, parentOf, type Reach} from '@skillfence/core'
import {ofAll} from './globs.js'
import {hostsOf} from './verdict.js'

/** The files whose hosts may differ after a change: those of a plugin whose manifest changed, or of a skill or package that came or went. */
export function reachOfPlace({change, project}: Pick<ChangeContext<unknown>, 'change' | 'project'>): Reach | undefined {
  const {path} = change
  const mark = ofAll(hostsOf(project), ({plugin}) => plugin?.marks).find((candidate) =>
    `/${path}`.endsWith(`/${candidate}`)
  )
  if (mark) return {under: path.slice(0, -mark.length)}
  return addsOrRemoves(change) && ['SKILL.md', 'package.json'].includes(nameOf(path))
    ? {under: parentOf(path)}
    : undefined
}
