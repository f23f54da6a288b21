name: Validate skills
description: Lint Agent Skills and slash commands, and annotate the findings
inputs:
  paths:
    description: What to check, one path a line. By default, the whole repository
    default: ""
  targets:
    description: Harnesses, `spec` or `upload`, to check against too, one a line
    default: ""
  strict:
    description: Whether warnings fail the step
    default: "false"
  baseline:
    description: A file of known findings, from `skills validate --write-baseline`
    default: ""
  args:
    description: More options for `skills validate`, separated by spaces, such as `--select secret`
    default: ""
runs:
  using: composite
  steps:
    - name: Install skills
      shell: bash
      env:
        SKILLS_HOME: ${{ runner.temp }}/skills-kit
        SKILLS_RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
      run: bash "$GITHUB_ACTION_PATH/scripts/install.sh"
    - name: Validate
      shell: bash
      # Inputs go through the environment; spliced into the script, they could run as code.
      env:
        SKILLS_PATHS: ${{ inputs.paths }}
        SKILLS_TARGETS: ${{ inputs.targets }}
        SKILLS_STRICT: ${{ inputs.strict }}
        SKILLS_BASELINE: ${{ inputs.baseline }}
        SKILLS_ARGS: ${{ inputs.args }}
      run: PATH="$(cd "$RUNNER_TEMP/skills-kit/bin" && pwd):$PATH" bash "$GITHUB_ACTION_PATH/scripts/action.sh"
