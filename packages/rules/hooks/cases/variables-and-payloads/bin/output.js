const call = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const name = call.tool_name
const input = call.toolArgs
