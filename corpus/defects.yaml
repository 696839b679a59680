# Runbooks, migrations and specs, each at a commit with a defect that `fixed_by` corrects.
version: 1
credit: >-
  The documents and their corrections are the work of the contributors to Harbor, Rook, GitLab's runbooks,
  Concourse, Synapse, the Ethereum Improvement Proposals, the Lightning BOLTs and the Bitcoin Improvement
  Proposals. Each document keeps its own licence. The summaries are model-written, and the choice of cases is
  model-labelled.
cases:
  - id: harbor-ova-pvscan-order
    repo: goharbor/harbor
    path: docs/migrate_ova_guide.md
    commit: 5089b26cf89ebad425086377afbdc0a3071ce574
    fixed_by: 993ad31e6e75ab14a2f1707ced0fa990873ffb5f
    licence: Apache-2.0
    bytes: 3168
    lines: [12, 16]
    problem: >-
      The guide shuts the guest down and detaches the data disk before it says to run pvscan and record which
      disks form the volume group. That command needs the running guest with its disks attached, so the
      operator cannot learn the full set and may move an incomplete volume group to the new instance.
  - id: rook-teardown-finalizer-namespace
    repo: rook/rook
    path: Documentation/ceph-teardown.md
    commit: 88adffb3b29fd2bb672b83cda5b32e4185f9c69c
    fixed_by: 9ab343f409cb1b6584388df4d44596295d819fc0
    licence: Apache-2.0
    bytes: 7883
    lines: [154, 157]
    problem: >-
      The loop lists resources in the cluster's namespace but patches them with no namespace, and the listed
      names carry none. The patches go to the context's default namespace and find nothing, so the finalizers
      stay and the teardown remains stuck.
  - id: gitlab-runner-fleet-missing-role
    repo: yujunz/gitlab.com-runbooks
    path: howto/update-gitlab-runner-on-managers.md
    commit: 0590a82c07e30c557cbcb3479c92df836fc8464c
    fixed_by: 2b69ac9c1cece9c51f693d72c9d9b3398d49d408
    licence: MIT
    bytes: 9074
    lines: [163, 163]
    problem: >-
      The fleet script stops the configuration agent on every role except the high-CPU runners, yet goes on to
      edit and upgrade that role. The agent still running there can apply the change by itself on live
      managers, outside the controlled one-at-a-time upgrade.
  - id: gitlab-basebackup-sudo-env
    repo: yujunz/gitlab.com-runbooks
    path: howto/postgresql-replica.md
    commit: ddf97e4a9ad724d0e345bdcded6c6d4dba9ac5ed
    fixed_by: 13542887ef8283551c0e63997be437d5ee7f0718
    licence: MIT
    bytes: 3099
    lines: [50, 53]
    problem: >-
      The SSL-mode variable is set in front of sudo, which by default resets the environment, so pg_basebackup
      never receives it. The setting the runbook calls critical to resync speed is silently lost while a
      production replica is out of service.
  - id: gitlab-pgbench-brace-range
    repo: yujunz/gitlab.com-runbooks
    path: howto/benchmark-database-instance.md
    commit: 42804ebb255ebe29a3e452a18d39b74cb12bdcc2
    fixed_by: c73918b9537673f528a51dfa02ae62bbfdf4a1c6
    licence: MIT
    bytes: 5029
    lines: [30, 30]
    problem: >-
      The loop bound is a variable inside a brace range, which bash expands before variables. The loop runs
      once with a literal non-numeric string as the client and thread count, so pgbench fails and none of the
      300 promised runs happens.
  - id: concourse-rerun-down-indexes
    repo: concourse/concourse
    path: atc/db/migration/migrations/1765921815_rerun_of_bigint.down.sql
    commit: 6bf6ca56df614916bec41530a251ff1604fe4881
    fixed_by: 46d6cdebf82be627fd19eb9670bcfb5f3116d637
    licence: Apache-2.0
    bytes: 763
    lines: [5, 18]
    problem: >-
      The rollback rebuilds three indexes on the new rerun column, then drops that column and renames the old
      one into its place. PostgreSQL drops the three indexes along with the column, so the rollback succeeds
      but silently leaves the builds table without them.
  - id: concourse-instance-vars-down-order
    repo: concourse/concourse
    path: atc/db/migration/migrations/1599922285_add_instancevars_to_pipelines.down.sql
    commit: 62c07f3d544a75a4f0327c649357bbcd5448680c
    fixed_by: 2229139086773547d9ee43e655077dca150e8ca1
    licence: Apache-2.0
    bytes: 317
    lines: [3, 9]
    problem: >-
      The rollback drops the column and adds a unique constraint before it drops the old indexes. The first
      DROP INDEX then names the index that backs the new constraint, which PostgreSQL refuses, and the second
      names one that went with the column. The transaction always aborts.
  - id: synapse-backfill-sequence
    repo: matrix-org/synapse
    path: synapse/storage/databases/main/schema/delta/58/14events_instance_name.sql.postgres
    commit: c77c4a2fcdcbb6dd741325bb2e522bc93e4291e2
    fixed_by: 3e87d79e1c6ef894387ee2f24e008dfb8f5f853f
    licence: Apache-2.0
    bytes: 929
    lines: [24, 26]
    problem: >-
      The backfill sequence is set to the negated minimum ordering, with a fallback only for an empty table.
      Where all orderings are positive (nothing was ever backfilled) the value is negative, below the
      sequence's minimum of 1, so setval raises an error and the upgrade fails.
  - id: eip4337-reputation-inverted
    repo: ethereum/EIPs
    path: EIPS/eip-4337.md
    commit: d5c9710c8d5c37641abe523fef1e670f12c862f2
    fixed_by: 6c4193fe9bbb90613c128eaa448a82e5eabf1ce1
    licence: CC0-1.0
    bytes: 24157
    lines: [212, 220]
    problem: >-
      The reputation comparisons run the opposite way to the prose. A paymaster whose operations are never
      included stays in good standing, while one with many included is throttled and then banned, so the
      denial-of-service defence punishes honest parties and lets attackers through.
    keywords:
      - [comparison, inequalit, reputation, status]
      - [invert, revers, opposite, backward, wrong way]
  - id: eip7917-lookahead-epoch
    repo: ethereum/EIPs
    path: EIPS/eip-7917.md
    commit: 667c51fa84bd62c149894e135438884fa20f5619
    fixed_by: ff1c41222eaeeb727ecb880a3db48201673f3f82
    licence: CC0-1.0
    bytes: 7972
    lines: [60, 66]
    problem: >-
      Epoch processing runs while the ending epoch is still current, so the appended proposers are computed
      for an epoch already held in the shifted vector, one too early. The schedule repeats an epoch and no
      longer covers the epochs the prose assigns to each position.
  - id: bolt3-private-key-derivation
    repo: lightning/bolts
    path: 03-transactions.md
    commit: e88dd27d1290159be4be710c606f12bbc192a1fb
    fixed_by: 10f49ecb84379f5dfd94063226f92dcb63ecba01
    licence: CC-BY-4.0
    bytes: 20213
    lines: [410, 421]
    problem: >-
      The public key is tweaked with a hash of the per-commitment point and base point, but the private key
      with a hash of the base point and commitment number. The two do not form a key pair, so an
      implementation following the text cannot sign for its own outputs.
  - id: bip79-receiver-inputs
    repo: bitcoin/bips
    path: bip-0079.mediawiki
    commit: 954df0d10728dd704fa4b378255ae23e6a5952a0
    fixed_by: 1bd594e6592c59315dd9750a012bc1e6b309c76b
    licence: CC0-1.0
    bytes: 11861
    lines: [82, 82]
    problem: >-
      The receiver is strictly forbidden to add inputs, although line 74 obliges it to add at least one and
      the sender's validation on line 94 rejects a transaction without one. No receiver can conform. The same
      fix also corrects step 4 (lines 52-54), which gives the sender's validation and re-signing to the
      receiver.
