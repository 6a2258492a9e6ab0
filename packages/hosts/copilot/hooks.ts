import {childOf, words} from '@skillfence/core'
import {claudeHookFiles, claudeTools} from '../claude/hooks.js'
import {type EventFacts, eventsOf, type HookFacts, type ToolMatching, toolsOf, withPayloads} from '../src/hook-facts.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, type Shape} from '../src/shape.js'

const tools: ToolMatching = {
  names: words(`bash powershell create edit view grep rg glob task skill web_fetch web_search ask_user apply_patch
    str_replace_editor report_intent read_bash write_bash stop_bash list_bash sql`),
  roles: {shell: 'bash', write: 'create', edit: 'edit', read: 'view'},
  everything: ['.*'],
  isAnchored: true,
  // The tool of a server is named as `server-tool`.
  mcp: /^\S*\w-[\w.(]\S*$|mcp|^\w+\.[*+]$/
}

/** An event with a capital takes Claude Code's names too, and sends its keys in snake case. */
const capitalTools: ToolMatching = {...tools, names: [...tools.names, ...claudeTools], everything: ['*', '.*']}

const events = withPayloads(
  {
    ...eventsOf(
      'userPromptTransformed postToolUseFailure permissionRequest subagentStart subagentStop errorOccurred preCompact notification'
    ),
    preToolUse: {matches: tools, guards: true},
    postToolUse: {matches: tools},
    ...eventsOf('sessionStart userPromptSubmitted agentStop', {matches: 'nothing'})
  },
  'sessionId timestamp cwd',
  {
    sessionStart: 'source initialPrompt',
    sessionEnd: 'reason',
    userPromptSubmitted: 'prompt',
    preToolUse: 'toolName toolArgs',
    postToolUse: 'toolName toolArgs toolResult',
    permissionRequest: 'hookName toolName toolInput permissionSuggestions',
    agentStop: 'transcriptPath stopReason stop_hook_active'
  }
)

const capitalised = (name: string): string => name.replace(/^./, (letter) => letter.toUpperCase())
const irregular: Record<string, string> = {userPromptSubmitted: 'UserPromptSubmit', agentStop: 'Stop'}

const bothSpellings = Object.entries(events).flatMap(([name, event]): [string, EventFacts][] => {
  const like = irregular[name] ?? capitalised(name)
  const payload =
    toolsOf(event) &&
    words(`hook_event_name session_id timestamp cwd tool_name tool_input ${event.guards ? '' : 'tool_result'}`)
  return [
    [name, {...event, like}],
    [capitalised(name), {like}],
    [like, payload ? {matches: capitalTools, payload} : {}]
  ]
})
const command: Shape = {
  needsOneOf: ['bash', 'powershell', 'command', 'exec', 'windows', 'linux', 'osx'],
  advice: 'add "bash", with the command to run'
}

export const copilotHooks: HookFacts = {
  basis: 'observed',
  layout: 'either',
  events: Object.fromEntries(bothSpellings),
  borrows: claudeHookFiles,
  folderKey: 'cwd',
  run: {
    root: '$COPILOT_PROJECT_DIR',
    variables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
    setsRunBit: true,
    lacksInput: {file_path: 'read "tool_input.path"'},
    blocksOnAnyFailure: true,
    refusals: ['top-level permissionDecision']
  },
  objections(handler, {event}) {
    const url = childOf(handler, 'url')
    if (!url || !String(url.value).startsWith('http:')) return []
    const isBarred = event.guards || event.like === 'PermissionRequest' || childOf(handler, 'allowedEnvVars')
    const outcome = isBarred
      ? documented('unrun')
      : {...documented('unrun'), only: 'unless COPILOT_HOOK_ALLOW_LOCALHOST is 1'}
    const problem = 'its address is not https'
    const advice = 'use an https address'
    return [{at: url.at, id: 'plain-http', problem, advice, about: 'pattern handler.url', outcome}]
  },
  malformed: {event: observed('voided'), group: observed('voided'), matcher: documented('unrun')},
  handler: {
    outcome: observed('unrun'),
    is: 'map',
    keys: {
      type: {values: ['command', 'http', 'prompt']},
      ...keysOf(['bash', 'powershell', 'command'], {is: 'text'}),
      ...keysOf(['timeoutSec', 'timeout'], {is: 'number'})
    },
    by: [
      'type',
      {
        '': command,
        command,
        http: {
          keys: {url: {required: true, form: [/^https:|^http:\/\/(?:localhost|127\.|\[::1\])/, 'use an https address']}}
        },
        prompt: {keys: {prompt: {required: true}}}
      }
    ]
  },
  blocking: words('permissionRequest PermissionRequest agentStop Stop subagentStop SubagentStop'),
  commandKeys: ['bash', 'powershell', 'command', 'exec', 'linux', 'osx', 'windows'],
  timeout: {keys: ['timeoutSec', 'timeout'], unit: 'seconds', usualSeconds: 30}
}
