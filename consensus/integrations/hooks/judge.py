"""Puts the changes or the plan to the session's panel, within the hook's deadline."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from consensus import ConsensusError, InputError, Result
from consensus.config.setup import Setup
from consensus.core.lookups import REPO_HINT
from consensus.core.objection import Mode
from consensus.files.changes import NoChanges, changes_since, snapshot
from consensus.files.document import Document, document_from
from consensus.integrations.hooks import answers, history
from consensus.integrations.hooks.answers import HookVerdict
from consensus.integrations.hooks.call import MARGIN, HookCall
from consensus.integrations.hooks.findings import how_to_waive, verdict_of
from consensus.integrations.hooks.pinned import pinned_consent, pinned_setup
from consensus.integrations.hooks.state import SessionState, path_for, write_private
from consensus.paths import project_path
from consensus.run.session import Session
from consensus.store import record as runs

_NO_WAITING = {"timeout_seconds": 0.001, "local_timeout_seconds": 0.001, "max_attempts": 1}


def judge_changes(
    call: HookCall, state: SessionState, tree: str, problem: ConsensusError | None
) -> HookVerdict:
    def judge(setup: Setup, repo: bool | None) -> HookVerdict:
        if problem:
            raise problem
        base, notes = state.tree, []
        if not base or not history.exists(base, call.root):
            base = history.tree_of(state.commit, call.root)
            notes = ["Git has pruned the tree of this session's start, so its commit stands in for it."]
        try:
            document = changes_since(base, call.folder)
        except NoChanges:
            return HookVerdict("pass")
        verdict = _run(call, setup, repo, document)
        verdict.notes += notes
        if verdict.kind == "pass" and snapshot(call.folder) != tree:
            verdict.overtaken = True
            verdict.notes.append("Files changed during the audit. The next stop audits them.")
        return verdict

    return _with_panel(call, state, "audit", judge)


def judge_plan(call: HookCall, state: SessionState, data: bytes, folder: Path) -> HookVerdict:
    """`folder` is the work tree that the plan is about."""

    def judge(setup: Setup, repo: bool | None) -> HookVerdict:
        # Blockers are kept by path, so one path for the session has those of its last plan checked.
        path = path_for(call).with_suffix(".plan")
        document = replace(document_from(data, "the plan"), path=path, project=folder)
        reads_files = repo or (setup.context and (folder / ".git").exists())
        state.plan.evidence = snapshot(folder) if reads_files else None
        # To a person a plan is in no file, so its waivers are those of piped text.
        waivers = [w.model_copy(update={"path": project_path(path)}) for w in setup.waivers if w.path is None]
        write_private(path, data)
        try:
            waived = setup.model_copy(update={"waivers": tuple(waivers)})
            verdict = _run(call, waived, repo, document, _record_plan_verdict)
        finally:
            path.unlink(missing_ok=True)
        if REPO_HINT in verdict.notes:
            if state.hinted:
                verdict.notes.remove(REPO_HINT)
            state.hinted = True
        return verdict

    return _with_panel(call, state, "review", judge)


def _record_plan_verdict(result: Result, *, late: str = "") -> HookVerdict:
    """A plan that fails leaves a run record, which is where `consensus waive` finds an id."""
    verdict = verdict_of(result, late=late)
    if verdict.kind == "fail":
        folder = runs.runs_folder() / result.run_id
        unfiled = result.model_copy(update={"project_path": None})
        try:
            runs.prepare_folder(folder, [])
            runs.save_run(unfiled, result.texts.final.encode(), folder)
            verdict.notes.append(how_to_waive(result))
        except (OSError, InputError) as error:
            verdict.notes.append(
                f"These findings cannot be waived, since their record was not saved: {error}"
            )
    return verdict


def _with_panel(
    call: HookCall, state: SessionState, mode: Mode, judge: Callable[[Setup, bool | None], HookVerdict]
) -> HookVerdict:
    try:
        setup, notes = pinned_setup(call, state, mode)
        setup, repo, about_consent = pinned_consent(call, state, setup)
    except ConsensusError as error:
        return HookVerdict("incomplete", str(error))
    try:
        verdict = judge(setup, repo)
    except ConsensusError as error:
        verdict = HookVerdict("incomplete", str(error))
    except Exception as error:
        verdict = HookVerdict("incomplete", answers.crash_message(error))
    return replace(verdict, notes=[*notes, *about_consent, *verdict.notes], strict=setup.block_incomplete)


def _run(
    call: HookCall,
    setup: Setup,
    repo: bool | None,
    document: Document,
    rule: Callable[..., HookVerdict] = verdict_of,
) -> HookVerdict:
    if result := asyncio.run(_within(call.seconds_left, setup, repo, document)):
        return rule(result)
    late = f"The hook's deadline of {call.flags.deadline} s passed. Raise it with `hook install --deadline`."
    # The replies that came in time are in the journal. One slow seat must not cost us the others' findings.
    hurried = setup.model_copy(update={"calls": setup.calls.model_copy(update=_NO_WAITING)})
    result = asyncio.run(_within(MARGIN / 3, hurried, repo, document))
    return rule(result, late=late) if result else HookVerdict("incomplete", late)


async def _within(seconds: float, setup: Setup, repo: bool | None, document: Document) -> Result | None:
    async with Session({"revise": False, "repo": repo}, setup) as session:
        try:
            return await asyncio.wait_for(session.run(document), seconds)
        except TimeoutError:
            return None
