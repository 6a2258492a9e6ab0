import json, sys
call = json.load(sys.stdin)
name = call["tool_name"]
result = call.get("tool_result")
either = call.get("tool_output") or call.get("tool_input")
