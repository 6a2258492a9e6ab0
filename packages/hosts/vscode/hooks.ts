import {words} from '@skillfence/core'
import {claudeHookFiles} from '../claude/hooks.js'
import type {EventFacts, HookFacts} from '../src/hook-facts.js'
import {documented} from '../src/outcome.js'
import {movedBy} from './settings.js'

const names = words('SessionStart UserPromptSubmit PreToolUse PostToolUse PreCompact SubagentStart SubagentStop Stop')

/** It takes Copilot's spelling too, which but for these is its own without the capital. */
const irregular: Record<string, string> = {UserPromptSubmit: 'userPromptSubmitted', Stop: 'agentStop'}

export const vscodeHooks: HookFacts = {
  basis: 'documented',
  layout: 'either',
  events: Object.fromEntries(
    names.flatMap((like): [string, EventFacts][] =>
      [like, irregular[like] ?? like.charAt(0).toLowerCase() + like.slice(1)].map((name) => [
        name,
        {like, guards: like === 'PreToolUse'}
      ])
    )
  ),
  ignoresMatchers: true,
  borrows: claudeHookFiles,
  borrowedEvents: names,
  pathsFrom: movedBy('chat.hookFilesLocations', (path) => (path.endsWith('.json') ? path : `${path}/*.json`)),
  malformed: {event: documented('unrun'), group: documented('unrun'), matcher: documented('ignored')},
  handler: {outcome: documented('unrun'), is: 'map'},
  folderKey: 'cwd',
  blocking: words('UserPromptSubmit userPromptSubmitted Stop agentStop SubagentStop subagentStop'),
  commandKeys: words('command linux osx windows bash powershell'),
  timeout: {keys: ['timeout', 'timeoutSec'], unit: 'seconds', usualSeconds: 30}
}
