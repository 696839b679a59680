# Save as .github/workflows/consensus.yml. Replace OWNER/consensus and COMMIT with where you keep consensus.
name: consensus

# No `paths` filter: a required check that never starts blocks the merge.
on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

# Two runs at once could both post the same comment.
concurrency:
  group: consensus-${{ github.ref }}
  cancel-in-progress: true

jobs:
  documents:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The Action reads the base commit.
          persist-credentials: false
      - uses: OWNER/consensus@COMMIT
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
        with:
          command: pull-request
          files: |
            docs/runbooks/
            specs/**/*.md
            !specs/drafts/
          budget: "5.00"
