import {type Adapter, nestedReply, record, text} from '../src/payloads/event.js'
import {changesIn} from '../src/payloads/tool-input.js'
import {groupFor, type WriteHooks} from '../src/write-hook.js'

export const adapter: Adapter = {
  name: 'Claude Code',
  knownBy: 'default',
  recognises: ({tool_name}) => typeof tool_name === 'string',
  changes({hook_event_name = 'PostToolUse', tool_name, tool_input, tool_response}) {
    const {success, error, is_error, type, originalFile, bashEditDiff} = record(tool_response)
    if (hook_event_name !== 'PostToolUse' || success === false || error || is_error) return []
    if (tool_name === 'Bash') return changesIn({files: record(bashEditDiff).changedFiles})
    if (!['Write', 'Edit', 'MultiEdit'].includes(String(tool_name))) return []
    return changesIn(tool_input).map((change) => ({...change, before: type === 'create' ? null : text(originalFile)}))
  },
  reply: nestedReply('PostToolUse')
}

export const writeHooks: WriteHooks = {
  claude: {path: '.claude/settings.json', event: 'PostToolUse', entry: groupFor('Write|Edit|MultiEdit')}
}
