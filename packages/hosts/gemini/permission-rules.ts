// Gemini CLI's rules, from its policy files and its settings, on one scale of priorities.
// Sources: https://geminicli.com/docs/reference/policy-engine, and the policy engine in its package.

import {childOf, type Document, type Field, itemsOf, linearTest, rootField, toList} from '@skillfence/core'
import type {Objection} from '../src/objection.js'
import {documented, observed} from '../src/outcome.js'
import {type Attempt, type Decision, decisions, type Origin, type PermissionRule} from '../src/permission-facts.js'
import {attempts, byteOrderMark} from '../src/permission-rulings.js'
import {objectionsToShape, type Shape, textList, textOrList} from '../src/shape.js'

export const toolsOfActions = {run: 'run_shell_command', read: 'read_file', write: 'write_file'} as const
export const shellTool = toolsOfActions.run
export const decisionNames: Record<Decision, string> = {allow: 'allow', ask: 'ask_user', deny: 'deny'}

export interface RankedRule extends PermissionRule {
  tool: string
  server?: string | undefined
  rank: number
  /** The text that a command must start with, or else a test of the call's arguments as JSON. */
  prefix?: string | undefined
  test?: ((args: string) => boolean) | undefined
  modes?: string[] | undefined
  allowsRedirects?: boolean
  allowsSubstitution?: boolean
  /** What a rule means that the user did not write, such as the denial of all that a list leaves out. */
  why?: string
}

const inRange = 'give it a whole number from 0 to 999'

const policyShape: Shape = {
  outcome: documented('voided'),
  keys: {
    rule: {
      is: 'list',
      advice: 'start each rule with [[rule]]',
      each: {
        is: 'map',
        keys: {
          toolName: {...textOrList, required: true, advice: 'name a tool, or write "*" for all'},
          decision: {required: true, values: Object.values(decisionNames)},
          priority: {
            outcome: observed('voided'),
            required: true,
            is: 'number',
            advice: inRange,
            objections: outOfRange
          },
          commandPrefix: textOrList,
          commandRegex: {is: 'text'},
          argsPattern: {is: 'text'},
          mcpName: {is: 'text'},
          modes: {...textList, each: {values: ['default', 'autoEdit', 'yolo', 'plan']}}
        }
      }
    }
  }
}

function outOfRange({value, at}: Field): Objection[] {
  if (Number.isInteger(value) && Number(value) >= 0 && Number(value) <= 999) return []
  const problem = `the priority cannot be ${value}`
  return [{id: 'priority-range', at, problem, advice: inRange, about: `priority ${value}`, outcome: observed('voided')}]
}

/** The faults for which it drops a whole policy file. */
export function faultsOfPolicy(file: Document): Objection[] {
  const {fields} = file
  if (file.bom) return [byteOrderMark(observed('voided'))]
  if (fields.status === 'ok') return objectionsToShape(file, fields.root, policyShape)
  if (fields.status !== 'invalid') return []
  const at = {start: fields.offset, end: file.lines.around(fields.offset).end}
  const problem = `invalid TOML (${fields.reason})`
  return [
    {id: 'policy-syntax', at, problem, advice: 'correct the syntax', about: 'syntax', outcome: observed('voided')}
  ]
}

/** Gemini CLI refuses a pattern that repeats a group with a repeat in it, or that needs backtracking. */
export function testOfPattern(written: string, whole = written): ((args: string) => boolean) | undefined {
  const isNested = /\)[*+?{]/.test(written) && linearTest('\\([^)]*[*+?{].*\\)[*+?{]')?.(written)
  return isNested ? undefined : linearTest(whole)
}

export function decisionOf(table: Field): Decision | undefined {
  return decisions.find((one) => decisionNames[one] === childOf(table, 'decision')?.value)
}

export function rulesOfPolicy(file: Document): RankedRule[] {
  return (childOf(rootField(file), 'rule')?.children ?? []).flatMap((table) => {
    const valueAt = (key: string): unknown => childOf(table, key)?.value
    const textsAt = (key: string): string[] => toList(valueAt(key)).map(String)
    const decision = decisionOf(table)
    if (!decision) return []
    // These are for a subagent, for a run with nobody to ask, and for tools by what their server says of them.
    const isForOthers =
      (valueAt('subagent') ?? valueAt('toolAnnotations')) !== undefined || valueAt('interactive') === false
    const [[server], [regex], [pattern]] = [textsAt('mcpName'), textsAt('commandRegex'), textsAt('argsPattern')]
    const prefixes = valueAt('commandPrefix') ? itemsOf(childOf(table, 'commandPrefix') as Field) : [undefined]
    return textsAt('toolName').flatMap((name) =>
      prefixes.map((item): RankedRule => {
        const prefix = item && String(item.value)
        const source = prefix === undefined ? (regex ?? pattern) : undefined
        const {at} =
          item ?? childOf(table, 'commandRegex') ?? childOf(table, 'argsPattern') ?? childOf(table, 'toolName') ?? table
        const text = `${server ? `${server}/` : ''}${name}${(prefix ?? source) ? `(${prefix ?? source})` : ''}: ${decisionNames[decision]}`
        const test = source
          ? (testOfPattern(source, regex ? `\\x00"command":"(?:${regex})` : source) ?? (() => false))
          : undefined
        const tool = server ? `mcp_${server}_${name}`.replace(/^mcp_\*_\*$/, 'mcp_*') : name
        return {
          ...ranked({file, at, text}, decision, tool, Number(valueAt('priority')), prefix, server),
          ...((test || isForOthers) && {
            test: isForOthers ? () => false : test,
            covers: [],
            isOpaque: !/^\^[^|]*$/.test(regex ?? '')
          }),
          modes: textsAt('modes').length > 0 ? textsAt('modes') : undefined,
          allowsRedirects: (valueAt('allowRedirection') ?? valueAt('allow_redirection')) === true,
          allowsSubstitution: (valueAt('allowCommandSubstitution') ?? valueAt('allow_command_substitution')) === true
        }
      })
    )
  })
}

export function ranked(
  origin: Origin,
  decision: Decision,
  tool: string,
  priority: number,
  prefix?: string,
  server?: string
): RankedRule {
  return {...origin, decision, tool, rank: priority, prefix, server, covers: coveredBy(tool, prefix, server)}
}

function coveredBy(tool: string, prefix: string | undefined, server: string | undefined): Attempt[] {
  // A star in a prefix is only a character.
  if (prefix !== undefined)
    return tool === shellTool && !prefix.includes('*') ? attempts('run', [prefix, `${prefix} *`]) : []
  const ofActions = Object.entries(toolsOfActions).flatMap(([action, name]) =>
    tool === name || tool === '*' ? ({action, value: '*'} as Attempt) : []
  )
  if (tool === '*') return [...ofActions, {action: 'call', value: '*/*'}, {action: 'use', value: '*'}]
  if (ofActions.length > 0 || /\(|__/.test(tool)) return ofActions
  if (!tool.startsWith('mcp_')) return [{action: 'use', value: tool}]
  const name = server ?? tool.split('_')[1] ?? ''
  return [{action: 'call', value: `${name}/${tool.slice(`mcp_${name}_`.length) || '*'}`}]
}
