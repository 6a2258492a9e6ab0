import {words} from '@skillfence/core'
import {
  type EventFacts,
  eventsOf,
  type HookFacts,
  type ToolMatching,
  typeOfCommand,
  withPayloads
} from '../src/hook-facts.js'
import {documented, observed} from '../src/outcome.js'
import {requiredText} from '../src/shape.js'

const tools: ToolMatching = {
  names: words('Bash apply_patch Edit Write Agent spawn_agent update_plan view_image web_search'),
  roles: {shell: 'Bash', write: 'apply_patch', edit: 'apply_patch', read: undefined},
  everything: ['*', '', '.*'],
  mcp: /mcp|__/
}

const events: Record<string, EventFacts> = {
  ...eventsOf(
    'SessionEnd PreCompact PostCompact SubagentStart SubagentStop Interrupt PreModelRequest PostModelRequest'
  ),
  PreToolUse: {matches: tools, guards: true},
  ...eventsOf('PermissionRequest PostToolUse', {matches: tools}),
  SessionStart: {matches: ['startup', 'resume', 'clear', 'compact']},
  ...eventsOf('UserPromptSubmit Stop', {matches: 'nothing'})
}

const ofTurn = 'turn_id model permission_mode'
const ofCall = `${ofTurn} tool_name tool_input tool_use_id tool_target_is_remote`

export const codexHooks: HookFacts = {
  basis: 'observed',
  layout: 'grouped',
  events: withPayloads(events, 'session_id transcript_path cwd hook_event_name', {
    SessionEnd: 'reason',
    SessionStart: 'model permission_mode source',
    UserPromptSubmit: `${ofTurn} prompt`,
    PreToolUse: ofCall,
    PostToolUse: `${ofCall} tool_response`,
    Stop: `${ofTurn} stop_hook_active last_assistant_message`
  }),
  exactMatcher: /^[\w|]*$/,
  run: {
    root: '$(git rev-parse --show-toplevel)',
    variables: [],
    missesRoot: {only: 'when it is started in a subfolder'},
    lacksInput: {file_path: 'read the paths from the patch in "tool_input.command"'},
    blockNeeds: 'stderr',
    refusals: ['nested permissionDecision', 'decision: block']
  },
  besideEvents: ['state'],
  malformed: {event: observed('voided'), group: observed('unrun'), matcher: observed('voided')},
  handler: {
    outcome: observed('voided'),
    is: 'map',
    keys: {
      type: {
        required: true,
        advice: 'write "type": "command"',
        fill: typeOfCommand,
        values: ['command', 'mcp_tool', 'prompt', 'agent'],
        also: [{outcome: documented('unrun'), values: ['command', 'mcp_tool']}]
      },
      timeout: {is: 'number'}
    },
    by: ['type', {command: {keys: {command: requiredText}}}]
  },
  commandKeys: ['command', 'commandWindows'],
  timeout: {keys: ['timeout'], unit: 'seconds', usualSeconds: 600},
  blocking: words('PermissionRequest UserPromptSubmit Stop SubagentStop'),
  pluginVariable: 'PLUGIN_ROOT'
}
