// What Claude Code's permission settings lack, and the rules in them that silently do nothing.

import {childOf, type Document, type Field, quote, selectFields, words} from '@skillfence/core'
import type {Objection} from '../src/objection.js'
import {observed} from '../src/outcome.js'
import {decisions, type PermissionSources} from '../src/permission-facts.js'
import {objectionToItem, objectionToRule, outcomeOfDead, seen, shown} from '../src/permission-flaws.js'
import {textsIn, valuesIn} from '../src/permission-layers.js'
import {keysOf, type Shape} from '../src/shape.js'
import {flawOfRule} from './permission-flaws.js'
import type {ToolRule} from './permission-rules.js'

const plain = (rule: string): string => rule.replace(/\((?:\.\/|\*\*\/)/, '(').replace(/:\*\)$/, ' *)')

function objectionsToRules(permissions: Field, file: Document): Objection[] {
  const denied = new Set(valuesIn(childOf(permissions, 'deny')).map(plain))
  // What may not be read may not be written either.
  const isDenied = (rule: string): boolean =>
    denied.has(plain(rule)) || denied.has(plain(rule).replace(/^Edit\(/, 'Read('))
  const ofRules = decisions.flatMap((decision) =>
    selectFields(permissions, `${decision}[]`).flatMap((field) => {
      const flaw = flawOfRule(String(field.value), decision)
      if (!flaw) return []
      const isSpare = decision === 'deny' && flaw.meant !== undefined && isDenied(flaw.meant)
      const told = isSpare ? {...flaw, advice: 'remove it, since another rule denies that', meant: undefined} : flaw
      const objection = objectionToItem(file, field, isSpare ? undefined : decision, told)
      if (flaw.id === 'malformed-permission') return {...objection, outcome: observed('dropped')}
      return {...objection, isPedantic: isSpare}
    })
  )
  const isWriteOpen = !words('Write Write(*) Edit(**) *').some((rule) => denied.has(rule))
  const flaw = seen('write-left-open', 'names only one tool', 'write Edit(**), which covers both')
  const outcome = {...observed('literal'), does: 'can still replace any file with Write'}
  const ofEdit = textsIn(childOf(permissions, 'deny'))
    .filter(({value}) => isWriteOpen && /^Edit(?:\(\*\))?$/.test(value))
    .map(({value, at}) => objectionToRule(at, value, flaw, outcome))
  return [...ofRules, ...ofEdit]
}

export const permissionModes: Shape = {
  values: words('default manual acceptEdits auto dontAsk bypassPermissions plan')
}

export const permissionsShape: Shape = {
  is: 'map',
  keys: {
    ...keysOf(['allow', 'ask', 'deny', 'additionalDirectories'], {is: 'list'}),
    defaultMode: permissionModes
  },
  knows: ['disableBypassPermissionsMode', 'disableAutoMode'],
  objections: objectionsToRules
}

const unlessEmpty = (key: string, advice: string): Shape => ({
  objections: ({keyAt, children}) => [
    {
      at: keyAt,
      id: 'misplaced-denials',
      problem: `"${key}" has no meaning here`,
      advice,
      about: `key ${key}`,
      outcome: outcomeOfDead(children.length > 0 ? 'deny' : undefined, 'observed')
    }
  ]
})

/** Keys at the top of the settings that look like denials, and are none. */
export const misplacedDenials: Record<string, Shape> = {
  deny: unlessEmpty('deny', 'put it under "permissions", where the lists are "allow", "ask" and "deny"'),
  disallowedTools: unlessEmpty('disallowedTools', 'move its rules to "deny" under "permissions"'),
  ignorePatterns: unlessEmpty('ignorePatterns', 'write each as Read(path) in "deny" under "permissions"')
}

export function userOnlyMode({at, value}: Field): Objection {
  return {
    at,
    id: 'user-only-mode',
    problem: `a project cannot set the mode ${quote(String(value))}`,
    advice: 'remove it, or move it to your own settings',
    about: `mode ${value}`,
    outcome: observed('ignored')
  }
}

export const ignoreFile = '.claudeignore'

const secretName = /secret|private|credential|password|token|\.env\b|\.(?:pem|key|p12)\b|id_rsa/i
const bulkName = /^(?:\*\*\/|\/)?(?:node_modules|dist|build|coverage|target|vendor)\b/

export function objectionsToIgnoreFile(sources: PermissionSources, file: Document): Objection[] {
  const patterns = file.text.match(/^[^#!\s].*/gm)?.map((line) => line.trim()) ?? []
  const settings = sources.file(`${sources.folder}.claude/settings.json`)
  // Some teams have a hook that reads it.
  if (patterns.length === 0 || /claude-?ignore/i.test(settings?.text ?? '')) return []
  const bare = (pattern: string): string => pattern.replace(/^(?:\.?\/|\*\*\/)|\/\**$/g, '')
  const denied = textsIn(settings?.field('permissions.deny')).map(({value}) =>
    bare(/^Read\((.*)\)$/.exec(value)?.[1] ?? '')
  )
  const open = patterns.filter((pattern) => !denied.includes(bare(pattern)))
  const secret = open.find((pattern) => secretName.test(pattern))
  return [
    {
      id: 'unread-ignore-file',
      problem: 'no host reads this file, and it protects nothing',
      advice: `move each pattern to "deny" under "permissions" in .claude/settings.json, as in ${shown(`Read(${secret ?? open[0] ?? patterns[0]})`)}`,
      about: 'unread',
      // A list of build output with no secret in it is there to save tokens, and denials of it would only hinder.
      isPedantic: open.length === 0 || (!secret && open.some((pattern) => bulkName.test(pattern))),
      outcome: {...observed('ignored'), does: 'can still read what it names'}
    }
  ]
}

/** A rule for a server of the project's that has its name in another case, or one underscore before the tool. */
export function objectionsToServerNames(sources: PermissionSources, rules: ToolRule[]): Objection[] {
  const ofServers = rules.filter(({tool}) => tool.startsWith('mcp__'))
  const servers =
    ofServers.length > 0 ? (sources.file(`${sources.folder}.mcp.json`)?.field('mcpServers')?.children ?? []) : []
  const names = servers.map(({key}) => key)
  return ofServers.flatMap(({tool, text, decision, at}) => {
    const [, written = '', ...rest] = tool.split('__')
    const inCase = names.find((name) => name.toLowerCase() === written.toLowerCase())
    // `mcp__github_work` may be a server of the user's own, so only a name with a verb in it counts as a tool's.
    const joined =
      rest.length === 0
        ? names.find((name) => written.startsWith(`${name}_`) && /_[a-z]+_/.test(written.slice(name.length)))
        : undefined
    const meant = inCase
      ? ['mcp', inCase, ...rest].join('__')
      : joined && `mcp__${joined}__${written.slice(joined.length + 1)}`
    if (!meant || names.includes(written)) return []
    const flaw = seen('server-name', 'names no server of .mcp.json', `write ${meant}`)
    return objectionToRule(at, text, flaw, outcomeOfDead(decision, flaw.basis))
  })
}
