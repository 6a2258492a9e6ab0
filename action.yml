name: Skillfence
description: Checks the files that steer coding agents, and shows what each host's model will see.
branding:
  icon: shield
  color: green

inputs:
  working-directory:
    description: The project's folder.
    default: .
  since:
    description: Report only what is new since this ref. It is the base of a pull request. With none, all is reported.
    default: ${{ github.event.pull_request.base.sha }}
  strict:
    description: With `true`, also fail on errors that the change hid by config or comment.
    default: "false"

runs:
  using: composite
  steps:
    - name: Find Skillfence
      id: find
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # The project's own install comes first, so that CI gives the verdicts that its authors see.
      run: |
        if ! package=$(node -p "path.dirname(require.resolve('skillfence/package.json'))" 2>/dev/null); then
          package=$GITHUB_ACTION_PATH
          [ -f "$package/dist/skillfence.cjs" ] || (cd "$package" && npm ci --no-audit --no-fund)
        fi
        echo "command=$package/dist/skillfence.cjs" >> "$GITHUB_OUTPUT"

    - name: Fetch the history
      if: ${{ inputs.since != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # A checkout is shallow by default, and then has no merge base.
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" '+refs/heads/*:refs/remotes/origin/*'
        fi

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ steps.find.outputs.command }}
        SINCE: ${{ inputs.since }}
      run: node "$COMMAND" --format github ${SINCE:+"--since=$SINCE"}

    - name: Check that the baseline has not grown
      if: ${{ !cancelled() && inputs.since != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ steps.find.outputs.command }}
        SINCE: ${{ inputs.since }}
        STRICT: ${{ inputs.strict }}
      run: |
        flags=(--format github "--against=$SINCE")
        if [ "$STRICT" = true ]; then flags+=(--strict); fi
        node "$COMMAND" baseline check "${flags[@]}"

    - name: Summarise the context
      if: ${{ !cancelled() }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ steps.find.outputs.command }}
        SINCE: ${{ inputs.since }}
      run: node "$COMMAND" context --format markdown ${SINCE:+"--since=$SINCE"} >> "$GITHUB_STEP_SUMMARY"
