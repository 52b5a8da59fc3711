name: stip-ci
description: Find the Solidity vulnerabilities that a pull request brings in, with no compiler, build or configuration.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: Folders or files to scan, one a line. By default, the project's own contracts.
    default: ""
  working-directory:
    description: The folder that the paths start from, relative to the workspace.
    default: "."
  fail-on:
    description: The least level of a new finding that fails the job (note, warning, error or never).
    default: warning
  level:
    description: The least level that is reported (note, warning or error).
    default: warning
  baseline:
    description: A file of accepted findings, from `stip-ci baseline`.
    default: ""
  weights:
    description: A retrained student, from `stip-ci trainer finetune`.
    default: ""
  comment:
    description: Whether to comment on pull requests.
    default: "true"
  upload:
    description: Whether to upload to code scanning.
    default: "true"
  changes-only:
    description: Whether a pull request or a merge queue scans only what its change can reach. It then has no SARIF and uploads nothing.
    default: "false"
  category:
    description: Keeps the alerts and comments of several scans apart. By default it follows working-directory and paths.
    default: ""
  token:
    description: The token for comments, the upload and fetching the base commit.
    default: ${{ github.token }}

outputs:
  sarif-file:
    description: The path of the SARIF file, which holds old findings as well as new ones. Empty where changes-only applies.
    value: ${{ steps.scan.outputs.sarif-file }}
  complete:
    description: Whether every file was scanned. Upload the SARIF file yourself only if this is true.
    value: ${{ steps.scan.outputs.complete }}
  findings:
    description: The number of new findings.
    value: ${{ steps.scan.outputs.findings }}
  errors:
    description: The number of new findings at level error.
    value: ${{ steps.scan.outputs.errors }}
  warnings:
    description: The number of new findings at level warning.
    value: ${{ steps.scan.outputs.warnings }}
  notes:
    description: The number of new notes, if level is note.
    value: ${{ steps.scan.outputs.notes }}

runs:
  using: composite
  steps:
    - id: plan
      shell: bash
      env:
        STIP_CI_REF: ${{ github.action_ref }}
        STIP_CI_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" plan >>"$GITHUB_OUTPUT"

    - id: restore
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.folder }}
        key: ${{ steps.plan.outputs.key }}

    - shell: bash
      env:
        STIP_CI_PROGRAM: ${{ steps.plan.outputs.program }}
        STIP_CI_RELEASE: ${{ steps.plan.outputs.release }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" install

    # Before the scan, whose findings may fail the job.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.folder }}
        key: ${{ steps.plan.outputs.key }}

    - id: scan
      shell: bash
      env:
        STIP_CI_PROGRAM: ${{ steps.plan.outputs.program }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_LEVEL: ${{ inputs.level }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_WEIGHTS: ${{ inputs.weights }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_UPLOAD: ${{ inputs.upload }}
        INPUT_CHANGES_ONLY: ${{ inputs.changes-only }}
        INPUT_CATEGORY: ${{ inputs.category }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: '"$STIP_CI_PROGRAM" action'
