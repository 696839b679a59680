# Source: scripted replies from a loopback server in the openai format; no real model
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: valid. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": [{\"quote\": \"Drop the table.\", \"claim\":
        \"There is no backup \\u2014 \\u00abnone\\u00bb.\", \"consequence\": \"Orders
        are lost.\", \"category\": \"plan\", \"severity\": \"high\"}]}"}, "finish_reason":
        "stop"}], "usage": {"prompt_tokens": 120, "completion_tokens": 45, "total_tokens":
        165}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: repaired. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "I found nothing."}, "finish_reason": "stop"}], "usage": {"prompt_tokens":
        17, "completion_tokens": 20, "total_tokens": 37}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: repaired. Drop the table."},{"role":"assistant","content":"I
      found nothing."},{"role":"user","content":"That reply cannot be used: not one
      JSON object: Expecting value: line 1 column 1 (char 0). Restate it as one JSON
      object in the required form, with nothing around it. Keep every point that you
      made, and its severity or ruling."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": []}"}, "finish_reason": "stop"}], "usage": {"prompt_tokens":
        98, "completion_tokens": 20, "total_tokens": 118}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: cut off. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": []}"}, "finish_reason": "length"}], "usage":
        {"prompt_tokens": 16, "completion_tokens": 20, "total_tokens": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: refused. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": null}, "finish_reason": "content_filter"}], "usage": {"prompt_tokens":
        16, "completion_tokens": 20, "total_tokens": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: rate limited. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"error": {"message": "Slow down.", "type": "scripted_error", "code":
        null, "param": null}}'
    headers:
      Content-Type:
      - application/json
      Retry-After:
      - '0'
    status:
      code: 429
      message: Too Many Requests
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: rate limited. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"id": "chatcmpl-scripted", "object": "chat.completion", "created":
        0, "model": "gpt-6.2-sol", "choices": [{"index": 0, "message": {"role": "assistant",
        "content": "{\"objections\": []}"}, "finish_reason": "stop"}], "usage": {"prompt_tokens":
        18, "completion_tokens": 20, "total_tokens": 38}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: down. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"error": {"message": "Internal error.", "type": "scripted_error",
        "code": null, "param": null}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: down. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"error": {"message": "Internal error.", "type": "scripted_error",
        "code": null, "param": null}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"model":"gpt-6.2-sol","messages":[{"role":"system","content":"Review the
      text."},{"role":"user","content":"Case: bad key. Drop the table."}],"max_completion_tokens":500,"response_format":{"type":"json_schema","json_schema":{"name":"review","strict":true,"schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}},"prompt_cache_options":{"mode":"explicit"}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/openai/chat/completions
  response:
    body:
      string: '{"error": {"message": "Invalid credentials.", "type": "scripted_error",
        "code": null, "param": null}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 401
      message: Unauthorized
version: 1
