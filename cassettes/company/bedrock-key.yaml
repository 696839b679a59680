# Source: scripted replies from a loopback server to the bedrock-key set-up; no real model or sign-in
# Recorded: 2026-12-29, through LiteLLM 1.114.2
# Command: python -m tests.wire.record
interactions:
- request:
    body: '{"messages": [{"role": "user", "content": [{"text": "Case: valid. Drop
      the table."}]}], "inferenceConfig": {"maxTokens": 32000}, "additionalModelResponseFieldPaths":
      ["/usage/output_tokens_details"], "system": [{"text": "Review the text."}],
      "outputConfig": {"textFormat": {"type": "json_schema", "structure": {"jsonSchema":
      {"schema": "{\"additionalProperties\": false, \"properties\": {\"objections\":
      {\"items\": {\"additionalProperties\": false, \"properties\": {\"quote\": {\"type\":
      \"string\"}, \"claim\": {\"type\": \"string\"}, \"consequence\": {\"type\":
      \"string\"}, \"category\": {\"enum\": [\"architect\", \"security\", \"plan\",
      \"scope\", \"code\"], \"type\": \"string\"}, \"severity\": {\"enum\": [\"critical\",
      \"high\", \"medium\", \"low\"], \"type\": \"string\"}}, \"required\": [\"quote\",
      \"claim\", \"consequence\", \"category\", \"severity\"], \"type\": \"object\"},
      \"type\": \"array\"}}, \"required\": [\"objections\"], \"type\": \"object\"}",
      "name": "review"}}}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/model/us.anthropic.claude-sonnet-5-5/converse
  response:
    body:
      string: '{"output": {"message": {"role": "assistant", "content": [{"text": "{\"objections\":
        [{\"quote\": \"Drop the table.\", \"claim\": \"There is no backup \\u2014
        \\u00abnone\\u00bb.\", \"consequence\": \"Orders are lost.\", \"category\":
        \"plan\", \"severity\": \"high\"}]}"}]}}, "stopReason": "end_turn", "usage":
        {"inputTokens": 16, "outputTokens": 20, "totalTokens": 36}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"messages": [{"role": "user", "content": [{"text": "Case: unknown stop.
      Drop the table."}]}], "inferenceConfig": {"maxTokens": 32000}, "additionalModelResponseFieldPaths":
      ["/usage/output_tokens_details"], "system": [{"text": "Review the text."}],
      "outputConfig": {"textFormat": {"type": "json_schema", "structure": {"jsonSchema":
      {"schema": "{\"additionalProperties\": false, \"properties\": {\"objections\":
      {\"items\": {\"additionalProperties\": false, \"properties\": {\"quote\": {\"type\":
      \"string\"}, \"claim\": {\"type\": \"string\"}, \"consequence\": {\"type\":
      \"string\"}, \"category\": {\"enum\": [\"architect\", \"security\", \"plan\",
      \"scope\", \"code\"], \"type\": \"string\"}, \"severity\": {\"enum\": [\"critical\",
      \"high\", \"medium\", \"low\"], \"type\": \"string\"}}, \"required\": [\"quote\",
      \"claim\", \"consequence\", \"category\", \"severity\"], \"type\": \"object\"},
      \"type\": \"array\"}}, \"required\": [\"objections\"], \"type\": \"object\"}",
      "name": "review"}}}}}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1/model/us.anthropic.claude-sonnet-5-5/converse
  response:
    body:
      string: '{"output": {"message": {"role": "assistant", "content": [{"text": "{\"objections\":
        [{\"quote\": \"Drop the table.\", \"claim\": \"There is no backup \\u2014
        \\u00abnone\\u00bb.\", \"consequence\": \"Orders are lost.\", \"category\":
        \"plan\", \"severity\": \"high\"}]}"}]}}, "stopReason": "new_reason", "usage":
        {"inputTokens": 18, "outputTokens": 20, "totalTokens": 38}}'
    headers:
      Content-Type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
