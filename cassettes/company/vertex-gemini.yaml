# Source: scripted replies from a loopback server to the vertex-gemini set-up; no real model or sign-in
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: valid. Drop the table."}]}],"system_instruction":{"parts":[{"text":"Review
      the text."}]},"generationConfig":{"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/projects/acme/locations/europe-west4/publishers/google/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "STOP", "content": {"role":
        "model", "parts": [{"text": "{\"objections\": [{\"quote\": \"Drop the table.\",
        \"claim\": \"There is no backup \\u2014 \\u00abnone\\u00bb.\", \"consequence\":
        \"Orders are lost.\", \"category\": \"plan\", \"severity\": \"high\"}]}"}]}}],
        "modelVersion": "gemini-3.8-flash", "usageMetadata": {"promptTokenCount":
        16, "candidatesTokenCount": 20, "totalTokenCount": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"contents":[{"role":"user","parts":[{"text":"Case: unknown stop. Drop
      the table."}]}],"system_instruction":{"parts":[{"text":"Review the text."}]},"generationConfig":{"response_mime_type":"application/json","response_json_schema":{"additionalProperties":false,"properties":{"objections":{"items":{"additionalProperties":false,"properties":{"quote":{"type":"string"},"claim":{"type":"string"},"consequence":{"type":"string"},"category":{"enum":["architect","security","plan","scope","code"],"type":"string"},"severity":{"enum":["critical","high","medium","low"],"type":"string"}},"required":["quote","claim","consequence","category","severity"],"type":"object"},"type":"array"}},"required":["objections"],"type":"object"}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/v1/projects/acme/locations/europe-west4/publishers/google/models/gemini-3.8-flash:generateContent
  response:
    body:
      string: '{"candidates": [{"index": 0, "finishReason": "new_reason", "content":
        {"role": "model", "parts": [{"text": "{\"objections\": [{\"quote\": \"Drop
        the table.\", \"claim\": \"There is no backup \\u2014 \\u00abnone\\u00bb.\",
        \"consequence\": \"Orders are lost.\", \"category\": \"plan\", \"severity\":
        \"high\"}]}"}]}}], "modelVersion": "gemini-3.8-flash", "usageMetadata": {"promptTokenCount":
        18, "candidatesTokenCount": 20, "totalTokenCount": 38}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
