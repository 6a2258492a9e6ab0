echo '{"decision": "deny", "reason": "No."}'
