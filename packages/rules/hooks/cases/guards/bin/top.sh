echo '{"permissionDecision": "deny"}'
