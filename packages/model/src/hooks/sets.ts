import {
  childOf,
  type Document,
  type Field,
  isRecord,
  itemsOf,
  own,
  type Project,
  parentOf,
  quote
} from '@skillfence/core'
import {
  configRootOf,
  type EventFacts,
  type HookFacts,
  type Host,
  isPluginManifest,
  type Objection,
  observed
} from '@skillfence/hosts'
import {type ConfigReader, configReadersOf} from '../discover/configs.js'
import {ownersOf} from '../discover/owners.js'
import {listedPlaceOf} from '../discover/place.js'
import {hostsOf, type Reader} from '../verdict.js'

/** The hooks in one file, as one host reads them. */
export interface HookSet {
  reader: Reader
  facts: HookFacts
  /** The map of events. */
  events: Field
  /** The root of the project or plugin. */
  base: string
  inPlugin: boolean
  inSkill: boolean
  /** Whether the file switches these off. */
  isOff?: boolean
}

export function hookSetsOf(project: Project, file: Document): HookSet[] {
  if (file.format === 'markdown') {
    const events = file.text.includes('hooks') ? file.field('hooks') : undefined
    const place = events && listedPlaceOf(project, file.path)
    if (!place) return []
    const {type, readers, plugin, folder = ''} = place
    const base = plugin?.root ?? parentOf(parentOf(folder))
    return readers.flatMap((reader) => {
      const {hooks: facts, [type]: listed} = reader.host
      if (!facts || !listed?.hasHooks) return []
      const own = eventsFor(project, reader.host, events, file.path.slice(base.length))
      return {reader, facts, events: own, base, inPlugin: Boolean(plugin), inSkill: type !== 'agent'}
    })
  }
  return configReadersOf(project, file.path).flatMap(
    ({host, judges, heardOn, facts: {hooksAt, hooksIn, hooks}, base, inPlugin}) => {
      const root = host.hooks && (hooksIn || hooksAt !== undefined) ? configRootOf(file) : undefined
      if (!root || !host.hooks) return []
      const set = {reader: {host, judges, heardOn}, facts: {...host.hooks, ...hooks}, base, inPlugin, inSkill: false}
      if (hooksIn) return hooksIn(root).map((map) => ({...set, ...map}))
      const held = childOf(root, hooksAt ?? '')
      // In a manifest the key may hold paths, or a whole hooks file.
      const events =
        inPlugin && !isRecord(held?.value) && isPluginManifest(file.path)
          ? undefined
          : (inPlugin && childOf(held, 'hooks')) || held
      return events ? {...set, events: eventsFor(project, host, events, file.path.slice(base.length))} : []
    }
  )
}

/** In another host's file, an event that only the owner has is meant for the owner, and is no fault. */
function eventsFor(project: Project, host: Host, events: Field, local: string): Field {
  const owners = ownersOf(project, local).filter((owner) => owner !== host)
  const isTheirs = ({key}: Field): boolean =>
    !own(host.hooks?.events, key) && owners.some(({hooks}) => own(hooks?.events, key))
  return events.children.some(isTheirs)
    ? {...events, children: events.children.filter((one) => !isTheirs(one))}
    : events
}

/**
 * Every handler in a map of events, with its event and its group. One that stands in no group is its own, and so is a
 * group that has one of `commandKeys` itself, since a host that knows no groups runs that.
 */
export function handlersIn(events: Field, commandKeys: string[] = []): {event: Field; group: Field; handler: Field}[] {
  const isHandler = (group: Field): boolean =>
    !childOf(group, 'hooks') || commandKeys.some((key) => childOf(group, key))
  return events.children.flatMap((event) =>
    itemsOf(event).flatMap((group) =>
      [...(childOf(group, 'hooks')?.children ?? []), ...(isHandler(group) ? [group] : [])]
        .filter(({value}) => isRecord(value))
        .map((handler) => ({event, group, handler}))
    )
  )
}

/** The events of all hosts. */
export function everyEvent(project: Project): EventFacts[] {
  return hostsOf(project).flatMap(({hooks}) => Object.values(hooks?.events ?? {}))
}

/** Events that stand where the key that should hold them is missing. */
export function objectionsToEventsAtTop(
  file: Document,
  {facts: {hooksAt, shape, manifest}, host}: ConfigReader
): Objection[] {
  const root = hooksAt === undefined || shape?.otherKeys || manifest ? undefined : configRootOf(file)
  return (root?.children ?? [])
    .filter(({key, value}) => Array.isArray(value) && own(host.hooks?.events, key))
    .map(({key, keyAt}) => ({
      at: keyAt,
      id: 'stray-event',
      problem: `${quote(key)} stands outside "${hooksAt}"`,
      advice: 'move it in there',
      about: `outside ${key}`,
      outcome: observed('unrun')
    }))
}

/** The command lines of a handler, each with its arguments. */
export function commandsOf(handler: Field, {commandKeys}: {commandKeys: string[]}): {line: string; field: Field}[] {
  const args = (childOf(handler, 'args')?.children ?? []).map(({value}) => ` "${value}"`).join('')
  return handler.children.flatMap((field) => {
    const line = Array.isArray(field.value) ? field.value.map((word) => `"${word}"`).join(' ') : field.value
    return commandKeys.includes(field.key) && typeof line === 'string' ? {line: line + args, field} : []
  })
}
