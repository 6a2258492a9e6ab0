import {
  childOf,
  type Document,
  type Field,
  isRecord,
  isSlip,
  listed,
  own,
  type Project,
  quote,
  renamedKey
} from '@skillfence/core'
import {documented, type HookFacts, keysOf, type Objection, objectionsToShape, type Shape} from '@skillfence/hosts'
import {objectionsToTimeout} from '../timeouts.js'
import {hostsOf} from '../verdict.js'
import {codeOf, type Hook, type HookEvent} from './hook.js'
import {objectionsToMatcher} from './matchers.js'
import {objectionsToPayload} from './payload.js'
import {objectionsToRefusals} from './refusals.js'
import {type HookSet, handlersIn} from './sets.js'
import {objectionsToStart} from './start.js'
import {objectionsToVariables} from './variables.js'

/** All that a host holds against the hooks of one file. */
export function objectionsToHooks(project: Project, file: Document, set: HookSet): Objection[] {
  return project.index(['hook objections', file.path, set.reader.host.id, String(set.events.at.start)], () =>
    objectionsToEvents(project, file, set)
  )
}

function objectionsToEvents(project: Project, file: Document, set: HookSet): Objection[] {
  const {events, facts} = set
  if (events.value === null) return []
  const map: Shape = {is: 'map', advice: 'write a map from each event to its hooks'}
  if (!isRecord(events.value))
    return objectionsToShape(file, events, map, 'hooks', {effect: 'unrun', basis: facts.basis})
  return events.children
    .filter(({key}) => !facts.besideEvents?.includes(key) && !/^[$_/]/.test(key))
    .flatMap((field) => {
      const event = own(facts.events, field.key)
      // A script that is missing is a second fault, which would outlast the right name.
      const ofScripts = (): Objection[] =>
        handlersIn({...events, children: [field]}).flatMap(({handler}) =>
          objectionsToStart({...set, project, file, name: field.key, event: {}, handler})
        )
      if (!event) return costing(field, [unknownEvent(project, file, field, set), ...ofScripts()])
      const notList = objectionsToShape(file, field, {is: 'list'}, field.key, facts.malformed.event)
      if (notList.length > 0) return costing(field, notList)
      return field.children.flatMap((entry) =>
        objectionsToEntry({...set, project, file, name: field.key, event}, entry)
      )
    })
}

export function costing(costs: Field, objections: Objection[]): Objection[] {
  return objections.map((objection) => ({...objection, costs}))
}

function unknownEvent(project: Project, file: Document, field: Field, {facts, events}: HookSet): Objection {
  const {key, keyAt} = field
  const names = Object.keys(facts.events)
  const meant = names.find((name) => isSlip(key, name) && /^pre/i.test(key) === /^pre/i.test(name))
  const owner = hostsOf(project).find(({hooks}) => own(hooks?.events, key))
  const moment = own(owner?.hooks?.events, key)?.like ?? key
  const counterpart = meant ?? names.find((name) => (facts.events[name]?.like ?? name) === moment)
  return {
    at: keyAt,
    id: 'unknown-event',
    problem: `${quote(key)} is ${owner && !meant ? `an event of ${owner.name}` : 'no known event'}`,
    advice: counterpart
      ? `write ${quote(counterpart)}`
      : 'check its name, unless it is newer than this release of skillfence',
    about: `event ${key}`,
    ...(meant && renamedKey(file, field, meant, events)),
    outcome: {effect: 'unrun', basis: meant ? facts.basis : 'unconfirmed', isQuiet: facts.basis === 'unconfirmed'}
  }
}

function objectionsToEntry(place: HookEvent, entry: Field): Objection[] {
  const {file, facts, name} = place
  const handlers = childOf(entry, 'hooks')
  const misplaced = (problem: string, advice: string): Objection[] => [
    {
      at: entry.at,
      id: 'wrong-grouping',
      problem,
      advice,
      about: `group ${name}`,
      outcome: facts.malformed.group,
      costs: entry
    }
  ]
  if (!handlers && facts.layout === 'grouped')
    return misplaced(`a handler of ${quote(name)} stands in no group`, 'write {"hooks": [...]} around it')
  if (handlers && facts.layout === 'flat')
    return misplaced(`the handlers of ${quote(name)} stand in a group`, 'put each directly under the event')
  const notList = handlers ? objectionsToShape(file, handlers, {is: 'list'}, 'hooks', facts.malformed.group) : []
  if (notList.length > 0) return costing(entry, notList)
  return [
    ...(handlers ? objectionsToShape(file, entry, shapeOfGroup(facts)) : []),
    ...costing(entry, objectionsToMatcher(place, childOf(entry, 'matcher'))),
    ...(handlers?.children ?? [entry]).flatMap((handler) => costing(handler, objectionsToHandler({...place, handler})))
  ]
}

/** A group has a matcher and its handlers. With a slip in "matcher", they run for every tool. */
function shapeOfGroup({handler, timeout}: HookFacts): Shape {
  const ofHandler = {outcome: documented('ignored'), never: 'put it in each handler under "hooks"'}
  return {knows: ['matcher', 'hooks'], keys: keysOf([...timeout.keys, ...(handler.knows ?? [])], ofHandler)}
}

function objectionsToHandler(hook: Hook): Objection[] {
  const {file, facts, inSkill, name, event, handler} = hook
  const malformed = objectionsToShape(file, handler, facts.handler, 'handler')
  if (malformed.some(({outcome}) => outcome.effect !== 'ignored'))
    return malformed.map((objection) => (objection.field === handler ? {...objection, at: handler.at} : objection))
  const type = childOf(handler, 'type')
  const found = [...malformed]
  if (type && event.types && !event.types.includes(String(type.value)))
    found.push({
      at: type.at,
      id: 'wrong-handler',
      problem: `a ${quote(String(type.value))} handler does not work on ${name}`,
      advice: `use ${listed(event.types, 'or')}`,
      about: `type ${name}`,
      outcome: documented('unrun')
    })
  const code = facts.run ? codeOf(hook) : []
  const {keys, unit} = facts.timeout
  return [
    ...found,
    ...keys.flatMap((key) => (unit ? objectionsToTimeout(file, childOf(handler, key), unit) : [])),
    ...(facts.objections?.(handler, {event, inSkill}) ?? []),
    ...objectionsToStart(hook),
    ...code.flatMap((one) => [...objectionsToVariables(hook, one), ...objectionsToPayload(hook, one)]),
    ...objectionsToRefusals(hook, code)
  ]
}
