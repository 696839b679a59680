"""The shape of `consensus.yaml`. The descriptions are published in its JSON Schema."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    PrivateAttr,
    Tag,
    ValidationInfo,
    model_validator,
)

from consensus.config import fields
from consensus.config.fields import NUMBER, always_true
from consensus.config.house_rules import RulesFile, locate_rules
from consensus.config.messages import suggestion
from consensus.config.overrides import matching_override
from consensus.config.roles import role_name
from consensus.config.source import ConfigSource
from consensus.core.replies import AnyCase
from consensus.paths import project_root, user_config_folder

VERSION = 1
UNION_TAGS = ("<id>", "<mapping>", "[key]")
RESERVED_NAMES = ("primary", "triage", "reviser")


class ConfigSection(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        hide_input_in_errors=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        for key in data:
            if key in cls.model_fields:
                continue
            if cls is Config and key in EngineConfig.model_fields:
                raise ValueError(f"Misplaced key {key!r}. Indent it under consensus_engine.")
            raise ValueError(f"Unknown key {key!r}. {suggestion(str(key), cls.model_fields)}")
        # A section or list whose lines are all commented out reads as null.
        return {k: v for k, v in data.items() if v is not None or not cls.model_fields[k].default_factory}


class ModelOptions(ConfigSection):
    api_base: fields.ApiBase | None = Field(None, description="The address to call instead of the usual one.")
    api_key_env: fields.KeyVariable | None = Field(None, description="The variable that holds the key.")
    headers: fields.Headers | None = Field(
        None, description="More HTTP headers, for a gateway. ${NAME} in a value is read from the environment."
    )
    api_version: fields.ApiVersion | None = Field(None, description="Azure's API version.")
    stream: fields.Stream | None = Field(
        None, description="Whether to stream replies. By default, only after a gateway has cut a call."
    )
    reasoning_effort: fields.Effort | None = Field(
        None, description="How long the model thinks. Sent only if set."
    )
    temperature: Annotated[float, Field(ge=0, le=2), NUMBER] | None = Field(
        None, description="Sent only if set. Many reasoning models take none."
    )
    max_tokens: Annotated[int, Field(ge=1), NUMBER] | None = Field(
        None, description="The longest reply. A reply that is cut off is no result."
    )
    input_cost_per_token: Annotated[float, Field(ge=0), NUMBER] | None = Field(
        None, description="USD for each prompt token, instead of the listed price."
    )
    output_cost_per_token: Annotated[float, Field(ge=0), NUMBER] | None = Field(
        None, description="USD for each reply token, instead of the listed price."
    )


class Fallback(ModelOptions):
    model: fields.ModelId = Field(description="The model, as provider/name.")


_IdOrMapping = Annotated[
    Annotated[fields.ModelId, Tag("<id>")] | Annotated[Fallback, Tag("<mapping>")],
    Discriminator(lambda value: "<id>" if isinstance(value, str) else "<mapping>"),
]


class ModelConfig(ModelOptions):
    model: fields.ModelId | None = Field(
        None, description="The model, as provider/name. By default, the first required seat's."
    )
    fallbacks: tuple[_IdOrMapping, ...] = Field(
        default_factory=tuple,
        description="Models to try in turn. A plain id with the same provider prefix inherits every "
        "model key but the prices. Any other id, and a mapping, inherits nothing.",
    )

    @model_validator(mode="after")
    def _options_need_a_model(self) -> Self:
        for key in (*ModelOptions.model_fields, "fallbacks"):
            if self.model is None and getattr(self, key) not in (None, ()):
                raise ValueError(f"{key} has no model to apply to. Add the key model beside it.")
        return self


class SeatConfig(ModelConfig):
    model: fields.ModelId = Field(description="The model, as provider/name.")
    role: fields.RoleName = Field(
        description="architect, security, plan, scope, code, auditor, or the path of a Markdown file."
    )
    name: fields.SeatName | None = Field(None, description="The seat's name. By default, its role.")
    gate: fields.GateWord = Field(
        "required", description="required decides the verdict, advisory is reported, off is never called."
    )


class TriageConfig(ModelConfig):
    auto_accept_severity: fields.SeverityOrNoneWord = Field(
        "critical", description="A blocker at or above this is accepted, and triage only groups it."
    )
    auto_dismiss_role_mismatch: bool = Field(
        True, description="Dismiss a non-blocker that is outside its seat's role."
    )
    defer_threshold: fields.SeverityWord = Field(
        "medium", description="A non-blocker at or above this is examined. One below it is dismissed."
    )
    raise_severity: bool = Field(
        True, description="Let triage examine non-blockers, and raise them to blockers. false defers them."
    )


class ReviserConfig(ModelConfig):
    max_growth: Annotated[float, Field(ge=0, le=10), NUMBER] = Field(
        0.5, description="How much edits may add to the submitted text: 0.5 is 50%. 2 KB is always allowed."
    )


class RetryPolicy(ConfigSection):
    max_attempts: Annotated[int, Field(ge=1, le=20), NUMBER] = Field(
        3, description="Tries for each model, the first included."
    )
    backoff: fields.BackoffWord = Field("exponential", description="How the wait between tries grows.")
    base_delay_ms: Annotated[int, Field(ge=0), NUMBER] = Field(1000, description="The first wait.")


class RateLimitConfig(ConfigSection):
    requests_per_minute: Annotated[int, Field(ge=1), NUMBER] | None = Field(
        None, description="The most requests in any minute, retries included."
    )
    tokens_per_minute: Annotated[int, Field(ge=1), NUMBER] | None = Field(
        None, description="The most tokens in any minute: prompts and replies together."
    )


class FallbackDisclosure(ConfigSection):
    required: Annotated[bool, always_true("a verdict must say which models gave it")] = Field(
        True, description="Always true: every substitution is disclosed."
    )
    format: fields.DisclosureFormat = Field(
        "[FALLBACK: {original} → {substitute}]", description="One line, with {original} and {substitute}."
    )


class ArtifactIsolation(ConfigSection):
    strip_conversation_history: Annotated[
        bool, always_true("a reviewer that has seen earlier opinions is not reading cold")
    ] = Field(True, description="Always true: reviewers see no earlier conversation.")
    strip_user_framing: bool = Field(True, description="false lets --focus reach the reviewers.")
    include_round_metadata: bool = Field(False, description="Tell reviewers which round it is.")


class LocalConfig(ConfigSection):
    models: tuple[fields.LocalName, ...] = Field(
        default_factory=tuple,
        description="The models that --local deals out in turn: names from the catalog, .gguf paths or "
        "OWNER/REPO/FILE.gguf. By default, qwen3.5-4b with the fallback granite-3.3-2b.",
    )
    checklist: bool = Field(
        True,
        description="Ask the catalog's models of up to 4B a few narrow questions. false: the full prompts.",
    )
    context_tokens: Annotated[int, Field(ge=512), NUMBER] = Field(
        16384, description="The context window of a local model: prompt and reply together."
    )
    timeout_seconds: Annotated[float, Field(gt=0), NUMBER] = Field(
        1800, description="The deadline of each request to a local model."
    )


def _a_panel(reviewers: tuple[SeatConfig, ...]) -> tuple[SeatConfig, ...]:
    if not any(reviewer.gate == "required" for reviewer in reviewers):
        raise ValueError("No seat is required, so nothing could fail. Give a seat gate: required.")
    given = [reviewer.name.casefold() for reviewer in reviewers if reviewer.name]
    for reviewer in reviewers:
        name = reviewer.name or role_name(reviewer.role)
        if name.casefold() in RESERVED_NAMES:
            raise ValueError(f"The seat name {name!r} is reserved. Give the seat another name.")
        if given.count(name.casefold()) > 1:
            raise ValueError(f"Two seats have the name {name!r}. Rename one.")
    return reviewers


_Panel = Annotated[tuple[SeatConfig, ...], AfterValidator(_a_panel)]


class AuditConfig(ConfigSection):
    reviewers: _Panel | None = Field(
        None,
        description="The seats of an audit. By default those of a review, if configured; "
        "else Claude and GPT as required, and GLM as advisory.",
    )


class HookConfig(ConfigSection):
    on_incomplete: Annotated[Literal["allow", "block"], AnyCase] = Field(
        "allow", description="What a hook does when a required seat has no result. allow warns the user."
    )


class MaskingConfig(ConfigSection):
    secrets: tuple[fields.Secret, ...] = Field(
        default_factory=tuple,
        repr=False,
        description="Values to mask wherever they stand. A * at the end stands for the rest of the word.",
    )
    secret_names: tuple[fields.SecretName, ...] = Field(
        default_factory=tuple, description="Variables, keys and options whose values are masked."
    )
    not_secrets: tuple[str, ...] = Field(
        default_factory=tuple,
        description="Exact values that reviewers may see, though they look like secrets.",
    )


class EvidenceConfig(ConfigSection):
    repository: bool = Field(
        False, description="Let models look things up in the files that Git tracks. This sends them code."
    )
    exclude: tuple[str, ...] = Field(
        default_factory=tuple, description="Patterns, as in .gitignore, for files that stay closed."
    )
    batches: Annotated[int, Field(ge=1, le=10), NUMBER] = Field(
        2, description="How often a model may look things up before it must answer."
    )
    batch_size: Annotated[int, Field(ge=1, le=50), NUMBER] = Field(
        12, description="The most look-ups that it may ask for at once."
    )
    _folder: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _remember_folder(self, info: ValidationInfo) -> Self:
        if self.repository and info.context:
            self._folder = self._folder or info.context.folder.resolve()
        return self

    def consenting_project(self) -> Path | None:
        """The one project that `repository` opens: the repository that holds the file, else the current one.

        The user's own file holds for every project, so it speaks for none.
        """
        if not self.repository or self._folder == user_config_folder().resolve():
            return None
        holder = project_root(self._folder)
        return holder if (holder / ".git").exists() else project_root()

    def excludes_with(self, edited: "EvidenceConfig") -> tuple[str, ...]:
        """These patterns, and those of an untrusted edit that close more. One with `!` would open files."""
        added = (each for each in edited.exclude if each not in self.exclude and not each.startswith("!"))
        return (*self.exclude, *added)


class _NamesRules(ConfigSection):
    rules: fields.RulesPath | None = Field(
        None, description="A Markdown file of the team's own rules, from this file's folder. A breach blocks."
    )
    _rules_file: RulesFile | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _remember_rules_file(self, info: ValidationInfo) -> Self:
        if self.rules and not self._rules_file:
            self._rules_file = locate_rules(self.rules, info.context or ConfigSource())
        return self

    @property
    def rules_file(self) -> RulesFile | None:
        return self._rules_file


class OverrideConfig(_NamesRules):
    paths: Annotated[tuple[fields.PathPattern, ...], fields.ONE_OR_MORE] = Field(
        description="Patterns, as in .gitignore, from the project's root."
    )
    profile: str | None = Field(None, description="A shipped profile. --profile wins.")
    context: Annotated[tuple[fields.ProjectPattern, ...], fields.ONE_OR_MORE] | None = Field(
        None, description="In place of the context key."
    )
    reviewers: _Panel | None = Field(None, description="In place of the seats, in reviews and audits.")

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if all(pattern.startswith("!") for pattern in self.paths):
            raise ValueError("paths matches no document. Add a pattern such as runbooks/.")
        return self


class EngineConfig(_NamesRules):
    max_rounds: Annotated[int, Field(ge=1), NUMBER] | None = Field(
        None, description="The most reviews of one document. By default 3, or 2 with --local."
    )
    timeout_seconds: Annotated[float, Field(gt=0), NUMBER] = Field(
        300, description="The deadline of each request, from its start to the last byte."
    )
    advisory_grace_seconds: Annotated[float, Field(ge=0), NUMBER] = Field(
        30, description="How long an advisory seat may go on after the required seats have answered."
    )
    cache_wait_seconds: Annotated[float, Field(ge=0), NUMBER] = Field(
        10,
        description="How long seats on one model wait for the first to fill the prompt cache.",
    )
    blocking_severity: fields.SeverityWord = Field(
        "high", description="An objection at or above this is a blocker."
    )
    retry_policy: RetryPolicy = Field(default_factory=RetryPolicy, description="What follows a failed call.")
    limits: dict[fields.ProviderName, RateLimitConfig] = Field(
        default_factory=dict, description="Rate limits by provider, such as openai. A batch shares them."
    )
    reviewers: _Panel | None = Field(
        None, description="The seats. By default architect, security and plan, on three model families."
    )
    triage: TriageConfig = Field(
        default_factory=TriageConfig, description="Who rules on objections, and the policy."
    )
    reviser: ReviserConfig = Field(
        default_factory=ReviserConfig, description="Who edits the document, and how much."
    )
    fallback_disclosure: FallbackDisclosure = Field(
        default_factory=FallbackDisclosure, description="How a change of model is reported."
    )
    artifact_isolation: ArtifactIsolation = Field(
        default_factory=ArtifactIsolation, description="What reviewers see besides the document."
    )
    context: Annotated[tuple[fields.ProjectPattern, ...], fields.ONE_OR_MORE] = Field(
        default_factory=tuple,
        description="Files, folders and globs, from the project's root, that reviewers read as background.",
    )
    rules_reviewer: ModelConfig = Field(
        default_factory=ModelConfig, description="The model of the seat that the rules key adds."
    )
    overrides: tuple[OverrideConfig, ...] = Field(
        default_factory=tuple,
        description="Other settings for some documents. Only the last override that matches applies.",
    )
    evidence: EvidenceConfig = Field(
        default_factory=EvidenceConfig, description="What models may look up in the repository."
    )
    masking: MaskingConfig = Field(
        default_factory=MaskingConfig, description="Corrections to what is taken for a secret."
    )
    local: LocalConfig = Field(default_factory=LocalConfig, description="Models that run on this machine.")
    audit: AuditConfig = Field(
        default_factory=AuditConfig, description="The panel of `consensus audit` and the hooks."
    )
    hook: HookConfig = Field(
        default_factory=HookConfig, description="How the hooks for coding agents behave."
    )

    def override_for(self, path: Path | None) -> OverrideConfig | None:
        at = matching_override([each.paths for each in self.overrides], path)
        return None if at is None else self.overrides[at]

    def under(self, override: OverrideConfig | None) -> "EngineConfig":
        """The settings of the documents that fall under `override`, or under none."""
        changes: dict[str, object] = {"overrides": ()}
        if override and override.context is not None:
            changes["context"] = override.context
        if override and override.reviewers:
            changes |= {"reviewers": override.reviewers, "audit": AuditConfig()}
        ruling = override if override and override.rules else self
        engine = self.model_copy(update={**changes, "rules": ruling.rules})
        engine._rules_file = ruling.rules_file
        return engine


class Config(ConfigSection):
    """The configuration of consensus."""

    version: Literal[1] = Field(1, description="The version of this format.")
    consensus_engine: EngineConfig = Field(default_factory=EngineConfig, description="Every setting.")

    @staticmethod
    def from_file(path: str | PathLike[str], *, trusted: bool = True) -> "Config":
        """Read a YAML file. With `trusted=False` it has the limits of a file found in the project."""
        # Imported here, since `load` is built on this module.
        from consensus.config.load import load_file

        return load_file(Path(path), None if trusted else project_root())

    @staticmethod
    def from_mapping(
        data: Mapping[str, Any], *, folder: str | PathLike[str] = ".", trusted: bool = True
    ) -> "Config":
        """Take what a file would hold. Relative paths start at `folder`. `trusted` is as in `from_file`."""
        from consensus.config.load import load_mapping

        return load_mapping(data, Path(folder), None if trusted else project_root())
