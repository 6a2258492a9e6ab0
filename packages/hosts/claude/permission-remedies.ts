// The rules that would make Claude Code decide as a team wants.

import {addedToList} from '../src/permission-edits.js'
import type {Attempt, Decision, PermissionSources, Remedy} from '../src/permission-facts.js'
import {serverAndTool} from '../src/permission-rulings.js'

/** Each rule by itself, added to the settings of that name in the folder of the start. */
export function remediesIn(sources: PermissionSources, name: string, decision: Decision, rules: string[]): Remedy[] {
  const path = sources.folder + name
  return rules.map((rule) => addedToList(path, sources.file(path)?.text, ['permissions', decision], [rule]))
}

/** A restriction is as wide as it can be, and an allow as narrow. */
export function rulesFor(decision: Decision, {action, value}: Attempt): string[] {
  if (action === 'call') return [['mcp', ...serverAndTool(value)].join('__')]
  if (action === 'run') {
    const command = value.replace(/[()]/g, '\\$&')
    // With a star elsewhere, a closing ` *` needs an argument, so the bare command would pass.
    const wide = command.includes('*') ? `${command.replace(/\*$/, '')}*` : `${command} *`
    return (decision === 'allow' ? [command] : [wide, command]).map((pattern) => `Bash(${pattern})`)
  }
  const tool = action === 'read' ? 'Read' : 'Edit'
  const path = value.replace(/[[\]?]|^[!#]/g, '\\$&').replace(/\/$/, '/**')
  if (/^~?\//.test(path)) return [`${tool}(${path.replace(/^\//, '//')})`]
  return (decision === 'allow' ? [`/${path}`] : [path, `/${path}`]).map((pattern) => `${tool}(${pattern})`)
}
