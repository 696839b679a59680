"""Ways in for other programs.

`mcp` runs every review through the public API, and shares the wording of `reports`.
`hooks` opens a `run.session.Session` itself: it must judge with the panel and waivers that it stored when
the agent's session began, and the public API always reads the current waivers.
`temporal` is an engine beneath the API: it runs the loop's model calls on a worker.

Contracts in pyproject.toml list the inner modules that `mcp` and `hooks` may import.
"""
