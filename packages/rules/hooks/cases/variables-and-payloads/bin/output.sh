input=$(cat)
echo "$input" | jq -r '.tool_output | length'
jq -r .file_path <<< "$input"
