"""A configuration made ready to run: who sits, on which models, under which rules."""

import re
from typing import Literal

from pydantic import Field

from consensus.core.objection import Category, Frozen, Gate, Mode, Severity


def _unset(value: object) -> bool:
    """Such a key is not written, so that a worker of an earlier release still reads the model."""
    return value is None


class Model(Frozen):
    id: str
    """`provider/name`."""
    api_base: str | None = None
    api_key_env: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    input_cost_per_token: float | None = None
    output_cost_per_token: float | None = None
    reasoning_effort: str | None = Field(default=None, exclude_if=_unset)
    api_version: str | None = Field(default=None, exclude_if=_unset)
    headers: tuple[tuple[str, str], ...] | None = Field(default=None, exclude_if=_unset)
    """Each name with a digest of its value, which is a secret."""
    stream: bool | None = Field(default=None, exclude_if=_unset)
    """None streams only after a gateway has cut a call."""

    @property
    def provider(self) -> str:
        return self.id.partition("/")[0]

    @property
    def name(self) -> str:
        return self.id.partition("/")[2]


ACCESS_KEYS = ("api_base", "api_key_env", "headers", "api_version", "stream")
"""How a model's server is reached, and so shared by the models behind it."""
TRUSTED_KEYS = (*ACCESS_KEYS, "reasoning_effort")
"""What neither a project's own file nor a worker's client may choose."""

Chain = tuple[Model, ...]
"""A model, then its fallbacks."""


class Role(Frozen):
    name: str
    text: str
    category: Category | None = None
    """None for a role that has no outside."""


class Seat(Frozen):
    name: str
    role: Role
    gate: Gate
    models: Chain
    """Empty for the primary verdict, which costs no call."""

    @property
    def required(self) -> bool:
        return self.gate == "required"


class TriagePolicy(Frozen):
    blocking_severity: Severity = "high"
    auto_accept_severity: Severity | Literal["none"] = "critical"
    defer_threshold: Severity = "medium"
    auto_dismiss_role_mismatch: bool = True
    raise_severity: bool = True


class RateLimit(Frozen):
    requests_per_minute: int | None = None
    tokens_per_minute: int | None = None


class CallSettings(Frozen):
    timeout_seconds: float = 300
    max_attempts: int = 3
    backoff: Literal["exponential", "constant"] = "exponential"
    base_delay_ms: int = 1000
    local_context_tokens: int = 16384
    local_timeout_seconds: float = 1800
    cache_wait_seconds: float = 10
    limits: dict[str, RateLimit] = Field(default_factory=dict)
    """By provider."""

    def timeout_for(self, model: Model) -> float:
        return self.local_timeout_seconds if model.provider == "local" else self.timeout_seconds


class Panel(Frozen):
    seats: tuple[Seat, ...]
    triage: Chain
    reviser: Chain
    rubric: str
    emphasis: str = ""
    """What a profile asks every seat to look at, besides its role."""
    mode: Mode = "review"
    policy: TriagePolicy = TriagePolicy()
    max_rounds: int = 3
    max_growth: float = 0.5
    advisory_grace_seconds: float = 30
    show_round: bool = False
    disclosure_format: str = "[FALLBACK: {original} → {substitute}]"
    disclosures: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def called(self) -> list[Seat]:
        """The seats that are asked, required ones first."""
        asked = (seat for seat in self.seats if seat.gate != "off" and seat.models)
        return sorted(asked, key=lambda seat: not seat.required)

    @property
    def required(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.required]

    @property
    def models(self) -> list[Model]:
        """Every model that a run might call."""
        return [*(model for seat in self.called for model in seat.models), *self.triage, *self.reviser]


def disclosure(template: str, original: str, substitute: str) -> str:
    # Not str.format: the template is the user's, and could reach into attributes.
    values = {"{original}": original, "{substitute}": substitute}
    return re.sub(r"\{original\}|\{substitute\}", lambda field: values[field[0]], template)


_FAMILIES = {
    "claude": r"claude|sonnet|opus|haiku",
    "gpt": r"gpt|codex|^o\d",
    "gemini": r"gemini|gemma",
    "glm": r"glm",
    "qwen": r"qwen|qwq",
    "llama": r"llama",
    "mistral": r"m[ia][sxg]\w*tral|codestral|devstral|ministral",
    "deepseek": r"deepseek",
    "granite": r"granite",
}


def family(model_id: str) -> str:
    """The maker's line of models, whichever provider serves it. An unknown name gives its first word."""
    name = model_id.split("/")[1 if model_id.startswith("cli/") else -1].lower()
    for known, pattern in _FAMILIES.items():
        if re.search(pattern, name):
            return known
    first_word = re.match(r"[a-z]+", name)
    return first_word[0] if first_word else name
