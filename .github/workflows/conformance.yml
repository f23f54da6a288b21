name: Conformance
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  latest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable
      - run: cargo build --locked
      # The agents are run with no network, and Ubuntu lets only root take that away.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: tests/conformance/run.py target/debug/skills --latest | tee -a "$GITHUB_STEP_SUMMARY"
