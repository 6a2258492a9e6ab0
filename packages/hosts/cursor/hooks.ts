import {words} from '@skillfence/core'
import {claudeHookFiles} from '../claude/hooks.js'
import type {HookFacts} from '../src/hook-facts.js'
import {documented, unconfirmed} from '../src/outcome.js'
import {requiredText, type Shape} from '../src/shape.js'

const guarding = words('preToolUse beforeShellExecution beforeMCPExecution beforeReadFile beforeTabFileRead')
const others = words(`sessionStart sessionEnd postToolUse postToolUseFailure subagentStart subagentStop
  afterShellExecution afterMCPExecution afterFileEdit beforeSubmitPrompt preCompact stop afterAgentResponse
  afterAgentThought afterTabFileEdit workspaceOpen`)

/** The name that most hosts have for an event, where it is not this one with a capital. */
const likes: Record<string, string> = {beforeSubmitPrompt: 'UserPromptSubmit'}

const command: Shape = {keys: {command: requiredText}}

export const cursorHooks: HookFacts = {
  basis: 'documented',
  layout: 'flat',
  events: Object.fromEntries(
    [...guarding, ...others].map((name) => [
      name,
      {like: likes[name] ?? name.charAt(0).toUpperCase() + name.slice(1), guards: guarding.includes(name)}
    ])
  ),
  // https://cursor.com/docs/reference/third-party-hooks. A personal setting turns this off.
  borrows: claudeHookFiles,
  borrowedEvents: words('PreToolUse PostToolUse UserPromptSubmit Stop SubagentStop SessionStart SessionEnd PreCompact'),
  borrowedTools: {Bash: 'Shell', Edit: 'Write'},
  malformed: {event: documented('unrun'), group: documented('unrun'), matcher: unconfirmed('unrun')},
  handler: {
    outcome: documented('unrun'),
    is: 'map',
    keys: {type: {values: ['command', 'prompt']}, timeout: {is: 'number'}},
    by: ['type', {'': command, command, prompt: {keys: {prompt: {required: true}}}}]
  },
  blocking: words('beforeSubmitPrompt subagentStart'),
  failsClosed: {key: 'failClosed', value: true},
  commandKeys: ['command'],
  timeout: {keys: ['timeout'], unit: 'seconds'}
}
