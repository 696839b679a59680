"""A hook as a process: whatever happens, exit 0, and one JSON object or nothing on stdout."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from consensus import ConsensusError
from consensus.integrations.hooks import answers, handlers
from consensus.integrations.hooks.call import (
    MARGIN,
    MAX_EVENT_BYTES,
    HookCall,
    enter_project,
    event_from,
    flags_from,
)
from consensus.integrations.hooks.state import path_for
from consensus.paths import main_worktree, project_root


def run(name: str, arguments: Sequence[str]) -> None:
    # The real stdout is put aside, so that no dependency or child process can write to it.
    try:
        out = os.fdopen(os.dup(1), "w", encoding="ascii")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except OSError:
        return
    first = threading.Lock()

    def say(answer: dict[str, Any]) -> None:
        if first.acquire(blocking=False):
            with suppress(OSError), out:
                out.write(json.dumps(answer) + "\n" if answer else "")

    def abandon() -> None:
        say(answers.not_checked(name, "It ran out of time. Raise --deadline and the hook's timeout."))
        os._exit(0)

    def watch(deadline: float) -> None:
        # For what cannot be cancelled: a stdin that never closes, a stuck Git, a thread that will not end.
        timer = threading.Timer(deadline + MARGIN * 0.75, abandon)
        timer.daemon = True
        timer.start()

    say(respond(name, arguments, lambda: sys.stdin.buffer.read(MAX_EVENT_BYTES + 1), watch))


def respond(
    name: str,
    arguments: Sequence[str],
    read: Callable[[], bytes],
    watch: Callable[[float], None] = lambda deadline: None,
) -> dict[str, Any]:
    if os.environ.get("CONSENSUS_REVIEWER") == "1":
        # This agent is one of our reviewers. To audit it would start another.
        return {}
    try:
        began, flags = time.monotonic(), flags_from(arguments)
        watch(flags.deadline)
        event, other = event_from(read()), _work_tree()
        call = _enter_original_root(HookCall(flags, event, enter_project(), began))
        if name == "stop":
            return handlers.stop(call, other)
        return handlers.start(call) if name == "start" else handlers.plan(call, other)
    except ConsensusError as error:
        return answers.not_checked(name, str(error))
    except BaseException as error:
        return answers.not_checked(name, answers.crash_message(error))


def _enter_original_root(call: HookCall) -> HookCall:
    """A session that has moved from the main work tree into another keeps its record and its panel."""
    main = replace(call, root=main_worktree(call.root))
    if call.session and not os.path.lexists(path_for(call)) and os.path.lexists(path_for(main)):
        os.chdir(main.root)
        return main
    return call


def _work_tree() -> Path | None:
    """The one that the agent has moved to, if any. Its folder may be gone."""
    with suppress(OSError):
        if ((root := project_root()) / ".git").exists():
            return root
    return None
