- id: skills-validate
  name: validate skills and commands
  entry: skills validate --quiet
  language: rust
  files: (?i)\.md$
  # One process sees all the files, so that it can find names that clash.
  require_serial: true
- id: skills-sync
  name: check that skills and commands are synced
  entry: skills sync --check
  language: rust
  pass_filenames: false
  always_run: true
