"""The three hooks, and when each gives up. `panels` and `judge` are heavy, so they are imported late."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from consensus import ConsensusError, InputError
from consensus.files.git import snapshot
from consensus.integrations.hooks import answers, history, worktrees
from consensus.integrations.hooks.answers import HookVerdict
from consensus.integrations.hooks.call import HookCall
from consensus.integrations.hooks.state import SessionState, Streak, load, save

MAX_BLOCKS = 3


def start(call: HookCall) -> dict[str, Any]:
    known, lost = load(call)
    # A resumed or compacted session starts again under its id, with the agent's changes in the tree.
    if known.started and (call.session or call.event.get("source") in ("resume", "compact")):
        return answers.allow(save(call, known))
    if not known.started and (known.stop.blocks or call.event.get("source") == "compact"):
        return answers.allow(lost)
    from consensus.integrations.hooks.pinned import pin_setups

    state = SessionState(started=True, config=call.flags.config, local=call.flags.local, repo=call.flags.repo)
    problems = pin_setups(call, state)
    try:
        state.tree, state.commit = snapshot(call.root), history.head(call.root)
        state.worktrees = worktrees.trees_now(call.root)
    except ConsensusError as error:
        problems.append(f"Changes cannot be audited. {error}")
    return answers.allow(lost, *problems, save(call, state))


def stop(call: HookCall, standing_in: Path | None) -> dict[str, Any]:
    """Gates the project, then each worktree that the agent has been in, up to the first that blocks."""
    session, lost = load(call)
    seen = [*map(Path, session.entered), *worktrees.visited(call, standing_in)]
    listed = worktrees.others(call.root)
    entered = [folder for folder in listed if folder in seen]
    new = [folder for folder in listed if session.started and str(folder) not in session.worktrees]
    if new or session.entered != list(map(str, entered)):
        session.entered = list(map(str, entered))
        session.worktrees |= worktrees.first_trees(new, session.commit)
        save(call, session)
    answer = _gate(call, session, lost)
    # It may be another session's, whose changes this agent must not be sent to fix.
    if unseen := ", ".join(str(folder) for folder in new if folder not in entered):
        answer = answers.with_note(
            answer, f"New worktrees are NOT audited until the agent stops in them: {unseen}."
        )
    for folder in entered:
        if "decision" not in answer:
            there = _gate_worktree(replace(call, worktree=folder), session)
            there = answers.with_place(there, f"In the worktree {folder}:")
            answer = answers.with_note(there, answers.note_of(answer))
    if standing_in not in (None, call.root, *entered):
        return answers.with_note(answer, f"The agent is in {standing_in}, whose changes were NOT audited.")
    return answer


def _gate_worktree(call: HookCall, session: SessionState) -> dict[str, Any]:
    """With the session's panel and waivers, which the worktree's own files cannot change."""
    own, lost = load(call)
    try:
        if session.started:
            own = replace(session, tree=session.worktrees.get(str(call.folder)), stop=own.stop)
        return _gate(call, own, lost)
    except ConsensusError as error:
        return answers.not_checked("stop", str(error))


def _gate(call: HookCall, state: SessionState, lost: str) -> dict[str, Any]:
    tree, problem = "", None
    try:
        tree = snapshot(call.folder)
        # With no start, HEAD is held only from a block to its end: committing is no answer to one.
        if not state.tree or not (state.started or state.stop.blocks):
            state.commit = history.head(call.root)
            state.tree = history.tree_of(history.head(call.folder), call.folder)
    except ConsensusError as error:
        if not state.tree:
            raise
        problem = error
    if tree in (state.tree, state.stop.passed):
        if not (state.stop.blocks or state.stop.standing):
            return answers.allow(lost)
        return _record_and_answer("stop", call, state, state.stop.passed or tree, HookVerdict("pass"), lost)
    if tree == state.stop.given_up:
        return _reminder(state.stop)
    from consensus.integrations.hooks.judge import judge_changes

    return _record_and_answer("stop", call, state, tree, judge_changes(call, state, tree, problem), lost)


def plan(call: HookCall, standing_in: Path | None) -> dict[str, Any]:
    if call.event.get("tool_name", "ExitPlanMode") != "ExitPlanMode":
        return {}
    given = call.event.get("tool_input")
    text = given.get("plan") if isinstance(given, dict) else None
    if not isinstance(text, str) or not text.strip():
        raise InputError("The event holds no plan in tool_input.plan.")
    data = text.encode(errors="replace")
    subject = hashlib.sha256(data).hexdigest()
    state, lost = load(call)
    visited = worktrees.visited(call, standing_in)
    folder = next((each for each in visited if each in worktrees.others(call.root)), call.root)
    if subject == state.plan.given_up and (
        not state.plan.evidence or state.plan.evidence == snapshot(folder)
    ):
        return _reminder(state.plan)
    from consensus.integrations.hooks.judge import judge_plan

    return _record_and_answer("plan", call, state, subject, judge_plan(call, state, data, folder), lost)


def _record_and_answer(
    name: str, call: HookCall, state: SessionState, subject: str, verdict: HookVerdict, lost: str
) -> dict[str, Any]:
    streak = state.stop if name == "stop" else state.plan
    earlier, notes = streak.standing, [lost, *verdict.notes]
    found = verdict.text if verdict.kind == "fail" else answers.unchecked_message(name, verdict.text)
    if verdict.kind == "incomplete" and earlier:
        found += f"\nFound earlier, and not known to be fixed:\n{earlier}"
    if verdict.kind == "pass":
        streak.blocks, streak.standing, streak.given_up = 0, "", None
        streak.passed = None if verdict.overtaken else subject
        return answers.allow(verdict.text, *notes, save(call, state))
    if verdict.kind == "incomplete" and not verdict.strict:
        streak.blocks = 0
        return answers.allow(found, *notes, save(call, state))

    if verdict.kind == "fail":
        streak.standing = found
    spent = streak.blocks >= MAX_BLOCKS
    streak.blocks, streak.given_up = (0, subject) if spent else (streak.blocks + 1, None)
    unsaved = save(call, state)
    if spent:
        return answers.allow(f"NOT PASSED. Let through after {MAX_BLOCKS} blocks in a row.", found, *notes)
    if unsaved and (name == "plan" or call.event.get("stop_hook_active")):
        # Blocks that cannot be counted would never end.
        return answers.allow("NOT PASSED. Let through, since blocks cannot be counted.", unsaved, found)
    return answers.block(name, _reason(name, verdict, found, streak.blocks), [*notes, unsaved])


def _reason(name: str, verdict: HookVerdict, found: str, blocks: int) -> str:
    subject, retry = ("changes", "finish") if name == "stop" else ("plan", "submit it")
    if verdict.kind == "fail":
        advice = (
            f"Fix each finding in your {subject}, then {retry} again. If one is wrong, tell the user why."
        )
    else:
        advice = "This project needs a complete review. Remove the cause if it is yours, or tell the user."
    return f"consensus: block {blocks} of at most {MAX_BLOCKS}. {advice}\n{found}"


def _reminder(streak: Streak) -> dict[str, Any]:
    return answers.allow("Still NOT PASSED, and nothing has changed since.", streak.standing)
