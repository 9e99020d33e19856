name: verify-rule
description: Prove LLVM peephole rules and the folds in .ll tests
inputs:
  paths:
    description: Files and folders to check, one a line
    default: ""
  changed-since:
    description: A commit. The generated .ll tests that were added or changed since then are checked too
    default: ""
  args:
    description: Further options, separated by spaces, such as --timeout 30
    default: ""
runs:
  using: composite
  steps:
    - name: Build verify-rule
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund
    - name: Check
      shell: bash
      env:
        VERIFY_PATHS: ${{ inputs.paths }}
        VERIFY_CHANGED_SINCE: ${{ inputs.changed-since }}
        VERIFY_ARGS: ${{ inputs.args }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
