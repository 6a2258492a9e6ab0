// Hooks and servers as items.

import {
  canonical,
  childOf,
  type Document,
  groupBy,
  isRecord,
  oneLine,
  own,
  type Project,
  selectFields,
  textOfField,
  toList,
  unique
} from '@skillfence/core'
import {commonServerGrants, type HookFacts, handlerLabels, type Objection, refusalInCode} from '@skillfence/hosts'
import {type Caller, scriptsCalledBy} from '../commands/called.js'
import {callerOf} from '../hooks/hook.js'
import {alternativesOf} from '../hooks/matchers.js'
import {commandsOf, type HookSet, handlersIn} from '../hooks/sets.js'
import {statusUnder} from '../listings/status.js'
import {isSwitchedOff, type ServerSet, serverSetsOf} from '../servers/sets.js'
import {hostsOf} from '../verdict.js'
import type {Item, Power} from './item.js'
import {settingsIn, unknownAt, withOthers} from './settings.js'

/** A command as it would read for any host: without the variable that names the root, and without quotes. */
function bare(line: string): string {
  return oneLine(
    line
      .replace(/["']/g, '')
      .replace(/(?:\$\{?\w+(?:_DIR|_ROOT|Path|Folder)\}?|\$\(git rev-parse --show-toplevel\)|(?<=^|\s)\.)\//g, '')
  )
}

export function runOf(
  project: Project,
  text: string,
  caller: Caller
): Pick<Power, 'does' | 'text' | 'caller' | 'scripts'> {
  return {does: 'runs', text, caller, scripts: scriptsCalledBy(project, text, caller)}
}

function without(value: unknown, keys: string[]): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key))) : value
}

const switchedOff = {state: 'dropped', why: 'it is switched off', isMeant: true, isOff: true} as const

/** A hook before a call is taken for a guard. One at a prompt or a stop often only logs or rings, so its code must show it. */
function guardsAt({events, blocking = []}: HookFacts, name: string, isCommand: boolean): boolean | RegExp {
  const isBeforeCall = Object.entries(events).some(([key, {guards, like}]) => guards && (key === name || like === name))
  return isBeforeCall || (blocking.includes(name) && (!isCommand || refusalInCode))
}

function secondsOf(timeout: number | undefined, {unit, usualSeconds = 60}: HookFacts['timeout']): number {
  if (timeout === undefined) return usualSeconds
  return (unit ? unit === 'milliseconds' : timeout >= 1000) ? timeout / 1000 : timeout
}

export function hookItems(project: Project, file: Document, set: HookSet, objections: Objection[]): Item[] {
  const {facts} = set
  const byCost = groupBy(objections, ({costs}) => costs)
  return handlersIn(set.events, facts.commandKeys).map(({event, group, handler}): Item => {
    const matcher = facts.ignoresMatchers ? '' : (textOfField(childOf(group, 'matcher')) ?? '').replace(/^\.?\*$/, '')
    const words = `on ${event.key}${matcher && ` of ${matcher}`}`
    const {timeout, run, conditionKey, failsClosed} = facts
    const valueAt = (key: string | undefined): unknown => childOf(handler, key)?.value
    // These say when it fires and how surely it stops something, and not what it runs.
    const manner = [...timeout.keys, run?.backgroundKey, conditionKey, failsClosed?.key].flatMap(toList)
    const apart = [...manner, ...handlerLabels, 'matcher', 'hooks']
    const detail = canonical([event.key, ...[group, handler].map(({value}) => without(value, apart))])
    const names = facts.exactMatcher?.test(matcher) ? matcher.trim().split(/\s*[|,]\s*/) : alternativesOf(matcher)
    const matches = matcher === '' ? undefined : names.sort()
    const seconds = secondsOf(timeout.keys.map(valueAt).find(Number.isFinite) as number | undefined, timeout)
    const isClosed = failsClosed !== undefined && valueAt(failsClosed.key) === failsClosed.value
    const firmness = [seconds, Number(!valueAt(run?.backgroundKey)), Number(isClosed)]
    const caller = callerOf({...set, project, file, handler})
    const powers = commandsOf(handler, {commandKeys: [...facts.commandKeys, 'url', 'prompt', 'tool']}).map(
      ({line, field}): Power => {
        const isCommand = facts.commandKeys.includes(field.key)
        return {
          does: isCommand || field.key !== 'url' ? 'runs' : 'connects',
          text: isCommand || field.key === 'url' ? line : `${field.key}: ${line}`,
          words,
          at: field.at,
          detail,
          matches,
          condition: valueAt(conditionKey),
          guards: guardsAt(facts, event.key, isCommand),
          firmness,
          ...(isCommand && {caller, scripts: scriptsCalledBy(project, line, caller)})
        }
      }
    )
    const status = statusUnder(unique([event, group, handler]).flatMap((field) => byCost.get(field) ?? []))
    return {
      type: 'hook',
      name: event.key,
      like: own(facts.events, event.key)?.like,
      path: file.path,
      meaning: detail + canonical([matches, ...manner.map(valueAt)]),
      value: handler.value,
      gist: bare(powers[0]?.text ?? ''),
      powers: powers.length > 0 ? powers : [unknownAt(handler, event.key)],
      ...(set.isOff && status.state === 'whole' ? switchedOff : status)
    }
  })
}

export function serverItems(project: Project, file: Document, set: ServerSet, objections: Objection[]): Item[] {
  const {servers, facts, base} = set
  const byCost = groupBy(objections, ({costs}) => costs)
  const readers = serverSetsOf(project, file).map((other) => other.facts.grants)
  const everyHost = hostsOf(project).map((host) => host.servers?.grants)
  const grants = [...withOthers(facts.grants, readers, everyHost), ...commonServerGrants]
  const switches = hostsOf(project).flatMap((host) => Object.keys(host.servers?.offWhen ?? {}))
  return servers.map((server): Item => {
    const caller = {
      base,
      cwd: textOfField(childOf(server, 'cwd')),
      searches: textOfField(selectFields(server, '*.PYTHONPATH')[0])
    }
    const isOff = isSwitchedOff(server, facts)
    const words = isOff ? 'once it is switched on' : 'at the start'
    const powers = commandsOf(server, {commandKeys: ['command', 'url', ...toList(facts.addressKey)]}).map(
      ({line, field: {key, at}}): Power =>
        key === 'command'
          ? {...runOf(project, line, caller), words, at, detail: caller.cwd ?? ''}
          : {does: 'connects', text: line, words, at}
    )
    const status = statusUnder(byCost.get(server) ?? [])
    const apart = server.children.filter(
      ({key, at}) => switches.includes(key) || powers.some((power) => power.at === at)
    )
    return {
      type: 'server',
      name: server.key,
      path: file.path,
      meaning: canonical(childOf(server, 'command') ? without(server.value, ['type']) : server.value),
      gist: bare(powers[0]?.text ?? ''),
      value: server.value,
      powers: [...powers, ...settingsIn(project, server, grants, caller, apart).flatMap((setting) => setting.powers)],
      ...(isOff && status.state === 'whole' ? switchedOff : status)
    }
  })
}
