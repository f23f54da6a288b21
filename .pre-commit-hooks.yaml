# `language: rust` would build without the lock file. As a Python package it is built with it.
- id: skills-validate
  name: validate skills and commands
  entry: skills validate
  language: python
  # A fault can lie between files: a deleted link target, or a clash with a file that has not changed.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  # Warnings do not fail the hook, and would otherwise be hidden.
  verbose: true
- id: skills-sync
  name: check that skills and commands are synced
  entry: skills sync --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
