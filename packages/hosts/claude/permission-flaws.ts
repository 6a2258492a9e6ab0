// The rules that Claude Code takes without a word, and that match nothing.

import {listed, own} from '@skillfence/core'
import type {Decision} from '../src/permission-facts.js'
import {chained, type Flaw, flawOfRegExp, seen, told, withoutBraces} from '../src/permission-flaws.js'
import {claudeTools} from './hooks.js'

export function partsOfRule(text: string): {tool: string; specifier: string | undefined} | undefined {
  const [, tool, specifier] = /^([^\s()]+)(?:\((.*)\))?$/s.exec(text) ?? []
  return tool === undefined ? undefined : {tool, specifier: specifier?.replace(/\\([()])/g, '$1')}
}

/** The tools whose rules take no path, each with the tool whose rule does. */
export const pathless: Record<string, string> = {
  Write: 'Edit',
  MultiEdit: 'Edit',
  NotebookEdit: 'Edit',
  Glob: 'Read',
  Grep: 'Read'
}

const respelt = (id: string, problem: string, meant: string): Flaw => seen(id, problem, `write ${meant}`, meant)

export function flawOfRule(rule: string, decision: Decision): Flaw | undefined {
  const {tool, specifier} = partsOfRule(rule) ?? {}
  if (tool === undefined) return seen('malformed-permission', 'is malformed', 'write Tool or Tool(specifier)')
  if (/^[a-z]/.test(tool) && !tool.startsWith('mcp__')) {
    const meant = claudeTools.find((name) => name.toLowerCase() === tool)?.concat(rule.slice(tool.length))
    return seen('malformed-permission', 'names no tool', 'start the name with a capital, as in Bash', meant)
  }
  if (decision === 'allow' && (tool === '*' || tool === 'mcp__*'))
    return seen('dead-permission', 'allows nothing', 'name a tool or a server')
  if (tool === 'Shell') return respelt('foreign-tool', 'names a tool of another host', `Bash${rule.slice(tool.length)}`)
  if (specifier === undefined) return undefined
  if (tool.startsWith('mcp__')) {
    const problem = 'has brackets, which the tool of a server does not take'
    return specifier === '*' && decision !== 'allow'
      ? respelt('server-brackets', problem, tool)
      : told('server-brackets', problem, `write ${tool}`)
  }
  const instead = own(pathless, tool)
  if (instead && !['*', '**'].includes(specifier))
    return respelt('dead-permission', 'is never consulted', `${instead}(${specifier})`)
  if (tool === 'Bash') return flawOfCommand(specifier, decision)
  if (tool === 'WebFetch' && !specifier.startsWith('domain:') && specifier !== '*')
    return told('dead-permission', 'names no domain', 'write WebFetch(domain:example.com)')
  if (tool !== 'Read' && tool !== 'Edit') return undefined
  if (/^\/(?:Users|home|etc|tmp|var)\//.test(specifier))
    return told(
      'dead-permission',
      'runs from the project, not from the top of the disk',
      'start an absolute path with //'
    )
  const paths = withoutBraces(specifier)?.map((path) => `${tool}(${path})`)
  return paths && seen('braces', 'has braces, which are only characters here', `write ${listed(paths, 'and')}`)
}

function flawOfCommand(pattern: string, decision: Decision): Flaw | undefined {
  if (pattern.startsWith('command:') && pattern !== 'command:*')
    return seen('dead-permission', 'never matches', 'leave out "command:"')
  // Further on, the colon may be part of a word, as in `npm run test:* --watch`.
  if (/:\*./.test(pattern))
    return (/^[\w-]+:\*/.test(pattern) ? seen : told)('dead-permission', 'has ":*" before its end', 'write " *" there')
  // `rm -rf /*:*` does match the command that has that very star.
  if (/(?:^| )\* .*:\*$|\w\*.*:\*$/.test(pattern) && !/ \S*\*:\*$/.test(pattern))
    return respelt(
      'star-before-prefix',
      'has a star before ":*", where it is only a character',
      `Bash(${pattern.slice(0, -2)}*)`
    )
  const isChained = decision !== 'allow' && /^[^"']*&&/.test(pattern) && pattern.includes('*')
  return (
    flawOfRegExp(pattern, seen) ?? (isChained ? chained('has "&&", though each command is matched alone') : undefined)
  )
}
