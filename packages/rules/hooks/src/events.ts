import type {Document, Field} from '@skillfence/core'
import {childOf, isRecord, isSlip, listed, own, quote, renamedKey, unsafely} from '@skillfence/core'
import type {EventFacts, HookSet, Host, Objection} from '@skillfence/hosts'
import {documented, objectionsToShape} from '@skillfence/hosts'
import {checkMatcher} from './matchers.js'

export function checkEvents(file: Document, set: HookSet, hosts: readonly Host[]): Objection[] {
  const {events, facts} = set
  if (events.value === null) return []
  if (!isRecord(events.value))
    return objectionsToShape(file, events, {is: 'map', advice: 'write a map from each event to its hooks'}, 'hooks', {
      effect: 'unrun',
      basis: facts.basis
    })
  return events.children
    .filter(({key}) => !facts.besideEvents?.includes(key) && !/^[$_/]/.test(key))
    .flatMap((field) => {
      const event = own(facts.events, field.key)
      if (!event) return unknownEvent(file, field, set, hosts)
      const notList = objectionsToShape(file, field, {is: 'list'}, field.key, facts.malformed.event)
      return notList.length > 0
        ? notList
        : field.children.flatMap((entry) => checkEntry(file, set, field.key, event, entry))
    })
}

function unknownEvent(file: Document, field: Field, {facts, events}: HookSet, hosts: readonly Host[]): Objection {
  const {key, keyAt} = field
  const meant = Object.keys(facts.events).find((name) => isSlip(key, name) && /^pre/i.test(key) === /^pre/i.test(name))
  const owner = hosts.find(({hooks}) => own(hooks?.events, key))
  return {
    at: keyAt,
    problem: `${quote(key)} is ${owner && !meant ? `an event of ${owner.name}` : 'no known event'}`,
    advice: meant ? `write ${quote(meant)}` : 'check its name, unless it is newer than this release of skillfence',
    about: `event ${key}`,
    ...(meant && unsafely(renamedKey(file, field, meant, events))),
    outcome: {effect: 'unrun', basis: meant ? facts.basis : 'unconfirmed'}
  }
}

function checkEntry(file: Document, set: HookSet, name: string, event: EventFacts, entry: Field): Objection[] {
  const {facts} = set
  const handlers = childOf(entry, 'hooks')
  const misplaced = (problem: string, advice: string): Objection[] => [
    {at: entry.at, problem, advice, about: `group ${name}`, outcome: facts.malformed.group}
  ]
  if (!handlers && facts.layout === 'grouped')
    return misplaced(`a handler of ${quote(name)} stands in no group`, 'write {"hooks": [...]} around it')
  if (handlers && facts.layout === 'flat')
    return misplaced(`the handlers of ${quote(name)} stand in a group`, 'put each directly under the event')
  const notList = handlers ? objectionsToShape(file, handlers, {is: 'list'}, 'hooks', facts.malformed.group) : []
  if (notList.length > 0) return notList
  return [
    ...checkMatcher(file, set, name, event, childOf(entry, 'matcher')),
    ...(handlers?.children ?? [entry]).flatMap((handler) => checkHandler(file, set, name, event, handler))
  ]
}

/** No hook needs over an hour, and no program starts and ends within a second for sure. */
const timeouts = {
  seconds: {isOdd: (value: number) => value >= 5000, factor: 0.001},
  milliseconds: {isOdd: (value: number) => value > 0 && value < 1000, factor: 1000}
}

function checkHandler(
  file: Document,
  {facts, inSkill}: HookSet,
  name: string,
  event: EventFacts,
  handler: Field
): Objection[] {
  const found: Objection[] = objectionsToShape(file, handler, facts.handler, 'handler').map((objection) => ({
    ...objection,
    at: objection.field === handler ? handler.at : objection.at
  }))
  if (found.length > 0) return found
  const type = childOf(handler, 'type')
  if (type && event.types && !event.types.includes(String(type.value))) {
    const problem = `a ${quote(String(type.value))} handler does not work on ${name}`
    found.push({
      at: type.at,
      problem,
      advice: `use ${listed(event.types, 'or')}`,
      about: `type ${name}`,
      outcome: documented('unrun')
    })
  }
  const {unit, keys} = facts.timeout
  for (const {value, at} of keys.flatMap((key) => childOf(handler, key) ?? [])) {
    if (typeof value !== 'number' || !timeouts[unit].isOdd(value)) continue
    const meant = String(Math.round(value * timeouts[unit].factor))
    found.push({
      at,
      problem: `the timeout of ${value} is in ${unit}`,
      advice: `write ${meant}`,
      about: 'timeout',
      expected: [meant],
      outcome: documented('literal')
    })
  }
  return [...found, ...(facts.objections?.(handler, {event, inSkill}) ?? [])]
}
