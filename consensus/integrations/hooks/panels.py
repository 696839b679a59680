"""Which panel judges a session: the one from before the agent could edit it."""

import os
from contextlib import suppress

from pydantic import ValidationError

from consensus.config.options import AnyOptions
from consensus.config.setup import Setup
from consensus.core.objection import Mode
from consensus.errors import ConfigError, ConsensusError
from consensus.integrations.hooks import history, waivers
from consensus.integrations.hooks.call import HookCall
from consensus.integrations.hooks.committed import committed_config
from consensus.integrations.hooks.record import Record
from consensus.run.prepare import setup_for

_MODES: tuple[Mode, ...] = ("audit", "review")


def record_setups(call: HookCall, record: Record) -> list[str]:
    """Gives the problems."""
    waived, problems = waivers.current()
    for mode in _MODES:
        try:
            setup = setup_for(_options(call, record.config, record.local), mode, waivers=waived)
            record.setups[mode] = setup.model_dump_json()
        except ConsensusError as error:
            problems.append(f"The panel could not be recorded. {error}")
    return list(dict.fromkeys(problems))


def setup_in_force(call: HookCall, record: Record, mode: Mode) -> tuple[Setup, list[str]]:
    """With a note for the user if the configuration now says something else."""
    config, local = call.flags.config or record.config, call.flags.local or record.local
    options = _options(call, config, local)
    # A hook that says --local must not send anything to the hosted panel of a start that did not.
    if (config, local) == (record.config, record.local) and mode in record.setups:
        with suppress(ValidationError):
            setup = Setup.model_validate_json(record.setups[mode])
            return setup, _if_changed(setup, options, "as it was at the start. A new session takes it up.")
    commit = _commit(call, record)
    waived, notes = waivers.committed(commit, call.root)
    if commit and not (config or os.environ.get("CONSENSUS_CONFIG")):
        with committed_config(commit, call.root) as committed:
            if committed:
                setup = setup_for(options, mode, config=committed, waivers=waived)
                return setup, [*notes, *_if_changed(setup, options, f"as committed in {commit[:12]}.")]
    return setup_for(options, mode, waivers=waived), [*notes, *waivers.if_changed(waived)]


def _options(call: HookCall, config: str | None, local: bool) -> AnyOptions:
    named = call.root / os.path.expanduser(config) if config else None  # noqa: PTH111 - never raises
    return {"config": named, "local": local, "revise": False}


def _commit(call: HookCall, record: Record) -> str | None:
    if record.commit or not (call.root / ".git").exists():
        return record.commit
    return history.head(call.root)


def _if_changed(setup: Setup, options: AnyOptions, used: str) -> list[str]:
    notes = waivers.if_changed(setup.waivers)
    with suppress(ConfigError):
        now = setup_for(options, setup.panel.mode, waivers=list(setup.waivers))
        if now.model_dump_json() == setup.model_dump_json():
            return notes
    return [*notes, f"The configuration has changed. It was used {used}"]
