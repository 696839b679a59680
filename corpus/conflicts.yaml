# Public manuals in which two pages contradict each other.
version: 1
credit: >-
  The documents are the work of the contributors to gh-ost and Patroni, and keep their own licences. The
  summaries are model-written, and the choice of cases is model-labelled.
cases:
  - id: ghost-trigger-support
    repo: github/gh-ost
    commit: 145799eeb80081c8b66fe5f56f1d94e3d8fb1b35
    licence: MIT
    folder: doc
    a: {path: doc/requirements-and-limitations.md, lines: [31, 31]}
    b: {path: doc/command-line-flags.md, lines: [279, 281]}
    problem: >-
      Triggers are listed among the things that gh-ost cannot handle, although it has a flag, include-triggers,
      whose purpose is to carry them over to the new table.
  - id: patroni-ttl-rule
    repo: zalando/patroni
    commit: a4a6dc02997db2ae5392261b697dd547c6258f41
    licence: MIT
    folder: docs
    a: {path: docs/dynamic_configuration.rst, lines: [15, 20]}
    b: {path: docs/rest_api.rst, lines: [462, 469]}
    problem: >-
      The example of PATCH /config ends with a ttl of 20, a loop_wait of 5 and a retry_timeout of 10. By the
      inequality that the settings page imposes, those last two call for a ttl of at least 25.
