// The rules that would make Qwen Code decide as a team wants.

import type {Attempt, Decision} from '../src/permission-facts.js'
import {serverAndTool} from '../src/permission-rulings.js'

/** A restriction is as wide as it can be, and an allow as narrow. */
export function rulesFor(decision: Decision, {action, value}: Attempt): string[] {
  if (action === 'call') return [['mcp', ...serverAndTool(value)].join('__')]
  // A command with no star takes any arguments, so it cannot be allowed by itself.
  if (action === 'run') return decision === 'allow' && !value.includes('*') ? [] : [`Bash(${value})`]
  const tool = action === 'read' ? 'Read' : 'Edit'
  const path = value.replace(/\/$/, '/**')
  if (/^~?\//.test(path)) return [`${tool}(${path.replace(/^\//, '//')})`]
  const anywhere = decision === 'allow' || path.startsWith('**/') ? [] : [`**/${path}`]
  return [...anywhere, `./${path}`].map((pattern) => `${tool}(${pattern})`)
}
