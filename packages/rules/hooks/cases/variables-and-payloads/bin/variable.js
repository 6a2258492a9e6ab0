console.log(process.env.CLAUDE_TOOL_INPUT)
