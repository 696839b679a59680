"""A configuration made ready to run: who sits, on which models, under which rules."""

import re
from typing import Literal, Self

from pydantic import Field

from consensus.core.checklist import Item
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
    """The role's subject: a minor point in another category may be dismissed. None covers them all."""


OWN_REVIEWER = "own reviewer"


class Seat(Frozen):
    name: str
    role: Role
    gate: Gate
    models: Chain
    """Empty when the reviewer is not a model."""
    stand_in: str | None = Field(default=None, exclude_if=_unset)
    """What reports show in place of a model's id."""

    @classmethod
    def without_model(cls, name: str, gate: Gate, stand_in: str = OWN_REVIEWER) -> Self:
        return cls(name=name, role=Role(name=name, text=""), gate=gate, models=(), stand_in=stand_in)

    @property
    def held_by(self) -> str:
        return self.stand_in or self.models[0].id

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
    checklist: tuple[Item, ...] = Field(default=(), exclude_if=lambda items: not items)
    """Set if every model is too small for a role's prompt."""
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
    def findings_are_final(self) -> bool:
        """True of an audit, which goes from the reviews to the gate with no triage, check or revision."""
        return self.mode == "audit"

    @property
    def active(self) -> list[Seat]:
        """Every seat that reviews: the models' first."""
        return [*self.called, *(seat for seat in self.seats if seat.gate != "off" and not seat.models)]

    @property
    def called(self) -> list[Seat]:
        """The active seats that models hold, required ones first."""
        asked = (seat for seat in self.seats if seat.gate != "off" and seat.models)
        return sorted(asked, key=lambda seat: not seat.required)

    @property
    def required(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.required]

    @property
    def required_models(self) -> list[Seat]:
        """The required seats that models hold. There is always one."""
        return [seat for seat in self.required if seat.models]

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
