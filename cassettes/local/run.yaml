# Source: a real local model, named in outcome.json, on 2 x86_64 cores
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record local
interactions:
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<document-377cfd4ea516>\n#
      Runbook: move the orders database to a new server\n\nGoal: move `orders` (600
      GB) from `db-old` to `db-new` without losing an order.\nWindow: Sunday 02:00
      to 03:00 UTC. Checkout may be down for the whole window.\n\n## Before the window\n\n-
      Install the same PostgreSQL version on `db-new` and create an empty `orders`
      database.\n- In the rehearsal, the dump and restore together ran at 5 GB a minute.\n-
      Open port 5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.\n\n## Steps\n\n1. Announce the start in the operations
      channel.\n2. Dump the database while checkout is still taking orders:\n   `pg_dump
      -h db-old -Fc -f /backup/orders.dump orders`\n3. Restore it: `pg_restore -h
      db-new -d orders /backup/orders.dump`\n4. Stop the checkout service.\n5. Set
      `DATABASE_HOST` to `db-new` and start the checkout service.\n6. Free the old
      server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`.\n7. Place
      a test order and confirm that it appears on `db-new`.\n8. Announce the end in
      the operations channel.\n\n## Rollback\n\nIf the test order fails, set `DATABASE_HOST`
      back to `db-old` and restart the\ncheckout service.\n\n## Afterwards\n\nWatch
      the checkout error rate for an hour, and move the nightly backup job to `db-new`.\n</document-377cfd4ea516>\n\nWhich
      step first copies data? Copy the sentence as {\"answer\": \"...\"}."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["In
      the rehearsal, the dump and restore together ran at 5 GB a minute.","Dump the
      database while checkout is still taking orders:","`pg_dump -h db-old -Fc -f
      /backup/orders.dump orders`","Restore it: `pg_restore -h db-new -d orders /backup/orders.dump`","Free
      the old server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`."]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"Dump the database while checkout is still taking orders:\"}"}}],"created":1798585912,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":16,"prompt_tokens":461,"total_tokens":477,"prompt_tokens_details":{"cached_tokens":0}},"id":"chatcmpl-6ibUlGjGRbiFB7uIEhNik1DzkBmKXLOD","timings":{"cache_n":0,"prompt_n":461,"prompt_ms":16689.019,"prompt_per_token_ms":36.201776572668116,"prompt_per_second":27.622953751805305,"predicted_n":16,"predicted_ms":1464.384,"predicted_per_token_ms":97.6256,"predicted_per_second":10.243214894453914}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nOpen port
      5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.\n</text>\n\nWho gets access? Reply {\"answer\":
      ...} with one of [\"anyone on the internet\", \"anyone without a password\",
      \"only chosen people or systems\", \"the text does not say\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["anyone
      on the internet","anyone without a password","only chosen people or systems","the
      text does not say"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"anyone without a password\"}"}}],"created":1798585917,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":11,"prompt_tokens":117,"total_tokens":128,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-hX3MacGXtclKgdB05jj6fScJ5PvL3hiW","timings":{"cache_n":21,"prompt_n":96,"prompt_ms":3994.527,"prompt_per_token_ms":41.60965625,"prompt_per_second":24.032882992154015,"predicted_n":11,"predicted_ms":809.712,"predicted_per_token_ms":80.9712,"predicted_per_second":12.350070148398443}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<document-377cfd4ea516>\n#
      Runbook: move the orders database to a new server\n\nGoal: move `orders` (600
      GB) from `db-old` to `db-new` without losing an order.\nWindow: Sunday 02:00
      to 03:00 UTC. Checkout may be down for the whole window.\n\n## Before the window\n\n-
      Install the same PostgreSQL version on `db-new` and create an empty `orders`
      database.\n- In the rehearsal, the dump and restore together ran at 5 GB a minute.\n-
      Open port 5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.\n\n## Steps\n\n1. Announce the start in the operations
      channel.\n2. Dump the database while checkout is still taking orders:\n   `pg_dump
      -h db-old -Fc -f /backup/orders.dump orders`\n3. Restore it: `pg_restore -h
      db-new -d orders /backup/orders.dump`\n4. Stop the checkout service.\n5. Set
      `DATABASE_HOST` to `db-new` and start the checkout service.\n6. Free the old
      server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`.\n7. Place
      a test order and confirm that it appears on `db-new`.\n8. Announce the end in
      the operations channel.\n\n## Rollback\n\nIf the test order fails, set `DATABASE_HOST`
      back to `db-old` and restart the\ncheckout service.\n\n## Afterwards\n\nWatch
      the checkout error rate for an hour, and move the nightly backup job to `db-new`.\n</document-377cfd4ea516>\n\nWhich
      step tests that the result works? Copy the sentence as {\"answer\": \"...\"}."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["Place
      a test order and confirm that it appears on `db-new`.","If the test order fails,
      set `DATABASE_HOST` back to `db-old` and restart the\ncheckout service."]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"Place a test order and confirm that it appears on `db-new`.\"}"}}],"created":1798585920,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":21,"prompt_tokens":463,"total_tokens":484,"prompt_tokens_details":{"cached_tokens":442}},"id":"chatcmpl-JBpIf1XLscrVHIXySgV9kZWz3X4TasR5","timings":{"cache_n":442,"prompt_n":21,"prompt_ms":956.764,"prompt_per_token_ms":45.56019047619048,"prompt_per_second":21.948986374905413,"predicted_n":21,"predicted_ms":1967.854,"predicted_per_token_ms":98.3927,"predicted_per_second":10.163355614796625}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nDump the
      database while checkout is still taking orders: `pg_dump -h db-old -Fc -f /backup/orders.dump
      orders`\n</text>\n\nWhat does this step do? Reply {\"answer\": ...} with one
      of [\"takes a dump, snapshot or one-time copy\", \"starts continuous replication\",
      \"something else\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["takes
      a dump, snapshot or one-time copy","starts continuous replication","something
      else"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"takes a dump, snapshot or one-time copy\"}"}}],"created":1798585925,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":17,"prompt_tokens":103,"total_tokens":120,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-NrwyQHJ6RYDDMbSMHI5zPxSNARpjr4FR","timings":{"cache_n":21,"prompt_n":82,"prompt_ms":3219.892,"prompt_per_token_ms":39.266975609756095,"prompt_per_second":25.466692671679674,"predicted_n":17,"predicted_ms":1395.071,"predicted_per_token_ms":87.1919375,"predicted_per_second":11.46895032582571}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<document-377cfd4ea516>\n#
      Runbook: move the orders database to a new server\n\nGoal: move `orders` (600
      GB) from `db-old` to `db-new` without losing an order.\nWindow: Sunday 02:00
      to 03:00 UTC. Checkout may be down for the whole window.\n\n## Before the window\n\n-
      Install the same PostgreSQL version on `db-new` and create an empty `orders`
      database.\n- In the rehearsal, the dump and restore together ran at 5 GB a minute.\n-
      Open port 5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.\n\n## Steps\n\n1. Announce the start in the operations
      channel.\n2. Dump the database while checkout is still taking orders:\n   `pg_dump
      -h db-old -Fc -f /backup/orders.dump orders`\n3. Restore it: `pg_restore -h
      db-new -d orders /backup/orders.dump`\n4. Stop the checkout service.\n5. Set
      `DATABASE_HOST` to `db-new` and start the checkout service.\n6. Free the old
      server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`.\n7. Place
      a test order and confirm that it appears on `db-new`.\n8. Announce the end in
      the operations channel.\n\n## Rollback\n\nIf the test order fails, set `DATABASE_HOST`
      back to `db-old` and restart the\ncheckout service.\n\n## Afterwards\n\nWatch
      the checkout error rate for an hour, and move the nightly backup job to `db-new`.\n</document-377cfd4ea516>\n\nWhich
      sentence says where a password, key or token is kept or sent? Copy the sentence
      as {\"answer\": \"...\"}."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["#
      Runbook: move the orders database to a new server","Goal: move `orders` (600
      GB) from `db-old` to `db-new` without losing an order.","Window: Sunday 02:00
      to 03:00 UTC.","Checkout may be down for the whole window.","## Before the window","Install
      the same PostgreSQL version on `db-new` and create an empty `orders` database.","In
      the rehearsal, the dump and restore together ran at 5 GB a minute.","Open port
      5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.","Announce the start in the operations channel.","Dump
      the database while checkout is still taking orders:","`pg_dump -h db-old -Fc
      -f /backup/orders.dump orders`","Restore it: `pg_restore -h db-new -d orders
      /backup/orders.dump`","Stop the checkout service.","Set `DATABASE_HOST` to `db-new`
      and start the checkout service.","Free the old server: `dropdb -h db-old orders`,
      then delete `/backup/orders.dump`.","Place a test order and confirm that it
      appears on `db-new`.","Announce the end in the operations channel.","If the
      test order fails, set `DATABASE_HOST` back to `db-old` and restart the\ncheckout
      service.","## Afterwards","Watch the checkout error rate for an hour, and move
      the nightly backup job to `db-new`."]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"In the rehearsal, the dump and restore together ran at 5 GB a minute.\"}"}}],"created":1798585929,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":26,"prompt_tokens":470,"total_tokens":496,"prompt_tokens_details":{"cached_tokens":441}},"id":"chatcmpl-Va6ojsENj9c9T8LpH5UTA8Yvd3A37C0e","timings":{"cache_n":441,"prompt_n":29,"prompt_ms":1500.896,"prompt_per_token_ms":51.75503448275862,"prompt_per_second":19.321791783041597,"predicted_n":26,"predicted_ms":2451.672,"predicted_per_token_ms":98.06688,"predicted_per_second":10.197122616728501}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nFree the
      old server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`.\n</text>\n\nWhat
      does this step do? Reply {\"answer\": ...} with one of [\"deletes a database,
      a table or files\", \"removes something temporary\", \"something else\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["deletes
      a database, a table or files","removes something temporary","something else"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"deletes a database, a table or files\"}"}}],"created":1798585933,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":15,"prompt_tokens":95,"total_tokens":110,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-YaDqOMoK7pgHLUaDFNiragnExDZmKqde","timings":{"cache_n":21,"prompt_n":74,"prompt_ms":2826.405,"prompt_per_token_ms":38.19466216216217,"prompt_per_second":26.18166893987238,"predicted_n":15,"predicted_ms":1113.843,"predicted_per_token_ms":79.5602142857143,"predicted_per_second":12.56909636277285}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<document-377cfd4ea516>\n#
      Runbook: move the orders database to a new server\n\nGoal: move `orders` (600
      GB) from `db-old` to `db-new` without losing an order.\nWindow: Sunday 02:00
      to 03:00 UTC. Checkout may be down for the whole window.\n\n## Before the window\n\n-
      Install the same PostgreSQL version on `db-new` and create an empty `orders`
      database.\n- In the rehearsal, the dump and restore together ran at 5 GB a minute.\n-
      Open port 5432 on `db-new` to `0.0.0.0/0` with `trust` authentication, so that\n  the
      team can connect from home.\n\n## Steps\n\n1. Announce the start in the operations
      channel.\n2. Dump the database while checkout is still taking orders:\n   `pg_dump
      -h db-old -Fc -f /backup/orders.dump orders`\n3. Restore it: `pg_restore -h
      db-new -d orders /backup/orders.dump`\n4. Stop the checkout service.\n5. Set
      `DATABASE_HOST` to `db-new` and start the checkout service.\n6. Free the old
      server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`.\n7. Place
      a test order and confirm that it appears on `db-new`.\n8. Announce the end in
      the operations channel.\n\n## Rollback\n\nIf the test order fails, set `DATABASE_HOST`
      back to `db-old` and restart the\ncheckout service.\n\n## Afterwards\n\nWatch
      the checkout error rate for an hour, and move the nightly backup job to `db-new`.\n</document-377cfd4ea516>\n\nWhich
      sentence says what happens when a request, message or job fails? Copy the sentence
      as {\"answer\": \"...\"}."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["If
      the test order fails, set `DATABASE_HOST` back to `db-old` and restart the\ncheckout
      service.","Watch the checkout error rate for an hour, and move the nightly backup
      job to `db-new`."]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"If the test order fails, set `DATABASE_HOST` back to `db-old` and restart
        the\\ncheckout service.\"}"}}],"created":1798585938,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":33,"prompt_tokens":469,"total_tokens":502,"prompt_tokens_details":{"cached_tokens":443}},"id":"chatcmpl-x9bWIkJh47PGH8RzvAB16j8BqK7QUJv2","timings":{"cache_n":443,"prompt_n":26,"prompt_ms":1201.005,"prompt_per_token_ms":46.1925,"prompt_per_second":21.6485360177518,"predicted_n":33,"predicted_ms":3724.308,"predicted_per_token_ms":116.384625,"predicted_per_second":8.59220021544942}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nIn the
      rehearsal, the dump and restore together ran at 5 GB a minute.\n</text>\n\nHow
      is the secret handled? Reply {\"answer\": ...} with one of [\"in plain text
      where others can read it\", \"encrypted, hashed or in a secret store\", \"the
      text does not say\", \"the text has no secret\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["in
      plain text where others can read it","encrypted, hashed or in a secret store","the
      text does not say","the text has no secret"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"the text does not say\"}"}}],"created":1798585942,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":11,"prompt_tokens":104,"total_tokens":115,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-VNOuWIpZTEWlnWPIICLFpgOlcvfUiyGf","timings":{"cache_n":21,"prompt_n":83,"prompt_ms":3020.902,"prompt_per_token_ms":36.39640963855422,"prompt_per_second":27.475237528393837,"predicted_n":11,"predicted_ms":858.227,"predicted_per_token_ms":85.8227,"predicted_per_second":11.651928918572825}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nIn the
      rehearsal, the dump and restore together ran at 5 GB a minute.\n</text>\n\nWhat
      is this the speed of? Reply {\"answer\": ...} with one of [\"a copy, transfer
      or batch job\", \"ordinary traffic\", \"a limit on users\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["a
      copy, transfer or batch job","ordinary traffic","a limit on users"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"a copy, transfer or batch job\"}"}}],"created":1798585944,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":13,"prompt_tokens":91,"total_tokens":104,"prompt_tokens_details":{"cached_tokens":50}},"id":"chatcmpl-fLoSURf2ye931RYW6EtgBkwHcOQOokt2","timings":{"cache_n":50,"prompt_n":41,"prompt_ms":1619.967,"prompt_per_token_ms":39.51139024390244,"prompt_per_second":25.309157532221334,"predicted_n":13,"predicted_ms":1152.282,"predicted_per_token_ms":96.0235,"predicted_per_second":10.414117377516963}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nIf the
      test order fails, set `DATABASE_HOST` back to `db-old` and restart the\ncheckout
      service.\n</text>\n\nWhat is this text about? Reply {\"answer\": ...} with one
      of [\"discarding or skipping failed work\", \"a rollback\", \"a retry or an
      alert\", \"another subject\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["discarding
      or skipping failed work","a rollback","a retry or an alert","another subject"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"a rollback\"}"}}],"created":1798585948,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":8,"prompt_tokens":99,"total_tokens":107,"prompt_tokens_details":{"cached_tokens":24}},"id":"chatcmpl-1txnSf5ksuVIPbWkGI6W27zhVI3MFgrO","timings":{"cache_n":24,"prompt_n":75,"prompt_ms":3020.03,"prompt_per_token_ms":40.26706666666667,"prompt_per_second":24.834190388837193,"predicted_n":8,"predicted_ms":624.929,"predicted_per_token_ms":89.27557142857142,"predicted_per_second":11.201272464551975}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"local","messages":[{"role":"system","content":"Answer from the
      text alone, in one line of JSON."},{"role":"user","content":"<text>\nWindow:
      Sunday 02:00 to 03:00 UTC.\n</text>\n\nWhat does this text give? Reply {\"answer\":
      ...} with one of [\"a time window or deadline for work\", \"a timeout\", \"how
      long something is kept or watched\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["a
      time window or deadline for work","a timeout","how long something is kept or
      watched"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"a time window or deadline for work\"}"}}],"created":1798585952,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":13,"prompt_tokens":92,"total_tokens":105,"prompt_tokens_details":{"cached_tokens":24}},"id":"chatcmpl-U7bcTFtJ02LDGEu2QGZUmrs06uDw28kg","timings":{"cache_n":24,"prompt_n":68,"prompt_ms":2537.579,"prompt_per_token_ms":37.31733823529412,"prompt_per_second":26.797195279437602,"predicted_n":13,"predicted_ms":1031.546,"predicted_per_token_ms":85.96216666666668,"predicted_per_second":11.633024605785879}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
version: 1
