import {words} from '@skillfence/core'
import {type EventFacts, eventsOf, type HookFacts, type ToolMatching, withPayloads} from '../src/hook-facts.js'
import {observed} from '../src/outcome.js'
import {requiredText} from '../src/shape.js'

export const geminiTools =
  words(`glob grep_search search_file_content list_directory read_file read_many_files write_file replace
  run_shell_command google_web_search web_fetch write_todos activate_skill ask_user get_internal_docs enter_plan_mode
  exit_plan_mode update_topic read_mcp_resource list_mcp_resources invoke_agent`)

const tools: ToolMatching = {
  names: geminiTools,
  roles: {shell: 'run_shell_command', write: 'write_file', edit: 'replace', read: 'read_file'},
  everything: ['*', '', '.*'],
  mcp: /mcp|tracker|discovered/
}

const events: Record<string, EventFacts> = {
  BeforeTool: {matches: tools, guards: true, like: 'PreToolUse'},
  AfterTool: {matches: tools, like: 'PostToolUse'},
  BeforeAgent: {matches: 'nothing', like: 'UserPromptSubmit'},
  AfterAgent: {matches: 'nothing', like: 'Stop'},
  ...eventsOf('BeforeModel AfterModel BeforeToolSelection Notification'),
  SessionStart: {matches: ['startup', 'resume', 'clear']},
  SessionEnd: {matches: ['exit', 'clear', 'logout', 'prompt_input_exit', 'other']},
  PreCompress: {matches: ['manual', 'auto'], like: 'PreCompact'}
}

export const geminiHooks: HookFacts = {
  basis: 'observed',
  layout: 'grouped',
  events: withPayloads(events, 'session_id transcript_path cwd hook_event_name timestamp', {
    SessionStart: 'source',
    BeforeAgent: 'prompt',
    BeforeModel: 'llm_request',
    BeforeToolSelection: 'llm_request',
    AfterModel: 'llm_request llm_response',
    BeforeTool: 'tool_name tool_input',
    AfterTool: 'tool_name tool_input tool_response',
    AfterAgent: 'prompt prompt_response stop_hook_active',
    SessionEnd: 'reason'
  }),
  run: {
    root: '$GEMINI_PROJECT_DIR',
    variables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
    fillsInRoot: true,
    blockNeeds: 'any',
    refusals: ['decision: deny', 'decision: block']
  },
  besideEvents: ['enabled', 'disabled', 'notifications'],
  malformed: {event: observed('warned'), group: observed('unrun'), matcher: observed('voided')},
  handler: {
    outcome: observed('unrun'),
    is: 'map',
    keys: {
      type: {required: true, values: ['command']},
      command: requiredText,
      timeout: {outcome: observed('warned'), is: 'number'}
    }
  },
  blocking: words('BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection'),
  commandKeys: ['command'],
  comparesValuesExactly: true,
  timeout: {keys: ['timeout'], unit: 'milliseconds'},
  pluginVariable: 'extensionPath'
}
