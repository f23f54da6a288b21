- id: skills-validate
  name: validate skills and commands
  entry: skills validate --quiet
  language: rust
  files: (?i)\.md$
  # One process sees all the files, so that it can find names that clash.
  require_serial: true
