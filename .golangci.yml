version: "2"
run:
  build-tags: [bench]
linters:
  default: standard
  enable: [forbidigo]
  settings:
    forbidigo:
      forbid:
        - pattern: ^os\.(WriteFile|Create)$
          msg: write with atomicfile.Write, which guards the run's inputs
  exclusions:
    rules:
      - linters: [forbidigo]
        path: _test\.go$|test/|(^|/)bench/|internal/fixture/|solparser/
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
