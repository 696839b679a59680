# The configuration of consensus, with every default written out. Copy it and keep what you change.
# The first of these is used, alone: --config FILE, $CONSENSUS_CONFIG, consensus.yaml in the
# project, consensus.yaml in your own config folder. Reference: docs/reference/configuration.md.
version: 1

consensus_engine:
  # The most reviews of one document; N rounds allow N-1 revisions. Unset, it is 3, or 2 with --local.
  # max_rounds: 3

  # The deadline of each request, from its start to the last byte. Reasoning models are slow.
  timeout_seconds: 300

  # How long an advisory seat may go on after the required seats have answered.
  advisory_grace_seconds: 30

  # How long seats on one model wait for the first to fill the prompt cache. 0 starts them together.
  cache_wait_seconds: 10

  # An objection at or above this blocks: critical, high, medium or low.
  blocking_severity: high

  retry_policy:
    max_attempts: 3 # for each model, the first try included
    backoff: exponential # or constant
    base_delay_ms: 1000

  # Your account's rate limits, by provider. All the documents of a batch share them.
  # limits:
  #   openai: {requests_per_minute: 500, tokens_per_minute: 200000}

  # Unset, the panel is the one below, and a seat whose key is missing moves, disclosed, to a
  # provider that has one. A panel that you write is never altered, beyond its own fallbacks.
  # reviewers:
  #   - {role: architect, model: openai/gpt-6.2-sol}
  #   - {role: security, model: anthropic/claude-sonnet-5-5}
  #   - {role: plan, model: gemini/gemini-3.8-flash}
  #
  # A seat's keys:
  #   role       architect, security, plan, scope, code, auditor, or the path of your own .md file
  #   model      provider/name, as LiteLLM spells it, or local/NAME
  #   name       by default the role
  #   gate       required (the default) decides, advisory is reported, off is never called
  #   fallbacks  models to try in turn, such as [zai/glm-5.3]
  # Beside any model: temperature, max_tokens, input_cost_per_token, output_cost_per_token, and,
  # unless this file is merely found in the project, api_base, api_key_env, headers, api_version,
  # stream and reasoning_effort.

  triage:
    # model: openai/gpt-6.2-sol
    # Without a model, triage and the reviser use the first required seat's.
    auto_accept_severity: critical # triage cannot dismiss such blockers; none lets it examine all
    auto_dismiss_role_mismatch: true # dismiss non-blockers outside their seat's role
    defer_threshold: medium # non-blockers below this are dismissed, the rest examined
    raise_severity: true # triage may raise a non-blocker to a blocker; false sends it blockers only

  reviser:
    # model: openai/gpt-6.2-sol
    max_growth: 0.5 # edits may add 50% to the submitted text, and always 2 KB

  fallback_disclosure:
    required: true # cannot be false
    format: "[FALLBACK: {original} → {substitute}]"

  artifact_isolation:
    strip_conversation_history: true # cannot be false
    strip_user_framing: true # false lets --focus reach the reviewers
    include_round_metadata: false # true tells reviewers which round it is

  evidence:
    repository: false # true lets models look things up in tracked files, which sends them code
    exclude: [] # files that stay closed, as in [customers/, "*.csv"]
    batches: 2 # how often a model may look things up before it must answer
    batch_size: 12 # look-ups at once; fewer where a local model's window needs it

  masking:
    secrets: [] # masked wherever they stand, as in [acme_live_*]
    secret_names: [] # variables, keys and options whose values are masked, as in [DB_PIN]
    not_secrets: [] # exact values that reviewers may see

  local:
    # Dealt out in turn by --local. Unset, it is qwen3.5-4b, with the fallback granite-3.3-2b.
    # For three model families:
    # models: [qwen3.5-4b, gemma-4-e4b, granite-4.1-8b]
    checklist: true # small models answer a few narrow questions; false gives them the full prompts
    context_tokens: 16384 # prompt and reply together
    timeout_seconds: 1800

  audit:
    # The seats of `consensus audit` and `consensus hook stop`. Unset, they are the reviewers above,
    # if any are written; else Claude and GPT as required, and GLM as advisory.
    # reviewers:
    #   - {name: gpt, role: auditor, model: cli/codex}
    #   - {name: glm, role: auditor, model: zai/glm-5.3, gate: advisory}

  # rules: rules.md # your team's own requirements; a breach blocks
  # rules_reviewer: {model: anthropic/claude-sonnet-5-5} # by default, the first required seat's

  # Other settings by path. Only the last override that matches a document applies.
  # overrides: [{paths: [specs/], profile: quick, rules: specs/rules.md}]

  hook:
    on_incomplete: allow # in an outage, let the agent stop and warn the user; or block
