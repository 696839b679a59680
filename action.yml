name: consensus
description: Verify or review documents, under the configuration and waivers of the base branch.

inputs:
  files:
    description: The documents, one path a line, from the repository's root. With pull-request, also folders and globs.
    required: true
  command:
    description: verify checks receipts and needs no key. review calls the models. pull-request reviews what changed, and comments.
    default: verify
  base:
    description: The commit whose configuration, role files and waivers count. It must have been fetched.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.sha }}
  config:
    description: The configuration's path in the base commit. By default consensus.yaml or consensus.yml.
    default: ""
  trust-config:
    description: true lets that configuration set keys such as api_base and headers, as --config does.
    default: "false"
  profile:
    description: A profile, such as runbook.
    default: ""
  require-approval:
    description: true makes verify demand a person's approval.
    default: "false"
  require-current:
    description: true makes verify fail if code that the reviewers read has changed.
    default: "false"
  allow-inherited:
    description: true makes verify accept a pass of review --since that left older defects.
    default: "false"
  budget:
    description: The most that review may spend on each document, or pull-request on all of them, in USD.
    default: ""
  repo:
    description: true lets review look things up in the tracked files, which sends code to the providers. By default as configured.
    default: ""
  suggestions:
    description: false stops pull-request from revising, which costs less and suggests no fix.
    default: "true"
  github-token:
    description: The token with which pull-request comments. Empty for annotations only.
    default: ${{ github.token }}
  bot:
    description: The login that comments, if github-token is that of your own GitHub App.
    default: github-actions[bot]

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false
    # The job's environment is left alone, so each step says where libpython is: self-hosted runners need that.
    # -I keeps the working folder, which holds the pull request's files, off Python's path.
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        cd "$RUNNER_TEMP"
        "$PYTHON" -I -m venv consensus-venv
        consensus-venv/bin/python -I -m pip install --quiet "$GITHUB_ACTION_PATH"
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_FILES: ${{ inputs.files }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_TRUST_CONFIG: ${{ inputs.trust-config }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_REQUIRE_APPROVAL: ${{ inputs.require-approval }}
        INPUT_REQUIRE_CURRENT: ${{ inputs.require-current }}
        INPUT_ALLOW_INHERITED: ${{ inputs.allow-inherited }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_REPO: ${{ inputs.repo }}
        INPUT_SUGGESTIONS: ${{ inputs.suggestions }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_BOT: ${{ inputs.bot }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$RUNNER_TEMP/consensus-venv/bin/python" -I -m consensus.cli.action
