import {adapter as gemini} from '../gemini/write-hook.js'
import {type Adapter, nestedReply} from '../src/payloads/event.js'
import {groupFor, type WriteHooks} from '../src/write-hook.js'

/** Its events are Claude Code's, and its tools are Gemini CLI's, but that `replace` is `edit`. */
export const adapter: Adapter = {
  name: 'Qwen Code',
  knownBy: 'tool',
  recognises: ({tool_name}) => tool_name === 'write_file' || tool_name === 'edit',
  changes: (payload) =>
    payload.hook_event_name === 'PostToolUse' ? gemini.changes({...payload, tool_name: 'write_file'}) : [],
  reply: nestedReply('PostToolUse')
}

export const writeHooks: WriteHooks = {
  qwen: {path: '.qwen/settings.json', event: 'PostToolUse', entry: groupFor('^(write_file|edit)$')}
}
