import {copilotHook} from '../copilot/write-hook.js'
import {type Adapter, nestedReply} from '../src/payloads/event.js'
import {changesIn} from '../src/payloads/tool-input.js'
import type {WriteHooks} from '../src/write-hook.js'

const writers = /^(?:create_file|(?:multi_)?replace_string_in_file|insert_edit_into_file|apply_patch|editFiles)$/

/** The Local harness of VS Code. It ignores matchers, so its other tools arrive too, and no adapter finds a write in them. */
export const adapter: Adapter = {
  name: 'VS Code',
  knownBy: 'tool',
  recognises: ({tool_name}) => writers.test(String(tool_name)),
  changes: ({hookEventName = 'PostToolUse', hook_event_name = hookEventName, tool_input}) =>
    hook_event_name === 'PostToolUse' ? changesIn(tool_input) : [],
  reply: nestedReply('PostToolUse')
}

export const writeHooks: WriteHooks = {vscode: copilotHook}
