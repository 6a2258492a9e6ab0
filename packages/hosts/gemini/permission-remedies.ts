// The rules that would make Gemini CLI decide as a team wants. They go into a policy file, since one command in
// `tools.allowed` would deny all others, and `tools.exclude` takes none.

import {escapeRegExp} from '@skillfence/core'
import type {JsonEdit} from '@skillfence/languages'
import {withJson, withLines} from '../src/permission-edits.js'
import type {Attempt, Decision, PermissionSources, Remedy} from '../src/permission-facts.js'
import {serverAndTool} from '../src/permission-rulings.js'
import {policyFolder, settingsFile} from './permission-objections.js'
import {decisionNames, toolsOfActions} from './permission-rules.js'

const highest = 999

export interface PolicyFiles {
  /** Whether a path would be loaded, were there such a file. */
  loads(path: string): boolean
  /** Whether the settings name any policies, which has already put the user's own out of use. */
  namesAny: boolean
  /** The priority of the rule that decides today. */
  rank: number | undefined
}

export function remediesIn(
  sources: PermissionSources,
  {loads, namesAny, rank}: PolicyFiles,
  decision: Decision,
  attempt: Attempt
): Remedy[] {
  // To load a file that has lain unread would bring its own rules to life.
  const name = ['policy', 'skillfence']
    .map((stem) => `${policyFolder}${stem}.toml`)
    .find((one) => loads(sources.folder + one) || !sources.file(sources.folder + one))
  if (!name) return []
  const [path, settings] = [sources.folder + name, sources.folder + settingsFile]
  const named = [name, ...(namesAny ? [] : [`~/${policyFolder.slice(0, -1)}`])]
  const edits = named.map((one): JsonEdit => [['policyPaths', -1], one])
  const loading = loads(path) ? [] : withJson(settings, sources.file(settings)?.text, edits)
  // Only a denial may outrank all else. Any other rule stands just above the one that it replaces.
  const priority = Math.min(Math.max(decision === 'deny' ? 900 : 0, (rank ?? 0) + 1), highest)
  return matchersFor(decision, attempt).map((matcher) => {
    const lines = [...matcher, `decision = "${decisionNames[decision]}"`, `priority = ${priority}`]
    return {
      rule: `a [[rule]] with ${lines.join(', ')}`,
      edits: [{path, text: withLines(sources.file(path)?.text ?? '', ['[[rule]]', ...lines], 1)}, ...loading]
    }
  })
}

/** A pattern for a text inside the JSON of a call, where `*` is any text. */
function patternFor(value: string): string {
  return JSON.stringify(value)
    .slice(1, -1)
    .split(/\*+/)
    .map((piece) => escapeRegExp(piece).replaceAll('\\/', '/'))
    .join('.*')
}

const literal = (text: string): string => (text.includes("'") ? JSON.stringify(text) : `'${text}'`)

/** A restriction is as wide as it can be, and an allow as narrow. */
function matchersFor(decision: Decision, {action, value}: Attempt): string[][] {
  if (action === 'use') return []
  if (action === 'call') {
    const [server, tool] = serverAndTool(value).map((part) => JSON.stringify(part))
    return [[`mcpName = ${server}`, `toolName = ${tool}`]]
  }
  const tool = `toolName = "${toolsOfActions[action]}"`
  if (action === 'run') {
    const prefix = value.replace(/ \*$/, '')
    const wide = prefix.includes('*')
      ? `commandRegex = ${literal(patternFor(value.replace(/\*$/, '')))}`
      : `commandPrefix = ${JSON.stringify(prefix)}`
    const exact = `commandRegex = ${literal(`${patternFor(value)}"`)}`
    return (
      decision !== 'allow' ? [wide, exact] : value.endsWith(' *') && !prefix.includes('*') ? [wide] : [exact]
    ).map((line) => [tool, line])
  }
  // The model may give the path from the top of the disk, so a pattern cannot tell the root from a folder below it.
  if (decision === 'allow') return []
  const path = patternFor(value.replace(/^(?:\*\*|~)?\//, '').replace(/\/$/, '/*'))
  return [
    [action === 'write' ? 'toolName = ["write_file", "replace"]' : tool, `argsPattern = ${literal(`["/]${path}"`)}`]
  ]
}
