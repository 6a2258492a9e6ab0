import {childOf, type Field, isRecord, words} from '@skillfence/core'
import {eventsOf, type HookFacts, type HookMap, type ToolMatching} from '../src/hook-facts.js'
import {documented} from '../src/outcome.js'
import {requiredText} from '../src/shape.js'

const tools: ToolMatching = {
  names: words(`view_file write_to_file replace_file_content multi_replace_file_content list_dir find_by_name
    grep_search search_web read_url_content run_command manage_task schedule list_permissions ask_permission
    invoke_subagent define_subagent send_message manage_subagents ask_question generate_image`),
  roles: {shell: 'run_command', write: 'write_to_file', edit: 'replace_file_content', read: 'view_file'},
  everything: ['*', '', '.*'],
  // Its docs list neither the tools of its browser nor how it names a server's.
  mcp: /mcp|browser/
}

/** Each key of the file names a hook, and holds that hook's own map of events. */
export function hooksIn(root: Field): HookMap[] {
  return root.children
    .filter(({value}) => isRecord(value))
    .map((events) => ({events, isOff: childOf(events, 'enabled')?.value === false}))
}

export const antigravityHooks: HookFacts = {
  basis: 'documented',
  layout: 'either',
  events: {
    PreToolUse: {matches: tools, guards: true},
    PostToolUse: {matches: tools},
    ...eventsOf('SessionStart PreInvocation PostInvocation Stop', {matches: 'nothing'})
  },
  besideEvents: ['enabled'],
  malformed: {event: documented('unrun'), group: documented('unrun'), matcher: documented('unrun')},
  handler: {
    outcome: documented('unrun'),
    is: 'map',
    keys: {
      type: {outcome: {...documented('unrun'), mayBeNewer: true}, values: ['command']},
      command: requiredText,
      timeout: {is: 'number'}
    }
  },
  // Its docs do not say where a command runs, and projects write paths from either folder.
  mayRunBesideFile: true,
  blocking: ['Stop'],
  commandKeys: ['command'],
  timeout: {keys: ['timeout'], unit: 'seconds'}
}
