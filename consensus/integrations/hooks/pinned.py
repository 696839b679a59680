"""Which panel judges a session: the one from before the agent could edit it."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from consensus import ConfigError, ConsensusError, InputError, Waiver
from consensus.config.options import AnyOptions
from consensus.config.setup import Setup, setup_for
from consensus.core.objection import Mode
from consensus.integrations.hooks import history
from consensus.integrations.hooks.call import HookCall
from consensus.integrations.hooks.committed_config import committed_config, committed_evidence
from consensus.integrations.hooks.state import SessionState
from consensus.signoff.waiver_store import NAME, load_waivers, parse_waivers

_MODES: tuple[Mode, ...] = ("audit", "review")
"""A hook audits only diffs, and reviews only plans."""


def pin_setups(call: HookCall, state: SessionState) -> list[str]:
    """Gives the problems."""
    waived, problems = _current_waivers()
    for mode in _MODES:
        try:
            setup = setup_for(_options(call, state.config, state.local), mode, diff=True, waivers=waived)
            state.setups[mode] = setup.model_dump_json()
        except ConsensusError as error:
            problems.append(f"The panel could not be recorded. {error}")
    return list(dict.fromkeys(problems))


def pinned_setup(call: HookCall, state: SessionState, mode: Mode) -> tuple[Setup, list[str]]:
    """With a note for the user if the configuration now says something else."""
    config, local = call.flags.config or state.config, call.flags.local or state.local
    options = _options(call, config, local)
    # A hook that says --local must not send anything to the hosted panel of a start that did not.
    if (config, local) == (state.config, state.local) and mode in state.setups:
        with suppress(ValidationError):
            setup = Setup.model_validate_json(state.setups[mode])
            return setup, _config_change_notes(
                setup, options, "as it was at the start. A new session takes it up."
            )
    commit = _commit(call, state)
    waived, notes = _committed_waivers(commit, call.root)
    if commit and not (config or os.environ.get("CONSENSUS_CONFIG")):
        with committed_config(commit, call.root) as committed:
            if committed:
                setup = setup_for(options, mode, diff=True, config=committed, waivers=waived)
                return setup, [
                    *notes,
                    *_config_change_notes(setup, options, f"as committed in {commit[:12]}."),
                ]
    return setup_for(options, mode, diff=True, waivers=waived), [*notes, *_waivers_change_notes(waived)]


def pinned_consent(call: HookCall, state: SessionState, setup: Setup) -> tuple[Setup, bool | None, list[str]]:
    """The setup with the evidence settings that count, the option `repo`, and notes for the user.

    A file in the work tree counts as committed, since an agent of an earlier session may have edited it.
    """
    flag = call.flags.repo if state.repo is None else state.repo
    if not (call.root / ".git").exists():
        return setup, flag, []
    named = _named(call, call.flags.config or state.config) or os.environ.get("CONSENSUS_CONFIG")
    path = Path(os.path.realpath(os.path.expanduser(named))) if named else None  # noqa: PTH111
    if path and not path.is_relative_to(call.root):
        return setup, True if flag is None and setup.consenting_project == call.root else flag, []
    commit = state.commit if state.started else _commit(call, state)
    committed = committed_evidence(commit, call.root, path)
    notes = []
    if flag is None and committed.repository != setup.evidence.repository:
        now = "open" if committed.repository else "closed"
        notes = [f"The repository is {now}: for a hook, evidence.repository counts as committed."]
    # Whatever either version excludes stays closed.
    evidence = setup.evidence.model_copy(
        update={"repository": committed.repository, "exclude": committed.excludes_with(setup.evidence)}
    )
    if flag is None and (committed.repository or notes):
        flag = committed.repository
    return setup.model_copy(update={"evidence": evidence}), flag, notes


def _options(call: HookCall, config: str | None, local: bool) -> AnyOptions:
    return {"config": _named(call, config), "local": local, "revise": False}


def _named(call: HookCall, config: str | None) -> Path | None:
    return call.root / os.path.expanduser(config) if config else None  # noqa: PTH111 - never raises


def _commit(call: HookCall, state: SessionState) -> str | None:
    if state.commit or not (call.root / ".git").exists():
        return state.commit
    return history.head(call.root)


def _config_change_notes(setup: Setup, options: AnyOptions, used: str) -> list[str]:
    notes = _waivers_change_notes(setup.waivers)
    with suppress(ConfigError):
        now = setup_for(options, setup.panel.mode, diff=True, waivers=list(setup.waivers))
        if now.model_dump_json() == setup.model_dump_json():
            return notes
    return [*notes, f"The configuration has changed. It was used {used}"]


def _current_waivers() -> tuple[list[Waiver], list[str]]:
    return _waivers_or_warning(load_waivers)


def _committed_waivers(commit: str | None, root: Path) -> tuple[list[Waiver], list[str]]:
    file = history.files(commit, root).get(root / NAME) if commit else None
    return _waivers_or_warning(lambda: parse_waivers(history.content(file, root))) if file else ([], [])


def _waivers_change_notes(used: Sequence[Waiver]) -> list[str]:
    with suppress(InputError):
        if set(load_waivers()) == set(used):
            return []
    return [f"Changes to {NAME} do not count in this session. Check who made them."]


def _waivers_or_warning(load: Callable[[], list[Waiver]]) -> tuple[list[Waiver], list[str]]:
    """With a note for the user. A damaged file must not switch the audit off."""
    try:
        return load(), []
    except InputError as error:
        return [], [f"No waiver counts. {error}"]
