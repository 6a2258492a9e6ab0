import {childOf, type Field, textOfField, toList, words} from '@skillfence/core'
import {
  type EventFacts,
  eventsOf,
  type HookFacts,
  type ToolMatching,
  toolsOf,
  typeOfCommand,
  withPayloads
} from '../src/hook-facts.js'
import type {Objection} from '../src/objection.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, requiredText, textList} from '../src/shape.js'

export const claudeTools =
  words(`Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor MultiEdit NotebookEdit
  PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendFeedback
  SendMessage SendUserFile ShareOnboardingGuide Skill SubagentHandback Task TaskCreate TaskGet TaskList TaskOutput
  TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write`)

const withoutModel = ['command', 'http', 'mcp_tool']
const tools: ToolMatching = {
  names: claudeTools,
  roles: {shell: 'Bash', write: 'Write', edit: 'Edit', read: 'Read'},
  everything: ['*', '', '.*'],
  mcp: /mcp|__/,
  // https://code.claude.com/docs/en/hooks#match-mcp-tools
  serverPrefix: (server, plugin) => `mcp__${plugin ? `plugin_${plugin}_` : ''}${server}__`.replace(/[^\w-]/g, '_')
}

const events: Record<string, EventFacts> = {
  PreToolUse: {matches: tools, guards: true},
  ...eventsOf('PostToolUse PostToolUseFailure PermissionRequest PermissionDenied', {matches: tools}),
  ...eventsOf('UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted', {matches: 'nothing'}),
  ...eventsOf('WorktreeCreate WorktreeRemove MessageDisplay CwdChanged', {matches: 'nothing', types: withoutModel}),
  ...eventsOf('SubagentStop UserPromptExpansion PreModelSwitch PostModelSwitch'),
  ...eventsOf('Notification SubagentStart ConfigChange DirectoryAdded FileChanged StopFailure', {types: withoutModel}),
  ...eventsOf('InstructionsLoaded Elicitation ElicitationResult', {types: withoutModel}),
  ...eventsOf('PreCompact PostCompact', {matches: ['manual', 'auto'], types: withoutModel}),
  SessionStart: {matches: ['startup', 'resume', 'clear', 'compact', 'fork'], types: ['command', 'mcp_tool']},
  Setup: {matches: ['init', 'maintenance'], types: ['command', 'mcp_tool']},
  SessionEnd: {matches: ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'], types: withoutModel}
}

const ofTurn = 'prompt_id permission_mode effort model context_window'
const ofCall = `${ofTurn} tool_name tool_input tool_use_id`

export const claudeHooks: HookFacts = {
  basis: 'observed',
  layout: 'grouped',
  events: withPayloads(events, 'session_id transcript_path cwd hook_event_name', {
    SessionStart: 'source',
    InstructionsLoaded: 'file_path memory_type load_reason',
    UserPromptSubmit: 'prompt prompt_id permission_mode',
    SessionEnd: 'reason prompt_id',
    PreToolUse: ofCall,
    PostToolUse: `${ofCall} tool_response duration_ms`,
    PostToolUseFailure: `${ofCall} error is_interrupt duration_ms`,
    PermissionRequest: `${ofTurn} tool_name tool_input permission_suggestions`,
    PostToolBatch: `${ofTurn} tool_calls`,
    Stop: `${ofTurn} stop_hook_active last_assistant_message background_tasks session_crons`
  }),
  imaginedVariables: /^CLAUDE_(?:TOOL_\w+|FILE_PATHS?|SESSION_ID)$/,
  run: {
    root: '$CLAUDE_PROJECT_DIR',
    variables: ['CLAUDE_PROJECT_DIR'],
    missesRoot: {only: 'once the model has changed folder', ifItGuards: true},
    usesSh: true,
    refusals: ['nested permissionDecision', 'decision: block'],
    backgroundKey: 'async'
  },
  malformed: {event: observed('voided'), group: observed('unrun'), matcher: observed('unrun')},
  handler: {
    outcome: observed('unrun'),
    is: 'map',
    knows: words('if statusMessage once async asyncRewake shell headers allowedEnvVars input model'),
    keys: {
      matcher: {outcome: documented('ignored'), never: 'put it beside "hooks", one level up'},
      type: {
        required: true,
        advice: 'write "type": "command", or one of http, mcp_tool, prompt and agent',
        values: [...withoutModel, 'prompt', 'agent'],
        fill: typeOfCommand
      },
      timeout: {is: 'number'},
      args: textList
    },
    by: [
      'type',
      {
        command: {keys: {command: requiredText}},
        http: {keys: {url: requiredText}},
        mcp_tool: {keys: keysOf(['server', 'tool'], requiredText)},
        ...keysOf(['prompt', 'agent'], {keys: {prompt: requiredText}})
      }
    ]
  },
  commandKeys: ['command'],
  exactMatcher: /^[\w\s,|-]*$/,
  timeout: {keys: ['timeout'], unit: 'seconds', usualSeconds: 600},
  blocking: words(`PermissionRequest UserPromptSubmit UserPromptExpansion PostToolBatch Stop SubagentStop TeammateIdle
    TaskCreated TaskCompleted ConfigChange PreCompact PreModelSwitch Elicitation ElicitationResult`),
  conditionKey: 'if',
  failsClosed: {key: 'onFailure', value: 'block'},
  pluginVariable: 'CLAUDE_PLUGIN_ROOT',
  objections(handler, {event, inSkill}) {
    const odd = (key: string, isOdd: (field: Field) => boolean, problem: string, advice: string): Objection[] => {
      const field = childOf(handler, key)
      return field && isOdd(field)
        ? [{at: field.keyAt, id: `odd-${key}`, problem, advice, about: key, outcome: documented('unmeant')}]
        : []
    }
    const allowed = toList(childOf(handler, 'allowedEnvVars')?.value)
    const usesOthers = ({value}: Field): boolean =>
      [...JSON.stringify(value).matchAll(/\$\{?(\w+)/g)].some(([, name]) => !allowed.includes(name))
    return [
      ...odd('if', () => !toolsOf(event), '"if" is never met on an event that has no tool', 'remove "if"'),
      ...odd(
        'if',
        ({value}) => /\)\s*(?:\|+|&&|,)\s*\w+\(/.test(String(value)),
        '"if" takes only one rule',
        'write a handler for each'
      ),
      ...odd('once', () => !inSkill, '"once" works only in a skill', 'remove it'),
      ...odd(
        'args',
        () => /^[^/\\]+\s/.test(textOfField(childOf(handler, 'command')) ?? ''),
        'beside "args", all of "command" is the name of a program',
        'move its other words into "args"'
      ),
      ...odd(
        'headers',
        usesOthers,
        'a variable in "headers" is sent as empty text unless it is allowed',
        'list it in "allowedEnvVars"'
      )
    ]
  }
}

/** Other hosts run the hooks in these too. */
export const claudeHookFiles = ['.claude/settings.json', '.claude/settings.local.json']
