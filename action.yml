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
runs:
  using: composite
  steps:
    - name: Build skills
      shell: bash
      # With a toolchain of its own, and away from the caller's cargo settings.
      working-directory: ${{ github.action_path }}
      env:
        RUSTFLAGS: ""
      run: |
        toolchain=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
        rustup toolchain install "$toolchain" --profile minimal --no-self-update
        rustup run "$toolchain" cargo install --locked --path . --root "$RUNNER_TEMP/skills-kit"
    - name: Validate
      shell: bash
      # Inputs go through the environment; spliced into the script, they could run as code.
      env:
        SKILLS_PATHS: ${{ inputs.paths }}
        SKILLS_TARGETS: ${{ inputs.targets }}
        SKILLS_STRICT: ${{ inputs.strict }}
        SKILLS_BASELINE: ${{ inputs.baseline }}
      run: PATH="$RUNNER_TEMP/skills-kit/bin:$PATH" bash "$GITHUB_ACTION_PATH/scripts/action.sh"
