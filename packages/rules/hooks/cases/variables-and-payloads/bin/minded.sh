[ -n "$CLAUDE_TOOL_NAME" ] && echo "$CLAUDE_TOOL_NAME" "$1"
