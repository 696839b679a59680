# Source: scripted replies from a loopback server to the vertex-claude set-up; no real model or sign-in
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"messages":[{"role":"user","content":[{"type":"text","text":"Case: valid.
      Drop the table."}]}],"tools":[{"name":"json_tool_call","input_schema":{"type":"object","additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"]},"description":"When
      you are ready to answer, call this tool with your final answer as its input.
      Do not reply in plain text."}],"anthropic_version":"vertex-2023-10-16","system":[{"type":"text","text":"Review
      the text."}],"max_tokens":128000}'
    headers:
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/projects/acme/locations/europe-west4/publishers/anthropic/models/claude-sonnet-5-5:rawPredict
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "tool_use", "id": "toolu_scripted",
        "name": "json_tool_call", "input": {"objections": [{"quote": "Drop the table.",
        "claim": "There is no backup \u2014 \u00abnone\u00bb.", "consequence": "Orders
        are lost.", "category": "plan", "severity": "high"}]}}], "stop_reason": "tool_use",
        "usage": {"input_tokens": 16, "output_tokens": 20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"messages":[{"role":"user","content":[{"type":"text","text":"Case: unknown
      stop. Drop the table."}]}],"tools":[{"name":"json_tool_call","input_schema":{"type":"object","additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"]},"description":"When
      you are ready to answer, call this tool with your final answer as its input.
      Do not reply in plain text."}],"anthropic_version":"vertex-2023-10-16","system":[{"type":"text","text":"Review
      the text."}],"max_tokens":128000}'
    headers:
      anthropic-version:
      - '2023-06-01'
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/projects/acme/locations/europe-west4/publishers/anthropic/models/claude-sonnet-5-5:rawPredict
  response:
    body:
      string: '{"id": "msg_scripted", "type": "message", "role": "assistant", "model":
        "claude-sonnet-5-5", "content": [{"type": "tool_use", "id": "toolu_scripted",
        "name": "json_tool_call", "input": {"objections": [{"quote": "Drop the table.",
        "claim": "There is no backup \u2014 \u00abnone\u00bb.", "consequence": "Orders
        are lost.", "category": "plan", "severity": "high"}]}}], "stop_reason": "new_reason",
        "usage": {"input_tokens": 18, "output_tokens": 20}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
