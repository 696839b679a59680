"""What every format says, in the same words. Nothing here is escaped: that is each format's job."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from consensus.core.defects import Defect
from consensus.core.gate import NOT_IN_FILE
from consensus.core.ledger import BASE
from consensus.core.objection import STANDING
from consensus.core.result import Objection, Result, SeatResult, Spend
from consensus.core.waivers import Waiver
from consensus.edits.partial import has_writable_edits

_NOT_FILES = ("-", "<stdin>", "<text>")
_PLAIN_PATH = re.compile(r"[\w./][\w./:-]*")


class Headline(NamedTuple):
    """The first line of a report, in this order."""

    verdict: str
    path: str
    summary: str
    disclosures: list[str]


class NextStep(NamedTuple):
    advice: str
    details: list[str]
    """The seats that failed, the questions for the author, and the commands that help."""
    revision: str | None
    """Where to find a revision that is not in the user's file."""


class DefectDetail(NamedTuple):
    """A defect, with the objections that state it."""

    defect: Defect
    objections: list[Objection]

    @property
    def lead(self) -> Objection:
        """The one whose words and place a report shows."""
        return self.objections[0]


def defect_details(result: Result) -> list[DefectDetail]:
    """Those that stand first, then the gravest."""
    by_id = {objection.id: objection for objection in result.objections}
    return [DefectDetail(defect, [by_id[id] for id in defect.objection_ids]) for defect in result.defects]


def standing(result: Result) -> list[DefectDetail]:
    return [each for each in defect_details(result) if each.defect.stands]


def headline(result: Result, *, brief: bool = False) -> Headline:
    """`brief` is for a row among many, which does not count inherited defects if there are none."""
    required = [seat for seat in result.seats if seat.gate == "required"]
    stands = [defect for defect in result.defects if defect.stands]
    verdict: str = result.verdict
    if result.passed:
        summary = f"{pluralize(len(required), 'required seat')} agreed"
        if result.inherited and not result.waivers:
            summary = summary.replace("agreed", "found nothing new")
        if result.waivers:
            summary = f"relies on {pluralize(len(result.waivers), 'waiver')}, " + summary.replace(
                "agreed", "otherwise agreed"
            )
        if result.exit_code == NOT_IN_FILE:
            verdict += " (revision only)" if result.revised else " (earlier text only)"
        elif result.written:
            verdict += " (revised)"
    elif stands:
        summary = pluralize(len(stands), "unresolved defect")
        if disputed := sum(defect.status == "disputed" for defect in stands):
            summary += f" ({disputed:,} disputed)"
    else:
        verdict += " (incomplete)"
        absent = sum(seat.vote == "NO_RESULT" for seat in required)
        summary = f"no result from {absent} of {pluralize(len(required), 'required seat')}"
    if result.base and (result.inherited or not brief):
        summary += f", {pluralize(len(result.inherited), 'inherited defect')}"
    if result.mode == "review":
        summary += f", {pluralize(result.rounds, 'round')}"
    if result.passed and result.disagreement_flag:
        summary += ", an advisory seat disagrees"
    return Headline(verdict, result.path, summary, result.disclosures)


def next_step(
    result: Result, *, may_waive: bool = True, commands: bool = True, questions: bool = True
) -> NextStep:
    """It names no section, since every format shows it.

    `commands` is False for a reader with no command line, and `questions` where the defects show them.
    """
    stands = [defect for defect in result.defects if defect.stands]
    aside = result.revised and not result.written
    advice = _after_pass(result) if result.passed else _after_fail(result, stands)
    if aside and not result.passed:
        advice += " The revision did not pass, and your document is unchanged."
    absent = [s for s in result.seats if s.gate == "required" and (s.error or s.vote == "NO_RESULT")]
    details = [f"No result from {seat.name}: {seat.error or 'it was not asked'}" for seat in absent]
    if questions:
        details += [f"{defect.id} asks: {defect.question}" for defect in stands if defect.question]
    if commands and not result.passed:
        details += _suggested_commands(result, stands, may_waive=may_waive)
    return NextStep(advice, details, result.final_path if aside else None)


def _suggested_commands(result: Result, stands: list[Defect], *, may_waive: bool) -> Iterator[str]:
    has_fixes = has_writable_edits(result)
    if has_fixes and result.final_path:
        yield f"To keep the fixes that were checked: `{_apply_command(result)} --partial`"
    needs_person = has_fixes or result.stop_reason == "needs_human" or any(d.question for d in stands)
    if stands and needs_person and result.mode == "review" and result.path not in _NOT_FILES:
        yield "To answer or decide as it runs: review the file with `--interactive`"
    if stands and may_waive:
        id = stands[0].id if len(stands) == 1 else "ID"
        yield f"To overrule a defect on the record: `consensus waive {id} --reason TEXT`"


def _after_pass(result: Result) -> str:
    if result.exit_code == NOT_IN_FILE:
        if not result.revised:
            if result.mode == "audit":
                return "What was audited changed during the run, so this PASS is out of date. Run again."
            return "The file changed during the run, so this PASS is not for what it holds now. Run again."
        if result.path in _NOT_FILES:
            return "The revision passed, not the text you gave. Read its changes, then use it."
        if result.final_path:
            return f"`{_apply_command(result)}` writes the revision to your file. Read its changes first."
        return "Your file is unchanged. Read the changes, then use the revision, or run with --write."
    if result.written:
        return "The revision passed and is now in your file. Read its changes before you use it."
    if result.waivers:
        return "This passes only because of waivers. Check that their reasons still hold."
    if result.inherited:
        return "The change adds no defect. The inherited ones are still there, and block without --since."
    if result.disagreement_flag:
        return "Nothing blocks, but an advisory seat objects. Weigh its reasons."
    return "Nothing blocks. Weigh the points that remain." if result.residual_risk else "Nothing to fix."


def _apply_command(result: Result) -> str:
    """A name that a shell or a report could misread is left for the reader to fill in."""
    folder = PurePath(result.final_path or "").parent
    listed = folder.parts[-3:] == (".consensus", "runs", result.run_id)
    run = result.run_id if listed else folder.as_posix()
    words = [run if _PLAIN_PATH.fullmatch(run) else "RECORD_FOLDER"]
    if not result.project_path or PurePath(result.project_path).is_absolute():
        words.append(result.path if _PLAIN_PATH.fullmatch(result.path) else "FILE")
    return " ".join(["consensus apply", *words])


def _after_fail(result: Result, stands: list[Defect]) -> str:
    fix = f"Fix the unresolved {'defect' if len(stands) == 1 else 'defects'}"
    if result.stop_reason == "budget":
        lead = f"{fix}, or raise" if stands else "Raise"
        return f"The budget ran out. {lead} --budget and run again: answered calls are not paid for twice."
    if not stands:
        return f"The {result.mode} is not complete. Fix the cause below, then run again."
    match result.stop_reason:
        case "incomplete":
            return f"The {result.mode} is not complete. {fix} and the cause below, then run again."
        case "needs_human" if any(defect.question for defect in stands):
            return "Only you can settle this. Put the answers in the document, then run again."
        case "needs_human":
            return f"The panel left this to you. {fix}, then run again."
        case "round_cap":
            return f"The round limit was reached. {fix}, or run again with a higher --max-rounds."
        case "stalled":
            return (
                f"The reviser got no further. {fix} yourself, then run again. "
                "On the same text the journal repeats its answers: --fresh asks again."
            )
        case "review_only" if result.mode == "review":
            return f"{fix}, or run without --no-revise to have edits proposed."
    return f"{fix}, then run again."


def waiver_byline(waiver: Waiver) -> str:
    end = f"until {waiver.until}" if waiver.until else "with no end date"
    return f"by {waiver.by} on {waiver.at[:10]}, {end}"


def cost_line(spend: Spend) -> str:
    calls = pluralize(spend.calls, "call") + (
        f", {spend.cached_calls:,} cached" if spend.cached_calls else ""
    )
    tokens = f"{spend.input_tokens:,} tokens in, {spend.output_tokens:,} out"
    return f"{calls}, {tokens}, cost {dollars(spend.cost_usd)}{_cache_note(spend)}"


def _cache_note(spend: Spend) -> str:
    if not (spend.cache_read_tokens or spend.cache_write_tokens):
        return ""
    saving = spend.cache_saving_usd
    effect = f", {'saved' if saving > 0 else 'added'} {dollars(abs(saving))}" if saving else ""
    return f" (prompt cache: {spend.cache_read_tokens:,} read, {spend.cache_write_tokens:,} written{effect})"


def dollars(cost: float | None) -> str:
    if cost is None:
        return "unknown"
    if 0 < cost < 0.0001:
        return "under $0.0001"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def substitute_model(seat: SeatResult) -> str | None:
    """The model that answered, unless it is the one that was asked for, with or without its provider."""
    served = seat.served_model
    return None if not served or f"/{seat.model}".endswith(f"/{served}") else served


def place(objection: Objection, *, revised: bool) -> str:
    line, final = objection.line, objection.final_line
    if objection.file:
        return f"{objection.file}:{objection.file_line}" if objection.file_line else objection.file
    if objection.quote_repeated:
        return "quote on several lines"
    if line is None and objection.status == "fixed" and objection.quote.strip():
        return "in an earlier version"
    if line is None:
        return "quote not found" if objection.quote.strip() else "no quote"
    if objection.line_in_revision:
        return f"line {line} of {'the' if final else 'an earlier'} revision"
    if not revised or final == line:
        return f"line {line}"
    return f"line {line} ({final} in the revision)" if final else f"line {line} (changed in the revision)"


def triage_note(each: DefectDetail) -> list[tuple[str, str]]:
    """Why a defect blocks, as labels and words, where that is not simply what its seat said."""
    return [*_triage_note(each), *base_note(each.lead)]


def base_note(objection: Objection) -> list[tuple[str, str]]:
    """What the check against the base said, if the status rests on it."""
    changes = [c for c in objection.history if c.by == BASE and c.status == objection.status]
    return [("Against the base", changes[-1].reason)] if changes else []


def _triage_note(each: DefectDetail) -> list[tuple[str, str]]:
    lead = each.lead
    last = {change.by: change.reason for change in lead.history}
    if lead.status == "disputed":
        sides = (("Triage disputes it", "triage"), ("The seat's check", "check"))
        return [(label, last[by]) for label, by in sides if by in last]
    if lead.status == "deferred" and "triage" in last:
        return [("Triage deferred it", last["triage"])]
    # A seat's own blocker needs no raising to stand.
    raised = [_raising(o) for o in each.objections if o.blocker and o.required and o.status in STANDING]
    return [("Triage", raised[0])] if raised and all(raised) else []


def _raising(objection: Objection) -> str:
    reasons = (change.reason for change in objection.history if change.by == "triage")
    return next((reason for reason in reasons if reason.startswith("Raised from ")), "")


def pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
