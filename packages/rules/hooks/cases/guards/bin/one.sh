# A comment that says exit 2 counts for nothing.
if grep -q 'rm -rf'; then
  echo "Blocked: too wide" >&2
  exit 1
fi
