# What a small local model is asked, in place of a role's prompt. consensus/core/checklist.py explains the keys.
# Such a model picks a sentence well, and answers "yes" to almost anything. So it only picks and sorts,
# and code draws the conclusion.
# The checklist is used only if a required seat has an item with one pick, a test, and no `words`.

- role: security
  picks:
    - find: Which sentence opens a port, shares data or grants a permission?
      # Offered any sentence about access, the model takes it for a hole.
      words: [anyone, everyone, anonymous, unauthenticated, no auth, no password, without auth, without a password,
              publicly, public access, public-read, the internet, world-, 0.0.0.0]
      test: Who gets access?
      wanted: [anyone on the internet, anyone without a password]
      others: [only chosen people or systems, the text does not say]
  severity: critical
  claim: This opens access to anyone, or asks for no password.
  consequence: A stranger can read or change the data.
  question: Who needs this access, and how are they to sign in?

- role: security
  picks:
    - find: Which sentence says where a password, key or token is kept or sent?
      prefer: [password, secret, token, credential, private key, api key]
      test: How is the secret handled?
      wanted: [in plain text where others can read it]
      others: ["encrypted, hashed or in a secret store", the text does not say, the text has no secret]
  severity: high
  claim: This leaves a secret where others can read it.
  consequence: Whoever reads it can use it.
  question: Where is this secret to be kept?

- role: architect
  picks:
    - find: Which step first copies data?
      words: [copy, copies, dump, export, snapshot, clone, transfer, back up, rsync]
      test: What does this step do?
      wanted: ["takes a dump, snapshot or one-time copy"]
      others: [starts continuous replication, something else]
    - find: Which step stops new writes to the data?
      words: [stop, pause, freeze, suspend, disable, shut, read-only, maintenance mode]
  unless_later: [copy, copies, sync, rsync, resync, replay, replicat, catch up, caught up, lag, delta, incremental]
  severity: critical
  claim: The data is copied before writes to it stop, and no later step copies the rest.
  consequence: What is written between the two steps is lost.
  question: Are writes to stop before the copy, or is a later step to copy the changes?

- role: architect
  picks:
    - find: Which sentence says what happens when a request, message or job fails?
      prefer: [fail, error, timeout, times out, reject]
      test: What is this text about?
      wanted: [discarding or skipping failed work]
      others: [a rollback, a retry or an alert, another subject]
  severity: high
  claim: Work that fails here is dropped, and nobody is told.
  consequence: It is lost without a trace.
  question: Is failed work to be retried, kept or reported?

- role: plan
  picks:
    - find: Which step permanently deletes data?
      prefer: [delet, drop, destroy, remov, terminat, truncat, wipe, purge, erase, decommission, rm -]
      test: What does this step do?
      wanted: ["deletes a database, a table or files"]
      others: [removes something temporary, something else]
    - find: Which step tests that the result works?
      words: [test, verif, confirm, validat, compare, check that]
  severity: critical
  claim: Data is deleted for good before the result has been tested.
  consequence: If the test fails, there is nothing to go back to.
  question: When may this be deleted, and what must have passed by then?

- role: plan
  rule: overrun
  picks:
    - find: Which sentence says how much data must be moved or processed?
      figure: amount
    - find: Which sentence says how fast that work goes?
      figure: rate
      test: What is this the speed of?
      wanted: ["a copy, transfer or batch job"]
      others: [ordinary traffic, a limit on users]
    - find: Which sentence says how much time is allowed for the work?
      figure: duration
      words: [window, deadline, within, downtime, outage]
      test: What does this text give?
      wanted: [a time window or deadline for work]
      others: [a timeout, how long something is kept or watched]
  severity: high
  claim: The work takes longer than the time allowed.
  consequence: It is still running when the time is up.
  question: Is the time to be longer, or the work to be done another way?
