import {words} from '@skillfence/core'
import {claudeHooks} from '../claude/hooks.js'
import {geminiHooks} from '../gemini/hooks.js'
import {
  type EventFacts,
  eventsOf,
  type HookFacts,
  type ToolMatching,
  typeOfCommand,
  withPayloads
} from '../src/hook-facts.js'
import {observed} from '../src/outcome.js'

/** Each of its main tools, with the other names that a matcher or a permission rule may have for it. */
export const toolAliases: Record<string, string[]> = {
  run_shell_command: words('Bash Shell ShellTool'),
  write_file: words('Write WriteFile WriteFileTool'),
  edit: words('Edit EditTool replace'),
  notebook_edit: words('NotebookEdit NotebookEditTool'),
  read_file: words('Read ReadFile ReadFileTool'),
  grep_search: words('Grep GrepTool SearchFiles search_file_content'),
  glob: words('Glob GlobTool FindFiles'),
  list_directory: words('ListFiles ListFilesTool ReadFolder'),
  todo_write: words('TodoList TodoWrite'),
  web_fetch: words('WebFetch WebFetchTool'),
  web_search: words('WebSearch WebSearchTool'),
  agent: words('Agent Task task'),
  skill: words('Skill')
}

const tools: ToolMatching = {
  names: [
    ...Object.keys(toolAliases),
    ...words(`exec monitor lsp save_memory ask_user_question enter_plan_mode exit_plan_mode read_mcp_resource tool_search
      tool_call list_agents send_message task_stop task_create task_update task_list cron_create cron_list cron_delete
      enter_worktree exit_worktree workflow artifact`),
    ...Object.values(toolAliases).flat()
  ],
  roles: {shell: 'run_shell_command', write: 'write_file', edit: 'edit', read: 'read_file'},
  everything: ['*', '', '.*'],
  mcp: /mcp|__/
}

const events: Record<string, EventFacts> = {
  PreToolUse: {matches: tools, guards: true},
  ...eventsOf('PostToolUse PostToolUseFailure PermissionRequest PermissionDenied', {matches: tools}),
  ...eventsOf('UserPromptSubmit Stop PostToolBatch SessionDelete MessageDisplay TodoCreated TodoCompleted', {
    matches: 'nothing'
  }),
  ...eventsOf('UserPromptExpansion SessionEnd StopFailure SubagentStart SubagentStop Notification InstructionsLoaded'),
  ...eventsOf('PreCompact PostCompact', {matches: ['manual', 'auto']}),
  SessionStart: {matches: ['startup', 'resume', 'clear', 'compact']}
}

const ofCall = 'prompt_id tool_name tool_input tool_use_id tool_call_id'

/** The events are Claude Code's, in the loader that it has from Gemini CLI. */
export const qwenHooks: HookFacts = {
  basis: 'observed',
  layout: 'grouped',
  events: withPayloads(
    events,
    'session_id transcript_path cwd hook_event_name timestamp permission_mode agent_id source_type source_id',
    {
      SessionStart: 'source model agent_type',
      UserPromptSubmit: 'prompt_id prompt submitted_prompt',
      PreToolUse: ofCall,
      PostToolUse: `${ofCall} tool_response duration_ms`
    }
  ),
  run: {
    root: '$QWEN_PROJECT_DIR',
    variables: ['QWEN_PROJECT_DIR', 'CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR'],
    refusals: ['nested permissionDecision', 'decision: block', 'decision: deny'],
    blockNeeds: 'stderr',
    backgroundKey: 'async'
  },
  besideEvents: geminiHooks.besideEvents,
  malformed: {...geminiHooks.malformed, event: observed('unrun')},
  // It takes spaces off the names of a list. With none, the matcher is a regular expression all the same.
  exactMatcher: /^(?=.*\s)[\w\s|]*$/,
  handler: {
    ...claudeHooks.handler,
    keys: {
      type: {required: true, values: ['command', 'http', 'prompt'], fill: typeOfCommand},
      timeout: {outcome: observed('warned'), is: 'number'}
    }
  },
  blocking: words('PermissionRequest UserPromptSubmit UserPromptExpansion Stop SubagentStop TodoCreated TodoCompleted'),
  commandKeys: ['command'],
  // It takes seconds, and from 1,000 up milliseconds.
  timeout: {keys: ['timeout']}
}
