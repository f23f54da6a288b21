name: Validate skills
description: Lint Agent Skills and slash commands, and annotate the findings
inputs:
  paths:
    description: What to check, one path a line. By default, the whole repository
    default: ""
  targets:
    description: Harnesses, or `spec`, to check against too, one a line
    default: ""
  strict:
    description: Whether warnings fail the step
    default: "false"
runs:
  using: composite
  steps:
    - name: Build skills
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/skills-kit"
    - name: Validate
      shell: bash
      # Inputs go through the environment; spliced into the script, they could run as code.
      env:
        SKILLS_PATHS: ${{ inputs.paths }}
        SKILLS_TARGETS: ${{ inputs.targets }}
        SKILLS_STRICT: ${{ inputs.strict }}
      run: PATH="$RUNNER_TEMP/skills-kit/bin:$PATH" bash "$GITHUB_ACTION_PATH/scripts/action.sh"
