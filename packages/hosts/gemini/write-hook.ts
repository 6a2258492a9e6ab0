import {type Adapter, nestedReply, record, text} from '../src/payloads/event.js'
import {changesIn} from '../src/payloads/tool-input.js'
import {groupFor, hookTimeout, type WriteHooks} from '../src/write-hook.js'

export const adapter: Adapter = {
  name: 'Gemini CLI',
  knownBy: 'key',
  recognises: ({hook_event_name}) => hook_event_name === 'AfterTool',
  changes({tool_name, tool_input, tool_response}) {
    const {error, returnDisplay} = record(tool_response)
    if (error || (tool_name !== 'write_file' && tool_name !== 'replace')) return []
    // It gives empty text for a file that is new.
    const earlier = text(record(returnDisplay).originalContent)
    return changesIn(tool_input).map((change) => ({...change, before: earlier === '' ? null : earlier}))
  },
  reply: nestedReply('AfterTool')
}

export const writeHooks: WriteHooks = {
  gemini: {
    path: '.gemini/settings.json',
    event: 'AfterTool',
    entry: groupFor('^(write_file|replace)$', hookTimeout * 1000),
    reminder: 'Gemini CLI runs it in a trusted folder.'
  }
}
