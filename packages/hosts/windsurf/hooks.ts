import {eventsOf, type HookFacts} from '../src/hook-facts.js'
import {documented, hearsay} from '../src/outcome.js'

/** The hooks of Cascade, the editor's agent. The first event of each sort is the one to advise. */
export const cascadeHooks: HookFacts = {
  basis: 'documented',
  layout: 'flat',
  events: {
    ...eventsOf('pre_run_command pre_write_code pre_read_code pre_mcp_tool_use', {like: 'PreToolUse', guards: true}),
    ...eventsOf('post_write_code post_run_command post_read_code post_mcp_tool_use', {like: 'PostToolUse'}),
    pre_user_prompt: {like: 'UserPromptSubmit'},
    ...eventsOf('post_cascade_response post_cascade_response_with_transcript', {like: 'Stop'}),
    post_setup_worktree: {}
  },
  malformed: {event: documented('unrun'), group: documented('unrun'), matcher: hearsay('ignored')},
  handler: {
    outcome: documented('unrun'),
    is: 'map',
    needsOneOf: ['command', 'powershell'],
    keys: {command: {is: 'text'}, show_output: {outcome: documented('ignored'), is: 'boolean'}}
  },
  folderKey: 'working_directory',
  blocking: ['pre_user_prompt', 'UserPromptSubmit', 'Stop'],
  commandKeys: ['command', 'powershell'],
  timeout: {keys: [], unit: 'seconds'}
}

/** The hooks of Devin Local, its second agent, which are laid out as Claude Code's are. */
export const localHooks: Partial<HookFacts> = {
  basis: 'unconfirmed',
  layout: 'either',
  events: {
    ...eventsOf('PreToolUse PermissionRequest', {guards: true}),
    ...eventsOf('PostToolUse UserPromptSubmit Stop SessionStart SessionEnd')
  },
  malformed: {event: hearsay('unrun'), group: hearsay('unrun'), matcher: hearsay('unrun')},
  handler: {},
  timeout: {keys: ['timeout'], unit: 'seconds'}
}
