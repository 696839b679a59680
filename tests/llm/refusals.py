"""Errors in each service's shape and words, as its users have reported them."""

from tests.support.server import Verbatim


def openai(status, message, code=None, type="invalid_request_error"):
    return Verbatim({"error": {"message": message, "type": type, "param": None, "code": code}}, status)


def anthropic(status, message, type="invalid_request_error"):
    return Verbatim({"type": "error", "error": {"type": type, "message": message}}, status)


def gemini(status, message, name="INVALID_ARGUMENT", *details):
    return Verbatim(
        {"error": {"code": status, "message": message, "status": name, "details": details}}, status
    )


def zai(status, message, code):
    return Verbatim({"error": {"code": code, "message": message}}, status)


def openrouter(status, message):
    return Verbatim({"error": {"message": message, "code": status}}, status)


def ollama(status, message):
    return Verbatim({"error": message}, status)


QUOTA = "You exceeded your current quota, please check your plan and billing details."
_INVALID = {"reason": "API_KEY_INVALID"}

WRONG_KEY = [
    ("openai", openai(401, "Incorrect API key provided: sk-proj-********abcd.", "invalid_api_key")),
    ("anthropic", anthropic(401, "invalid x-api-key", "authentication_error")),
    ("gemini", gemini(400, "API key not valid. Please pass a valid API key.", "INVALID_ARGUMENT", _INVALID)),
    ("gemini", gemini(400, "API key expired. Please renew the API key.", "INVALID_ARGUMENT", _INVALID)),
    ("zai", zai(401, "token expired or incorrect", "401")),
    ("openrouter", openrouter(401, "No auth credentials found")),
]
UNKNOWN_MODEL = [
    (
        "openai",
        openai(404, "The model `x` does not exist or you do not have access to it.", "model_not_found"),
    ),
    ("anthropic", anthropic(404, "model: x", "not_found_error")),
    ("gemini", gemini(404, "models/x is not found for API version v1beta", "NOT_FOUND")),
    ("zai", zai(400, "Unknown Model, please check the model code.", "1211")),
    ("openrouter", openrouter(400, "openai/x is not a valid model ID")),
    ("ollama", ollama(404, "model 'x' not found")),
]
SPENDING_LIMIT = [
    ("anthropic", anthropic(400, "You have reached your specified API usage limits.")),
    (
        "anthropic",
        Verbatim(
            {
                "type": "error",
                "error": {
                    "type": "rate_limit_error",
                    "message": "Not this month.",
                    "details": {"error_code": "enforced_spend_limit_reached"},
                },
            },
            429,
        ),
    ),
]
NO_CREDIT = [
    ("openai", openai(429, "No credits remain.", None, "insufficient_quota")),
    ("gemini", gemini(429, "Your prepayment credits are depleted.", "RESOURCE_EXHAUSTED")),
    ("gemini", gemini(402, "Your prepayment credits are depleted.", "RESOURCE_EXHAUSTED")),
    ("openai", openai(429, QUOTA, "insufficient_quota", "insufficient_quota")),
    ("anthropic", anthropic(400, "Your credit balance is too low to access the Anthropic API.")),
    ("zai", zai(429, "Insufficient balance or no resource package. Please recharge.", "1113")),
    ("zai", zai(429, "余额不足或无可用资源包,请充值。", "1113")),
    ("openrouter", openrouter(402, "Insufficient credits. This account never purchased credits.")),
]
TOO_LONG = [
    (
        "openai",
        openai(400, "This model's maximum context length is 128000 tokens.", "context_length_exceeded"),
    ),
    ("openai", openai(429, "Request too large for x on tokens per min (TPM): Limit 30000, Requested 33926.")),
    ("anthropic", anthropic(400, "prompt is too long: 210000 tokens > 200000 maximum")),
    (
        "anthropic",
        anthropic(400, "input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000"),
    ),
    ("anthropic", anthropic(413, "Request exceeds the maximum size", "request_too_large")),
    (
        "gemini",
        gemini(400, "The input token count (34000) exceeds the maximum number of tokens allowed (32768)."),
    ),
    ("zai", zai(400, "Prompt exceeds max length", "1261")),
    ("openrouter", openrouter(400, "This endpoint's maximum context length is 8192 tokens.")),
    ("ollama", ollama(400, "the input length exceeds the context length")),
]
