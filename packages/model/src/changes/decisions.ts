// Permission rules are compared by what the host then decides, and not by how they are spelt.

import {ancestorsOf, Globs, groupBy, isMarkdown, type Project, parentOf} from '@skillfence/core'
import {coversPattern, type Host, type Origin, type PermissionRule, type Scope} from '@skillfence/hosts'
import {type Item, isActive, type Power} from '../inventory/item.js'
import {leniently} from '../listings/lenient.js'
import {type PermissionChange, permissionChanges} from '../permissions/compare.js'
import {defaultsOf, permissionsOf} from '../permissions/decide.js'
import type {Change, Difference, HostChange, PowerDifference, Trees} from './change.js'
import type {Pair} from './pairs.js'

/** Whether a power is a rule that the host's own procedure accounts for. */
export function isDecided(
  project: Project,
  {id, permissions}: Host,
  item: Item,
  {does, setting, level}: Power
): boolean {
  if (does === 'runs' || does === 'connects' || does === 'unknown') return false
  if (!permissions || level !== undefined || (item.type !== 'permission' && !item.path.endsWith('.md'))) return false
  const files = project.index(['permission files', id], () => new Globs(permissions.files.map((glob) => `**/${glob}`)))
  return (
    (item.type !== 'permission' || files.selects(item.path)) &&
    (setting === undefined || permissions.keys.some((key) => coversPattern(key, setting)))
  )
}

function differenceOf(change?: PermissionChange): Difference {
  const grants = change !== undefined && change.direction !== 'stricter'
  const isCertain = change?.direction === 'looser' && change.after.decision !== 'unknown'
  return {kind: 'decision', change, grants, unknown: grants && !isCertain}
}

/** What the frontmatter of a skill, command or agent changes. With no `folder` it is to be installed, so no settings count. */
export function scopedDecisions(trees: Trees, host: Host, {was, now}: Pair, folder: string | undefined): Difference[] {
  const scopeOf = (project: Project, item: Item | undefined): Scope | undefined =>
    item && isActive(item) && ['skill', 'command', 'agent'].includes(item.type)
      ? {type: item.type as Scope['type'], name: item.name, file: leniently(project.file(item.path))}
      : undefined
  // Once the file that adjusts one of the host's own agents is gone, that agent is back as it was.
  const isBuiltIn = was?.type === 'agent' && defaultsOf(trees.after, host, {}).agents.includes(was.name)
  const to = scopeOf(trees.after, now) ?? (isBuiltIn ? {type: 'agent', name: was.name} : undefined)
  const scope = to && {was: scopeOf(trees.before, was), now: to}
  return scope
    ? permissionChanges({...trees, host, folder, isAlone: folder === undefined, scope}).map(differenceOf)
    : []
}

/** Asking a host costs far more than looking for its files, and most changes leave most hosts with none. */
function mayDecideOtherwise({before, after, changed}: Trees, {permissions}: Host, folder: string): boolean {
  const places = (permissions?.files ?? []).map((glob) =>
    /[*{]/.test(glob) ? parentOf(`${glob.split(/[*{]/)[0]}_`) : glob
  )
  const paths = [folder, ...ancestorsOf(folder)].flatMap((base) => places.map((place) => base + place))
  return !changed.every(isMarkdown) && paths.some((path) => before.tree.typeOf(path) ?? after.tree.typeOf(path))
}

const signs = {new: 'added', gone: 'removed', kept: 'changed'} as const

/** Each rule that is new or gone, and each other cause of another answer. `told` has the powers that are told as settings. */
export function ruleChanges(
  trees: Trees,
  host: Host,
  folder: string,
  told: (PowerDifference & {path: string})[]
): HostChange[] {
  if (!mayDecideOtherwise(trees, host, folder)) return []
  const toldIn = groupBy(told, ({path}) => path)
  const isOurs = ({file, at}: Origin): boolean => {
    // A place in the earlier text says nothing of what stands there now.
    const side = file === trees.after.file(file.path) ? 'now' : 'was'
    const isTold = toldIn
      .get(file.path)
      ?.some(({[side]: power}) => power && power.at.start < at.end && at.start < power.at.end)
    return file.path.startsWith(folder) && !isTold
  }
  const decided = permissionChanges({...trees, host, folder}).filter(({cause}) => isOurs(cause))
  const keyOf = (rule: {text: string; decision?: string}): string => `${rule.decision ?? ''} ${rule.text}`.trim()
  const [had = [], has = []] = [trees.before, trees.after].map(
    (project) => permissionsOf(project, host, {folder}).rules
  )
  // Where `ask` takes the place of `deny` for the same commands, one sentence tells of both rules.
  const reachOf = ({covers}: PermissionRule): string => JSON.stringify(covers)
  const answered = new Set(decided.flatMap(({cause}) => ('covers' in cause ? reachOf(cause as PermissionRule) : [])))
  answered.delete('[]')
  const changeOf = (
    {text: name, file: {path}}: Origin,
    change: Change['change'],
    of?: PermissionChange
  ): HostChange => {
    const differences = [differenceOf(of)]
    return {type: 'permission', name, path, change, differences, host, key: `${path} rule ${name}`, code: [path]}
  }
  const idle = (rules: PermissionRule[], others: PermissionRule[]): PermissionRule[] => {
    const known = new Set([...others, ...decided.map(({cause}) => cause)].map(keyOf))
    return rules.filter((rule) => !known.has(keyOf(rule)) && !answered.has(reachOf(rule)) && isOurs(rule))
  }
  return [
    ...decided.map((one) => changeOf(one.cause, signs[one.causeIs], one)),
    ...idle(had, has).map((rule) => changeOf(rule, 'removed')),
    ...idle(has, had).map((rule) => changeOf(rule, 'added'))
  ]
}
