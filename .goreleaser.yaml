version: 2
project_name: stip-ci

builds:
  - &build
    id: stip-ci
    binary: stip-ci
    main: ./cmd/stip-ci
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: stip-ci-trainer
    binary: stip-ci-trainer
    main: ./cmd/stip-ci-trainer

# The Action downloads an archive and the checksums by these names.
archives:
  - name_template: "stip-ci_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md]

checksum:
  name_template: checksums.txt

release:
  github:
    owner: stip-ci
    name: stip-ci
