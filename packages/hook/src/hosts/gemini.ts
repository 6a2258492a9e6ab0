import {type Adapter, nestedReply, record} from '../event.js'
import {changesIn} from '../tool-input.js'

export const gemini: Adapter = {
  name: 'Gemini CLI',
  recognises: ({hook_event_name}) => hook_event_name === 'AfterTool',
  changes({tool_name, tool_input, tool_response}) {
    const wrote = (tool_name === 'write_file' || tool_name === 'replace') && !record(tool_response).error
    return wrote ? changesIn(tool_input) : []
  },
  reply: nestedReply('AfterTool')
}
