"""Which waivers count in a session: those from before the agent could add one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.integrations.hooks import history
from consensus.signoff.waiver_store import NAME, load_waivers, waivers_in


def current() -> tuple[list[Waiver], list[str]]:
    return _or_none(load_waivers)


def committed(commit: str | None, root: Path) -> tuple[list[Waiver], list[str]]:
    file = history.files(commit, root).get(root / NAME) if commit else None
    return _or_none(lambda: waivers_in(history.content(file, root))) if file else ([], [])


def if_changed(used: Sequence[Waiver]) -> list[str]:
    with suppress(InputError):
        if set(load_waivers()) == set(used):
            return []
    return [f"Changes to {NAME} do not count in this session. Check who made them."]


def _or_none(load: Callable[[], list[Waiver]]) -> tuple[list[Waiver], list[str]]:
    """With a note for the user. A damaged file must not switch the audit off."""
    try:
        return load(), []
    except InputError as error:
        return [], [f"No waiver counts. {error}"]
