// The rules that would make Codex decide as a team wants.

import {childOf, escapeRegExp, type Field, rootField} from '@skillfence/core'
import {readShellLine, valuesOf} from '@skillfence/languages'
import {lineEndOf, withLines} from '../src/permission-edits.js'
import type {Attempt, Decision, PermissionSources, Remedy} from '../src/permission-facts.js'
import {serverAndTool} from '../src/permission-rulings.js'
import {rulesFolder} from './permission-objections.js'
import {decisionNames} from './permission-rules.js'

export const configFile = '.codex/config.toml'
const rulesFile = `${rulesFolder}policy.rules`
const profileName = 'policy'

const tomlKey = (key: string): string => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))

const headerOf = (keys: string[]): string => `[${keys.map(tomlKey).join('.')}]`
const remedy = (rule: string, path: string, text: string): Remedy[] => [{rule, edits: [{path, text}]}]

export function remediesIn(sources: PermissionSources, decision: Decision, {action, value}: Attempt): Remedy[] {
  if (action === 'run') return forCommand(sources, decision, value)
  if (action === 'call') return forTool(sources, decision, ...serverAndTool(value))
  // It cannot be made to ask before a read, and was not seen to refuse a write.
  return decision !== 'allow' && (action === 'read' || decision === 'ask')
    ? forPath(sources, value, action === 'read' ? 'deny' : 'read')
    : []
}

/** An allow rule is never written: it takes in every argument, and lets the command out of the sandbox. */
function forCommand(sources: PermissionSources, decision: Decision, value: string): Remedy[] {
  const line = readShellLine(value.replace(/ \*$/, ''))
  const [command, second] = 'problem' in line ? [] : line.commands
  if (!command || second || decision === 'allow') return []
  const pattern = valuesOf(command.words).map((word) => JSON.stringify(word))
  const rule = `prefix_rule(pattern = [${pattern.join(', ')}], decision = "${decisionNames[decision]}")`
  const path = sources.folder + rulesFile
  return remedy(rule, path, withLines(sources.file(path)?.text ?? '', [rule]))
}

/** Puts a line into a table: below its header, or else under a new one at the end. */
function withEntry(text: string, keys: string[], line: string): string {
  const spelt = keys.map((key) => `["']?${escapeRegExp(key)}["']?`).join(String.raw`\s*\.\s*`)
  const header = new RegExp(String.raw`^[ \t]*\[\s*${spelt}\s*\].*`, 'm').exec(text)
  if (!header) return withLines(text, [headerOf(keys), line], 1)
  const end = header.index + header[0].length
  return text.slice(0, end) + lineEndOf(text) + line + text.slice(end)
}

function configOf(sources: PermissionSources): {path: string; text: string; root: Field | undefined} {
  const path = sources.folder + configFile
  const file = sources.file(path)
  return {path, text: file?.text ?? '', root: file && rootField(file)}
}

/** An entry for a server that the project does not define would stop Codex for all who lack that server. */
function forTool(sources: PermissionSources, decision: Decision, server: string, tool: string): Remedy[] {
  const {path, text, root} = configOf(sources)
  const entry = childOf(childOf(root, 'mcp_servers'), server)
  if (!entry || tool.includes('*')) return []
  const keys = ['mcp_servers', server]
  if (decision !== 'deny') {
    const mode = JSON.stringify(decision === 'allow' ? 'approve' : 'prompt')
    const {at} = childOf(childOf(childOf(entry, 'tools'), tool), 'approval_mode') ?? {}
    const edited = at
      ? text.slice(0, at.start) + mode + text.slice(at.end)
      : withEntry(text, [...keys, 'tools', tool], `approval_mode = ${mode}`)
    return remedy(`approval_mode = ${mode} under ${headerOf([...keys, 'tools', tool])}`, path, edited)
  }
  const [name, list] = [JSON.stringify(tool), childOf(entry, 'disabled_tools')]
  const edited = list
    ? `${text.slice(0, list.at.start + 1)}${name}${list.children.length > 0 ? ', ' : ''}${text.slice(list.at.start + 1)}`
    : withEntry(text, keys, `disabled_tools = [${name}]`)
  return remedy(`${name} to disabled_tools under ${headerOf(keys)}`, path, edited)
}

/** A profile takes the place of the older sandbox settings, so a config that has those is left alone. */
function forPath(sources: PermissionSources, value: string, access: 'deny' | 'read'): Remedy[] {
  const {path, text, root} = configOf(sources)
  const target = value.replace(/\/\**$/, '')
  const named = childOf(root, 'default_permissions')?.value
  const profile = String(named ?? profileName)
  if (
    target.includes('*') ||
    profile.startsWith(':') ||
    ['sandbox_mode', 'sandbox_workspace_write'].some((key) => childOf(root, key))
  )
    return []
  const keys = ['permissions', profile, 'filesystem', ...(/^~?\//.test(target) ? [] : [':workspace_roots'])]
  const line = `${JSON.stringify(target)} = "${access}"`
  const rule = `${line} under ${headerOf(keys)}`
  if (named !== undefined) return remedy(rule, path, withEntry(text, keys, line))
  const started = withLines(
    `default_permissions = "${profile}"${lineEndOf(text)}${text}`,
    [`[permissions.${profile}]`, 'extends = ":workspace"'],
    1
  )
  const place = 'a profile that extends ":workspace" and that default_permissions names'
  return remedy(`${rule}, ${place},`, path, withEntry(started, keys, line))
}
