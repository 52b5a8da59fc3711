- id: stip-ci
  name: stip-ci
  description: Find vulnerabilities in the Solidity files of a commit.
  entry: stip-ci scan --pre-commit
  language: golang
  types: [solidity]
  # One process reads each imported file once, and uses every core itself.
  require_serial: true
