# Every later release must read this file as it is.
format: 1
waivers:
  - id: OBJ-0a1b2c3d
    path: null
    reason: "The fixture holds no real data."
    by: "test"
    at: "2026-12-25T10:00:00+00:00"
    claim: "No WHERE clause."
  # Agreed for the migration only.
  - id: OBJ-12345678
    path: "docs/runbook.md"
    reason: "The table is a copy: see the café's ticket."
    by: "Test <test@example.com>"
    at: "2026-12-25T10:00:00+00:00"
    until: 2027-01-31
    passage: true
    quote: "Drop the old table."
    claim: "This step cannot be undone."
