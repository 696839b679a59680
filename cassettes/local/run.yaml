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
        \"Dump the database while checkout is still taking orders:\"}"}}],"created":1798582758,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":16,"prompt_tokens":461,"total_tokens":477,"prompt_tokens_details":{"cached_tokens":0}},"id":"chatcmpl-XAR6LRTiWhTKDwexTEvTtKL15U5cpaSf","timings":{"cache_n":0,"prompt_n":461,"prompt_ms":16271.6,"prompt_per_token_ms":35.29631236442516,"prompt_per_second":28.331571572555863,"predicted_n":16,"predicted_ms":1404.479,"predicted_per_token_ms":93.63193333333334,"predicted_per_second":10.680116968641041}}'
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
        \"anyone without a password\"}"}}],"created":1798582762,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":11,"prompt_tokens":117,"total_tokens":128,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-kXFl2xxsLZGClvr1Gda2XkbZDGXIwMFd","timings":{"cache_n":21,"prompt_n":96,"prompt_ms":3273.703,"prompt_per_token_ms":34.101072916666666,"prompt_per_second":29.324590532494856,"predicted_n":11,"predicted_ms":818.797,"predicted_per_token_ms":81.8797,"predicted_per_second":12.213039373617637}}'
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
        \"Place a test order and confirm that it appears on `db-new`.\"}"}}],"created":1798582765,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":21,"prompt_tokens":463,"total_tokens":484,"prompt_tokens_details":{"cached_tokens":442}},"id":"chatcmpl-cR8I1MDJybJzhzjauQjypCdkVPuZ3EmX","timings":{"cache_n":442,"prompt_n":21,"prompt_ms":940.473,"prompt_per_token_ms":44.78442857142857,"prompt_per_second":22.329189673706743,"predicted_n":21,"predicted_ms":1859.602,"predicted_per_token_ms":92.98010000000001,"predicted_per_second":10.754989508507734}}'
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
        \"takes a dump, snapshot or one-time copy\"}"}}],"created":1798582769,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":17,"prompt_tokens":103,"total_tokens":120,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-uCALJ9ApghkuFHXT4qpJDWa8rz4KxPqD","timings":{"cache_n":21,"prompt_n":82,"prompt_ms":2826.165,"prompt_per_token_ms":34.465426829268296,"prompt_per_second":29.014583366505494,"predicted_n":17,"predicted_ms":1322.646,"predicted_per_token_ms":82.665375,"predicted_per_second":12.096963208598522}}'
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
        \"In the rehearsal, the dump and restore together ran at 5 GB a minute.\"}"}}],"created":1798582773,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":26,"prompt_tokens":470,"total_tokens":496,"prompt_tokens_details":{"cached_tokens":441}},"id":"chatcmpl-mmELkshsfOkCcLCaUVN9doLeHSP8EhQw","timings":{"cache_n":441,"prompt_n":29,"prompt_ms":1308.743,"prompt_per_token_ms":45.12906896551724,"prompt_per_second":22.15866675122618,"predicted_n":26,"predicted_ms":2375.657,"predicted_per_token_ms":95.02628,"predicted_per_second":10.523404683420207}}'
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
        \"deletes a database, a table or files\"}"}}],"created":1798582777,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":15,"prompt_tokens":95,"total_tokens":110,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-aBDtqc3ugWfUcmVFTvktYVIrQlBCzmGG","timings":{"cache_n":21,"prompt_n":74,"prompt_ms":2668.899,"prompt_per_token_ms":36.066202702702704,"prompt_per_second":27.726789211581256,"predicted_n":15,"predicted_ms":1219.067,"predicted_per_token_ms":87.07621428571429,"predicted_per_second":11.484192419284582}}'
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
        the\\ncheckout service.\"}"}}],"created":1798582782,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":33,"prompt_tokens":469,"total_tokens":502,"prompt_tokens_details":{"cached_tokens":443}},"id":"chatcmpl-fSxx3Tg7D2HMwsw6QdS0eUPUA7sDYDVS","timings":{"cache_n":443,"prompt_n":26,"prompt_ms":1354.272,"prompt_per_token_ms":52.087384615384615,"prompt_per_second":19.198506651544154,"predicted_n":33,"predicted_ms":3341.711,"predicted_per_token_ms":104.42846875,"predicted_per_second":9.57593280807347}}'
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
        \"the text does not say\"}"}}],"created":1798582786,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":11,"prompt_tokens":104,"total_tokens":115,"prompt_tokens_details":{"cached_tokens":21}},"id":"chatcmpl-Sv7TJpE6uoupd63aPk1HDevdjorgeyft","timings":{"cache_n":21,"prompt_n":83,"prompt_ms":2913.544,"prompt_per_token_ms":35.10293975903614,"prompt_per_second":28.48764254118009,"predicted_n":11,"predicted_ms":820.911,"predicted_per_token_ms":82.0911,"predicted_per_second":12.181588503504035}}'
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
        \"a copy, transfer or batch job\"}"}}],"created":1798582788,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":13,"prompt_tokens":91,"total_tokens":104,"prompt_tokens_details":{"cached_tokens":50}},"id":"chatcmpl-ZR3JO81xqc5J3cxKDDOJ9gO1E2YpAqFT","timings":{"cache_n":50,"prompt_n":41,"prompt_ms":1477.973,"prompt_per_token_ms":36.048121951219514,"prompt_per_second":27.740696210282596,"predicted_n":13,"predicted_ms":951.213,"predicted_per_token_ms":79.26774999999999,"predicted_per_second":12.615470982839806}}'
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
      service.\n</text>\n\nWhat happens after the failure? Reply {\"answer\": ...}
      with one of [\"the work is dropped and nobody is told\", \"the work is retried,
      kept or reported\", \"the change is rolled back\", \"the text does not say\"]."}],"temperature":0,"max_tokens":3000,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"answer":{"enum":["the
      work is dropped and nobody is told","the work is retried, kept or reported","the
      change is rolled back","the text does not say"]}},"required":["answer"],"type":"object"}}},"chat_template_kwargs":{"enable_thinking":false}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/chat/completions
  response:
    body:
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"{\"answer\":
        \"the change is rolled back\"}"}}],"created":1798582792,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":11,"prompt_tokens":110,"total_tokens":121,"prompt_tokens_details":{"cached_tokens":24}},"id":"chatcmpl-r5WQYjMYId0aZFfrh3m1aMDaQTkxxbWl","timings":{"cache_n":24,"prompt_n":86,"prompt_ms":2968.045,"prompt_per_token_ms":34.5121511627907,"prompt_per_second":28.97530192433066,"predicted_n":11,"predicted_ms":779.148,"predicted_per_token_ms":77.9148,"predicted_per_second":12.834532078629477}}'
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
        \"a time window or deadline for work\"}"}}],"created":1798582795,"model":"local","system_fingerprint":"b0-unknown","object":"chat.completion","usage":{"completion_tokens":13,"prompt_tokens":92,"total_tokens":105,"prompt_tokens_details":{"cached_tokens":24}},"id":"chatcmpl-vyfIahx8FjGVO77BgMk34Pvp9VBgjU35","timings":{"cache_n":24,"prompt_n":68,"prompt_ms":2380.597,"prompt_per_token_ms":35.008779411764706,"prompt_per_second":28.564263501970302,"predicted_n":13,"predicted_ms":978.519,"predicted_per_token_ms":81.54325,"predicted_per_second":12.263430756071163}}'
    headers:
      Content-Type:
      - application/json; charset=utf-8
    status:
      code: 200
      message: OK
version: 1
