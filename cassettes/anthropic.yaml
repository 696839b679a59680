# Source: scripted replies from a loopback server in the anthropic format; no real model
# Recorded: 2026-12-26, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      valid. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "text", "text": "{\"objections\":
        [{\"quote\": \"Drop the table.\", \"claim\": \"There is no backup \\u2014
        \\u00abnone\\u00bb.\", \"consequence\": \"Orders are lost.\", \"category\":
        \"plan\", \"severity\": \"high\"}]}"}], "stop_reason": "end_turn", "usage":
        {"input_tokens": 120, "output_tokens": 45}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      repaired. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "text", "text": "I found nothing."}],
        "stop_reason": "end_turn", "usage": {"input_tokens": 17, "output_tokens":
        20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      repaired. Drop the table."}]},{"role":"assistant","content":[{"type":"text","text":"I
      found nothing."}]},{"role":"user","content":[{"type":"text","text":"That reply
      cannot be used: not one JSON object: Expecting value: line 1 column 1 (char
      0). Restate it as one JSON object in the required form, with nothing around
      it. Keep every point that you made, and its severity or ruling."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "text", "text": "{\"objections\":
        []}"}], "stop_reason": "end_turn", "usage": {"input_tokens": 98, "output_tokens":
        20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      cut off. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "text", "text": "{\"objections\":
        []}"}], "stop_reason": "max_tokens", "usage": {"input_tokens": 16, "output_tokens":
        20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      refused. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [], "stop_reason": "refusal", "usage": {"input_tokens":
        16, "output_tokens": 20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      rate limited. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"type": "error", "error": {"type": "scripted_error", "message": "Slow
        down."}}'
    headers:
      Content-Type:
      - application/json
      Retry-After:
      - '0'
    status:
      code: 429
      message: Too Many Requests
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      rate limited. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "text", "text": "{\"objections\":
        []}"}], "stop_reason": "end_turn", "usage": {"input_tokens": 18, "output_tokens":
        20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      down. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"type": "error", "error": {"type": "scripted_error", "message": "Internal
        error."}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      down. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"type": "error", "error": {"type": "scripted_error", "message": "Internal
        error."}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"model":"claude-sonnet-5-5","messages":[{"role":"user","content":[{"type":"text","text":"Case:
      bad key. Drop the table."}]}],"max_tokens":500,"output_format":{"type":"json_schema","schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}},"system":[{"type":"text","text":"Review
      the text."}]}'
    headers:
      anthropic-beta:
      - structured-outputs-2025-11-13
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/anthropic/v1/messages
  response:
    body:
      string: '{"type": "error", "error": {"type": "scripted_error", "message": "Invalid
        credentials."}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 401
      message: Unauthorized
version: 1
