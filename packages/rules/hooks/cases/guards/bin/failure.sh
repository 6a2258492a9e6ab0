command -v jq || exit 1
