// Skills, agents, commands and servers pair by name, and hooks by what they run.

import {
  compareCodePoints,
  escapeRegExp,
  fewOf,
  groupBy,
  nameOf,
  own,
  type Project,
  stemOf,
  unique
} from '@skillfence/core'
import type {ConfigFacts, EventFacts, Host} from '@skillfence/hosts'
import {type Inventory, type Item, type ItemType, isActive} from '../inventory/item.js'
import {adviceForSkill} from './remedies.js'
import {type Cell, commonest, differs, lacksFeature, mayReadCell, type Row} from './row.js'

/** One host's items of one type. */
interface Column {
  inventory: Inventory
  byKey: Map<string, Item[]>
  /** Its hooks by what they run, whatever the event. */
  byProgram: Map<string, Item[]>
}

const eventOf = ({name, like}: Item): string => like ?? name

/** One script often serves several hosts, and is told which by an argument. */
function gistOf({type, gist = ''}: Item, {id}: Host): string {
  return type === 'hook' ? gist.replace(new RegExp(`(?<=[ =])${escapeRegExp(id)}(?![\\w./-])`, 'g'), '<host>') : gist
}

function programOf(item: Item, host: Host): string {
  return item.powers[0]?.scripts?.join(' ') || gistOf(item, host)
}

export function itemRows(project: Project, inventories: Inventory[], type: ItemType): Row[] {
  const columns = inventories.map((inventory): Column => {
    const {host} = inventory
    // A file of code has no counterpart on another host, and so no gist.
    const items = inventory.items.filter((item) => item.type === type && item.gist !== undefined)
    return {
      inventory,
      byKey: groupBy(items, (item) => (type === 'hook' ? `${eventOf(item)} ${programOf(item, host)}` : eventOf(item))),
      byProgram: groupBy(type === 'hook' ? items.filter(isActive) : [], (item) => programOf(item, host))
    }
  })
  const told = new Set<Item>()
  return unique(columns.flatMap(({byKey}) => [...byKey.keys()]))
    .sort(compareCodePoints)
    .flatMap((key) =>
      columns.every(({byKey}) => (byKey.get(key) ?? []).every((item) => told.has(item)))
        ? []
        : rowOf(project, columns, key, told)
    )
}

/** `told` gains each hook that this row shows on another event, which then needs no row of its own. */
function rowOf(project: Project, columns: Column[], key: string, told: Set<Item>): Row {
  const versions = columns.map(({inventory, byKey, byProgram}) => {
    const {host} = inventory
    const found = byKey.get(key) ?? []
    const taken = found.filter(isActive)
    const compared = taken[0]?.type === 'hook' ? taken : taken.slice(0, 1)
    const gists = unique(compared.map((item) => gistOf(item, host)))
    const gist = taken.length > 0 ? gists.sort().join('\0') : undefined
    return {host, inventory, byProgram, found, taken, gist}
  })
  const common = commonest(versions.flatMap(({gist}) => gist ?? []))
  const model = versions.find(({gist, found}) => gist === common && found.length > 0) as (typeof versions)[number]
  const item = (model.taken[0] ?? model.found[0]) as Item
  const {type, path: source} = item
  const program = programOf(item, model.host)
  const events = new Set(model.byProgram.get(program)?.map(eventOf))
  const cellOf = ({host, inventory, found: [dropped], taken, gist, byProgram}: (typeof versions)[number]): Cell => {
    const [first, second] = taken
    if (!first) {
      if (dropped)
        return {state: 'missing', path: dropped.path, why: dropped.why, advice: dropped.advice, isDropped: true}
      const moved = byProgram.get(program)?.find((other) => !events.has(eventOf(other)))
      const event = eventOf(item)
      if (!moved) return doubtOf(project, inventory, type, event) ?? absentCell(project, host, type, event, source)
      told.add(moved)
      return differs(moved.path, `it runs this on ${moved.name}`, 'see that both events are meant')
    }
    if (second && type !== 'hook' && type !== 'server' && !project.isSameFile(first.path, second.path))
      return {
        state: 'twice',
        path: first.path,
        why: `it lists both ${first.path} and ${second.path}`,
        advice: 'remove one'
      }
    const repeated = type === 'hook' ? repeatedHookCell(host, taken) : undefined
    if (repeated) return repeated
    if (gist === common) return {state: 'loaded', path: first.path}
    const advice = type === 'skill' ? 'keep one, and link to it' : 'make them agree'
    return differs(first.path, `${first.path} differs from ${source}`, advice)
  }
  return {
    type,
    name: eventOf(item),
    source,
    runs: type === 'hook' ? item.powers[0]?.text : undefined,
    cells: new Map(versions.map((version) => [version.host, cellOf(version)]))
  }
}

/** A host that runs another's hooks beside its own runs a copy of one twice. */
function repeatedHookCell(host: Host, hooks: Item[]): Cell | undefined {
  const {borrows = [], borrowedTools} = host.hooks ?? {}
  const theirs = hooks.filter(({path}) => borrows.includes(path))
  const toolsOf = ({powers}: Item): string[] | undefined =>
    powers[0]?.matches?.map((tool) => own(borrowedTools, tool) ?? tool)
  for (const copy of hooks.filter((hook) => !theirs.includes(hook))) {
    const original = theirs.find(
      (hook) =>
        hook.gist === copy.gist && (toolsOf(hook)?.some((tool) => toolsOf(copy)?.includes(tool) ?? true) ?? true)
    )
    if (original)
      return {
        state: 'twice',
        path: copy.path,
        why: `it runs the hooks of both ${copy.path} and ${original.path}`,
        advice: `remove this one from ${copy.path}, unless another host needs it there`
      }
  }
  return undefined
}

function configsFor({configs = []}: Host, type: ItemType): ConfigFacts[] {
  return configs.filter(
    ({manifest, isPersonal, holds, hooksAt, hooksIn, serversAt}) =>
      !manifest && !isPersonal && !holds && (type === 'hook' ? (hooksAt ?? hooksIn) : type === 'server' && serversAt)
  )
}

/** A host may have the item in a file that we cannot see into. */
function doubtOf(project: Project, {host, items}: Inventory, type: ItemType, event: string): Cell | undefined {
  return project.index(['parity doubt', host.id, type, type === 'hook' ? event : ''], () => {
    const unread = configsFor(host, type).find(
      ({path}) => project.tree.typeOf(path) && project.file(path).obstacle
    )?.path
    if (unread) return {state: 'unknown', path: unread, why: `${unread} ${project.file(unread).obstacle?.problem}`}
    const code = (type === 'hook' ? items : []).find(
      (item) => item.type === type && item.gist === undefined && isActive(item) && (item.like ?? event) === event
    )
    return code && {state: 'unknown', path: code.path, why: `${code.path} is code, which may do the same`}
  })
}

/** A host's own name for the moment that most hosts call `name`. */
function eventLike(events: Record<string, EventFacts>, name: string): string | undefined {
  return Object.keys(events).find((key) => (events[key]?.like ?? key) === name)
}

/** A host has nothing of that name. */
export function absentCell(project: Project, host: Host, type: ItemType, name: string, source: string): Cell {
  const doubt = mayReadCell(host, source)
  if (doubt) return doubt
  const programs = type === 'hook' ? host.code?.find(({namedAfter}) => namedAfter)?.namedAfter : undefined
  if (programs) {
    const event = eventLike(programs.events, name)
    if (event === undefined) return lacksFeature(host, 'such event')
    const why = 'its hooks are programs, each named after its event'
    return {state: 'missing', why, advice: `run it from ${programs.folder}${event}`}
  }
  const facts = {skill: host.skill, agent: host.agent, command: host.command, hook: host.hooks, server: host.servers}
  if (!host.observedOn && own(facts, type)?.basis === 'unconfirmed')
    return {state: 'unknown', why: `where it looks for ${type}s is known only at second hand`}
  const takesCode = type === 'hook' && host.code?.some(({guardsWith}) => guardsWith)
  const lacking = lacksFeature(
    host,
    takesCode ? 'hooks that a config declares, only plugins in code' : `${type}s in a project`
  )
  if (type === 'hook' || type === 'server') {
    const able = configsFor(host, type)
    const config = able.find(({path}) => project.tree.typeOf(path)) ?? able[0]
    if (!config) return lacking
    const path = config.path.replace('*', 'hooks')
    const missing = {state: 'missing', why: `${path} has no such ${type}`} as const
    if (type === 'server') return {...missing, advice: `add ${config.serversAt}.${name} to ${path}`}
    const event = eventLike(host.hooks?.events ?? {}, name)
    if (event === undefined) return lacksFeature(host, 'such event')
    return {
      ...missing,
      advice: config.hooksAt ? `add ${config.hooksAt}.${event} to ${path}` : `add a ${event} hook to ${path}`
    }
  }
  const folders =
    type === 'skill' || type === 'agent' || type === 'command'
      ? (host[type]?.folders ??
        (host.configs ?? [])
          .filter(({holds, manifest, isPersonal}) => holds?.type === type && !manifest && !isPersonal)
          .map(({path}) => path.replace(/\*.*/, '')))
      : []
  const [folder] = folders
  if (folder === undefined) return lacking
  const missing = {state: 'missing', why: `it reads only ${fewOf(folders, 3)}`} as const
  const [ending] = (type === 'agent' && host.agent?.endings) || []
  if (type !== 'skill')
    return {...missing, advice: `write one in ${folder}${ending ? `, with the ending ${ending}` : ''}`}
  return nameOf(source) === 'SKILL.md'
    ? {...missing, ...adviceForSkill(project, host, source, folder)}
    : {...missing, advice: `move it to ${folder}${stemOf(source)}/SKILL.md`}
}
