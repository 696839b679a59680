# Source: scripted replies from a loopback server in the gemini format; no real model
# Recorded: 2026-12-26, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: valid. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "STOP", "content": {"role":
        "model", "parts": [{"text": "{\"objections\": [{\"quote\": \"Drop the table.\",
        \"claim\": \"There is no backup \\u2014 \\u00abnone\\u00bb.\", \"consequence\":
        \"Orders are lost.\", \"category\": \"plan\", \"severity\": \"high\"}]}"}]}}],
        "modelVersion": "gemini-3.8-flash", "usageMetadata": {"promptTokenCount":
        120, "candidatesTokenCount": 45, "totalTokenCount": 165}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: repaired. Drop the
      table."}]}],"system_instruction":{"parts":[{"text":"Review the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "STOP", "content": {"role":
        "model", "parts": [{"text": "I found nothing."}]}}], "modelVersion": "gemini-3.8-flash",
        "usageMetadata": {"promptTokenCount": 17, "candidatesTokenCount": 20, "totalTokenCount":
        37}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: repaired. Drop the
      table."}]},{"role":"model","parts":[{"text":"I found nothing."}]},{"role":"user","parts":[{"text":"That
      reply cannot be used: not one JSON object: Expecting value: line 1 column 1
      (char 0). Restate it as one JSON object in the required form, with nothing around
      it. Keep every point that you made, and its severity or ruling."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "STOP", "content": {"role":
        "model", "parts": [{"text": "{\"objections\": []}"}]}}], "modelVersion": "gemini-3.8-flash",
        "usageMetadata": {"promptTokenCount": 98, "candidatesTokenCount": 20, "totalTokenCount":
        118}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: cut off. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "MAX_TOKENS", "content":
        {"role": "model", "parts": [{"text": "{\"objections\": []}"}]}}], "modelVersion":
        "gemini-3.8-flash", "usageMetadata": {"promptTokenCount": 16, "candidatesTokenCount":
        20, "totalTokenCount": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: refused. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "SAFETY"}], "modelVersion":
        "gemini-3.8-flash", "usageMetadata": {"promptTokenCount": 16, "candidatesTokenCount":
        20, "totalTokenCount": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: rate limited. Drop
      the table."}]}],"system_instruction":{"parts":[{"text":"Review the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"error": {"code": 429, "message": "Slow down.", "status": "TOO_MANY_REQUESTS"}}'
    headers:
      Content-Type:
      - application/json
      Retry-After:
      - '0'
    status:
      code: 429
      message: Too Many Requests
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: rate limited. Drop
      the table."}]}],"system_instruction":{"parts":[{"text":"Review the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "STOP", "content": {"role":
        "model", "parts": [{"text": "{\"objections\": []}"}]}}], "modelVersion": "gemini-3.8-flash",
        "usageMetadata": {"promptTokenCount": 18, "candidatesTokenCount": 20, "totalTokenCount":
        38}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: down. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"error": {"code": 500, "message": "Internal error.", "status": "INTERNAL_SERVER_ERROR"}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: down. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"error": {"code": 500, "message": "Internal error.", "status": "INTERNAL_SERVER_ERROR"}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 500
      message: Internal Server Error
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: bad key. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"max_output_tokens":500,"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/gemini/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"error": {"code": 401, "message": "Invalid credentials.", "status":
        "UNAUTHORIZED"}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 401
      message: Unauthorized
version: 1
