// The rules that Gemini CLI makes of the lists in its settings.

import {childOf, type Document, type Field, lastOfEach, own} from '@skillfence/core'
import type {ConfigLayer, Decision, Origin} from '../src/permission-facts.js'
import {type Configured, eachAt, lastAt, originOf, pooledAt, textsIn, valuesIn} from '../src/permission-layers.js'
import {type RankedRule, ranked, shellTool, toolsOfActions} from './permission-rules.js'

/** Where its settings stand among the priorities of policy files, which end at 999. A tool that is left out is not there at all. */
export const priorities = {absent: 1000, confirmed: 350, allowed: 300, core: 250, trusted: 200, allowedServer: 100}
/** The denial of all that a list leaves out stands this far below the list. */
const belowList = 10

/** The names of the classes behind its tools, which the lists in its settings took first. */
const classNames = {ShellTool: shellTool, ReadFileTool: 'read_file', WriteFileTool: 'write_file'}

export function partsOfEntry(text: string): {name: string; tool: string; argument: string | undefined} {
  const [, name = text, argument] = /^([\w-]+)\((.*)\)$/.exec(text) ?? []
  return {name, tool: own(classNames, name) ?? name, argument}
}

export function rulesOfSettings(layers: ConfigLayer[]): RankedRule[] {
  const lastWith = (key: string): ConfigLayer[] =>
    layers.filter((layer) => Array.isArray(lastAt([layer], 'tools', key)?.value)).slice(-1)
  const ofServers = (key: string, decision: Decision, priority: number): RankedRule[] =>
    pooledAt(layers, 'mcp', key).map((origin) => forServer(origin, decision, priority, origin.text))
  return [
    ...wholeTools(pooledAt(layers, 'tools', 'exclude'), 'deny', priorities.absent),
    ...wholeTools(
      pooledAt(lastWith('confirmationRequired'), 'tools', 'confirmationRequired'),
      'ask',
      priorities.confirmed
    ),
    ...eachAt(lastWith('allowed'), 'tools', 'allowed').flatMap((list) => {
      const rules = approvalsIn(list, priorities.allowed)
      const isNarrowed = rules.some(({prefix}) => prefix !== undefined)
      return isNarrowed ? [...rules, denialOfRest(list, shellTool, priorities.allowed - belowList)] : rules
    }),
    ...eachAt(lastWith('core'), 'tools', 'core').flatMap((list) => {
      const named = valuesIn(list.field).map((value) => partsOfEntry(value).tool)
      const absent = Object.values(toolsOfActions).filter((tool) => !named.includes(tool))
      const rules = [...approvalsIn(list, priorities.core), denialOfRest(list, '*', priorities.core - belowList)]
      return [...absent.map((tool) => denialOfRest(list, tool, priorities.absent)), ...rules.map(outsidePlan)]
    }),
    ...ofServers('excluded', 'deny', priorities.absent),
    ...ofServers('allowed', 'allow', priorities.allowedServer),
    ...serversIn(layers).flatMap(({file, field}) => rulesOfServer(file, field))
  ]
}

/** Two of the lists take whole tools. An entry with an argument names no tool. */
function wholeTools(entries: Origin[], decision: Decision, priority: number): RankedRule[] {
  return entries.map((origin) => {
    const {tool, argument} = partsOfEntry(origin.text)
    return ranked(origin, decision, argument === undefined ? tool : origin.text, priority)
  })
}

/** `tools.allowed` and `tools.core` approve what they list. Only the shell tool can be narrowed, and only to a prefix. */
function approvalsIn({file, field}: Configured, priority: number): RankedRule[] {
  return field.children.map(({value, at}) => {
    const origin = {file, at, text: String(value)}
    const {name, tool, argument} = partsOfEntry(origin.text)
    return tool === shellTool
      ? ranked(origin, 'allow', tool, priority, argument)
      : ranked(origin, 'allow', name, priority)
  })
}

function denialOfRest({file, field}: Configured, tool: string, priority: number): RankedRule {
  const origin = {file, at: field.keyAt, text: `tools.${field.key}`}
  return {...ranked(origin, 'deny', tool, priority), why: 'it denies all that is not on that list'}
}

function outsidePlan(rule: RankedRule): RankedRule {
  return {...rule, modes: ['default', 'autoEdit']}
}

/** The project's entry for a server replaces the user's. */
export function serversIn(layers: ConfigLayer[]): {file: Document; field: Field}[] {
  const all = eachAt(layers, 'mcpServers').flatMap(({file, field}) => field.children.map((one) => ({file, field: one})))
  return lastOfEach(all, ({field}) => field.key)
}

function forServer(origin: Origin, decision: Decision, priority: number, server: string, tool = '*'): RankedRule {
  return ranked(origin, decision, server === '*' ? 'mcp_*' : `mcp_${server}_${tool}`, priority, undefined, server)
}

function rulesOfServer(file: Document, server: Field): RankedRule[] {
  const ruleFor = (field: Field, decision: Decision, priority: number, tool?: string): RankedRule => {
    const origin = typeof field.value === 'string' ? {file, at: field.at, text: field.value} : originOf(file, field)
    return forServer(origin, decision, priority, server.key, tool)
  }
  const [trust, included] = [childOf(server, 'trust'), childOf(server, 'includeTools')]
  return [
    ...textsIn(childOf(server, 'excludeTools')).map((field) => ruleFor(field, 'deny', priorities.absent, field.value)),
    ...(trust?.value ? [outsidePlan(ruleFor(trust, 'allow', priorities.trusted))] : []),
    // `decide` applies this list. The rule is there to show a comparison of two trees what to try.
    ...(included
      ? ['*', ...valuesIn(included)].map((tool) => ({...ruleFor(included, 'deny', 0, tool), modes: []}))
      : [])
  ]
}
