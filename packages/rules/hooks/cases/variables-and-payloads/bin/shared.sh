input=$(cat)
echo "$input" | jq -r .hook_event_name
echo "$input" | jq -r .prompt
