import {type Adapter, nestedReply, text} from '../src/payloads/event.js'
import {changesIn} from '../src/payloads/tool-input.js'
import {groupFor, type WriteHooks} from '../src/write-hook.js'

const failure = /^(?:apply_patch verification failed|patch rejected|error\b|Exit code: [1-9])/i

export const adapter: Adapter = {
  name: 'Codex',
  knownBy: 'key',
  recognises: (payload) => 'turn_id' in payload,
  changes({hook_event_name = 'PostToolUse', tool_name, tool_input, tool_response}) {
    const succeeded = hook_event_name === 'PostToolUse' && !failure.test(text(tool_response) ?? '')
    return succeeded && tool_name === 'apply_patch' ? changesIn(tool_input) : []
  },
  reply: nestedReply('PostToolUse')
}

export const writeHooks: WriteHooks = {
  codex: {
    path: '.codex/hooks.json',
    event: 'PostToolUse',
    entry: groupFor('apply_patch'),
    reminder: 'Codex runs it once the project is trusted and the hook is approved in /hooks.'
  }
}
