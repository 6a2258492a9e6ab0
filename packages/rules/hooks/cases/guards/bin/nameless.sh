echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'
