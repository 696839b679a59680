"""What a team commits about a verdict: receipts, revocations, approvals and waivers."""
