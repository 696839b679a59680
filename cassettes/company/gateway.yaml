# Source: scripted replies from a loopback server to the gateway set-up; no real model or sign-in
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"model":"house-model","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: valid. Drop the table."}],"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"reasoning_effort":"low"}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "house-model", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": [{\"quote\": \"Drop the table.\", \"claim\":
        \"There is no backup \\u2014 \\u00abnone\\u00bb.\", \"consequence\": \"Orders
        are lost.\", \"category\": \"plan\", \"severity\": \"high\"}]}"}, "finish_reason":
        "stop"}], "usage": {"prompt_tokens": 16, "completion_tokens": 20, "total_tokens":
        36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"house-model","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: unknown stop. Drop the table."}],"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"reasoning_effort":"low"}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "house-model", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": [{\"quote\": \"Drop the table.\", \"claim\":
        \"There is no backup \\u2014 \\u00abnone\\u00bb.\", \"consequence\": \"Orders
        are lost.\", \"category\": \"plan\", \"severity\": \"high\"}]}"}, "finish_reason":
        "new_reason"}], "usage": {"prompt_tokens": 18, "completion_tokens": 20, "total_tokens":
        38}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
