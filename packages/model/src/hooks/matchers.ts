import {type Field, isSlip, linearTest, listed, newValue, own, type Project, quote, unique} from '@skillfence/core'
import {
  documented,
  type Objection,
  type Outcome,
  objectionsToShape,
  type Shape,
  serverWithoutTool,
  type ToolMatching,
  toolsOf
} from '@skillfence/hosts'
import {pluginAt} from '../manifests/plugins.js'
import {unprefixedTools} from '../servers/own-tools.js'
import type {HookEvent} from './hook.js'
import {everyEvent} from './sets.js'

/** What is wrong with a matcher, and the one that was meant, if that is plain. */
interface Miss {
  id: string
  problem: string
  advice: string
  outcome: Outcome
  meant?: string | undefined
}

export function objectionsToMatcher(place: HookEvent, field: Field | undefined): Objection[] {
  const {file, facts} = place
  if (!field || field.value === null) return []
  const text: Shape = {is: 'text', joinsWith: '|', advice: 'write it as text, with | between the names'}
  if (typeof field.value !== 'string') return objectionsToShape(file, field, text, 'matcher', facts.malformed.matcher)
  const found = missOf(place, field.value)
  if (!found) return []
  const {meant, ...miss} = found
  return [
    {...miss, at: field.at, about: `matcher ${field.value}`, ...(meant !== undefined && newValue(file, field, meant))}
  ]
}

function missOf(place: HookEvent, matcher: string): Miss | undefined {
  const {facts, name, event} = place
  const unrun: Outcome = {effect: 'unrun', basis: facts.basis}
  const tools = toolsOf(event)
  if (['', '*', '.*'].includes(matcher)) {
    if (!tools || tools.everything.includes(matcher)) return undefined
    const [meant = ''] = tools.everything
    const problem = `the matcher ${quote(matcher)} fits no tool`
    return {id: 'matcher-fits-no-tool', problem, advice: `write ${quote(meant)}`, meant, outcome: unrun}
  }
  const {matches} = event
  if (matches === 'nothing')
    return {
      id: 'needless-matcher',
      problem: `${name} takes no matcher`,
      advice: 'remove it',
      outcome: documented('ignored')
    }
  const isList = facts.exactMatcher?.test(matcher) ?? false
  const isPattern = !isList && !(facts.comparesValuesExactly && Array.isArray(matches))
  if (isPattern && !compiles(matcher) && !(tools && permissionRule.test(matcher)))
    return {
      id: 'invalid-matcher',
      problem: `the matcher ${quote(matcher)} is no regular expression`,
      advice: adviceOnPattern(matcher, tools),
      outcome: unrun
    }
  const parts = isList
    ? matcher.split(/[|,]/).map((part) => part.trim())
    : isPattern
      ? alternativesOf(matcher)
      : [matcher]
  const fits = (part: string, value: string): boolean =>
    isPattern ? compiles(part) && (linearTest(tools?.isAnchored ? `^${part}$` : part)?.(value) ?? true) : part === value
  if (tools) return missAmongTools(place, tools, parts, fits, !isPattern || Boolean(tools.isAnchored))
  if (!Array.isArray(matches) || parts.some((part) => matches.some((value) => fits(part, value)))) return undefined
  return {
    id: 'matcher-fits-nothing',
    problem: `the matcher ${quote(matcher)} fits no ${name}`,
    advice: `write ${facts.comparesValuesExactly ? 'just one of ' : ''}${listed(matches.map(quote), 'or')}`,
    meant: matches.find((value) => isSlip(matcher, value)),
    outcome: {...unrun, mayBeNewer: !matches.some((value) => matcher.toLowerCase().includes(value))}
  }
}

/** A matcher that does not compile is most often a glob, such as `*.ts` or `*Edit`. */
function adviceOnPattern(matcher: string, tools: ToolMatching | undefined): string {
  const asPattern = matcher.replace(/(?<![.\\*])\*+/g, '.*')
  if (!compiles(asPattern))
    return /[()[\]]/.test(matcher) ? 'correct or escape its brackets' : 'correct or escape its signs'
  return tools && /\/|\*\.[\w{]/.test(matcher)
    ? 'a matcher sees only the name of the tool, so name the tools, and test the path in the hook'
    : `write ".*" for any text, as in ${quote(asPattern)}`
}

const permissionRule = /^\s*\w+\(.*\)\s*$/s

/** `isWhole` says whether a plain name must be all of a tool's. Otherwise it may be part of the name of an MCP tool. */
function missAmongTools(
  {project, facts, inPlugin, base, reader}: HookEvent,
  tools: ToolMatching,
  parts: string[],
  fits: (part: string, name: string) => boolean,
  isWhole: boolean
): Miss | undefined {
  if (!isWhole && parts.includes(''))
    return {
      id: 'empty-alternative',
      problem: 'the matcher has an empty alternative, which fits every tool',
      advice: 'write only names, with one | between them',
      outcome: {effect: 'unmeant', basis: facts.basis}
    }
  const plugin = inPlugin ? pluginAt(project, base) : undefined
  const [unprefixed] = plugin ? unprefixedTools(project, reader.host, plugin, parts) : []
  if (unprefixed)
    return {
      ...unprefixed,
      meant: parts.map((part) => (part === unprefixed.written ? unprefixed.meant : part)).join('|'),
      outcome: {effect: 'unrun', basis: 'documented', only: 'for that server'}
    }
  const serverAlone = (part: string): boolean => isWhole && serverWithoutTool.test(part)
  const dead = parts.filter(
    (part) =>
      part !== '' &&
      !tools.names.some((name) => fits(part, name)) &&
      (!tools.mcp.test(part) || serverAlone(part) || (permissionRule.test(part) && /[ :]/.test(part)))
  )
  const isAllDead = dead.length === parts.filter(Boolean).length
  const respelt = (part: string): string | undefined => (serverAlone(part) ? `${part}__.*` : respelling(part, tools))
  // A list that has live names beside another host's, or beside a respelling of its own, was written for several hosts.
  const meantFor = (part: string): string | undefined =>
    respelt(part) ?? (isAllDead ? counterpartOf(project, part, tools) : undefined)
  const isNoName = (part: string): boolean => permissionRule.test(part) || /[\s,"'=/]|\\\.|^\*/.test(part)
  const wrong =
    dead.find((part) => (meantFor(part) ? !parts.includes(meantFor(part) ?? '') : isNoName(part))) ??
    (isAllDead ? dead[0] : undefined)
  if (wrong === undefined) return undefined
  const isCertain = dead.every((part) => isNoName(part) || (isWhole && meantFor(part) !== undefined))
  const outcome: Outcome = isAllDead
    ? {effect: 'unrun', basis: facts.basis, mayBeNewer: !isCertain}
    : documented('ignored')
  const meant = meantFor(wrong)
  if (meant !== undefined)
    return {
      id: 'misspelt-tool',
      problem: `${quote(wrong.trim())} is the name of no tool`,
      advice: `write ${quote(meant)}`,
      meant: unique(parts.map((part) => (dead.includes(part) && meantFor(part)) || part)).join('|'),
      outcome
    }
  if (permissionRule.test(wrong))
    return {
      id: 'permission-as-matcher',
      problem: `${quote(wrong)} is a permission rule, and a matcher sees only the name of the tool`,
      advice: `write ${quote(wrong.replace(/\(.*/s, '').trim())}, and test the rest in the hook`,
      outcome
    }
  return {
    id: 'unknown-tool',
    problem: `${quote(wrong)} fits no tool that we know`,
    advice: `write the name of a tool, such as ${quote(tools.roles.shell ?? '')}`,
    outcome
  }
}

/** The same names without stray spaces, commas, capitals or slips. */
function respelling(part: string, {names}: ToolMatching): string | undefined {
  const meant = part.split(',').map((piece) => {
    const name = piece.trim().replace(/^\^|\$$/g, '')
    return (
      names.find((known) => known.toLowerCase() === name.toLowerCase()) ??
      (/^\w+$/.test(name) ? names.find((known) => isSlip(name, known)) : undefined)
    )
  })
  return meant.includes(undefined) ? undefined : meant.join('|')
}

function counterpartOf(project: Project, name: string, {roles}: ToolMatching): string | undefined {
  const others = everyEvent(project).flatMap((event) => toolsOf(event) ?? [])
  const [role] = others.flatMap((other) => Object.entries(other.roles)).find(([, theirs]) => theirs === name) ?? []
  return role === undefined ? undefined : own(roles, role)
}

function compiles(matcher: string): boolean {
  try {
    return Boolean(new RegExp(matcher))
  } catch {
    return false
  }
}

/** The parts between the bars that stand in no bracket. A group around the whole is looked into. */
export function alternativesOf(matcher: string): string[] {
  const [, start = '', inner = matcher, end = ''] = /^(\^?)\((?:\?:)?([^()]*)\)(\$?)$/.exec(matcher) ?? []
  const parts = ['']
  let depth = 0
  for (const [piece] of inner.matchAll(/\\.|./gs)) {
    depth += Number('(['.includes(piece)) - Number(')]'.includes(piece))
    if (piece === '|' && depth === 0) parts.push('')
    else parts[parts.length - 1] += piece
  }
  return parts.map((part) => start + part + end)
}
