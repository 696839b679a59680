version: 1
description: Every seat traces the commands and the rollback, and the security seat is required
require: [security]
emphasis: >-
  This is a runbook: an operator will paste its commands into a live system. For each command, work out
  where and as whom it runs, what it selects, and what happens if it fails or is run twice. Then stop after
  each step that changes something, and walk the rollback from there: does what it needs still exist, and
  does it restore everything that was changed?
