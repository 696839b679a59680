"""The page's one entry for each defect, and the section that it belongs in."""

from typing import Literal, NamedTuple

from consensus.core.defects import Defect
from consensus.core.lookups import Citation
from consensus.core.objection import STANDING
from consensus.core.result import Objection, Result
from consensus.core.waivers import Waiver
from consensus.reports.evidence import citations_of
from consensus.reports.wording import defect_details

PageSection = Literal["unresolved", "inherited", "fixed", "waivers", "residual-risk", "set-aside"]
Tone = Literal["bad", "warn", "good", "plain"]


class DefectView(NamedTuple):
    defect: Defect
    claims: list[Objection]
    """The first speaks for the defect."""
    section: PageSection
    status: str
    tone: Tone
    progress: str | None
    """What has become of it since the last run."""
    waivers: list[Waiver]

    @property
    def id(self) -> str:
        return self.defect.id

    @property
    def lead(self) -> Objection:
        return self.claims[0]

    @property
    def located(self) -> Objection:
        """The claim that gives the defect its line."""
        return next((claim for claim in self.claims if claim.line), self.lead)

    @property
    def evidence(self) -> list[Citation]:
        return citations_of(self.claims)

    @property
    def raised(self) -> str | None:
        """Why it blocks, if its seat rated it lower."""
        reasons = (change.reason for change in self.lead.history if change.by == "triage")
        return next((reason for reason in reasons if reason.startswith("Raised from ")), None)


def excerpt_lines(cited: Citation) -> list[tuple[int, str, bool]]:
    """Each line's number, its text, and whether the quote is on it."""
    if cited.line is None or cited.excerpt_line is None:
        return []
    quoted = range(cited.line, cited.line + cited.quote.count("\n") + 1)
    lines = enumerate(cited.excerpt.split("\n"), cited.excerpt_line)
    return [(number, text, number in quoted) for number, text in lines]


def defect_views(result: Result) -> list[DefectView]:
    """Those that stand first, then the gravest."""
    risks = {risk.id for risk in result.residual_risk}
    follows_a_run = any(objection.previously for objection in result.objections)
    found = []
    for defect, claims in defect_details(result):
        section = _section(defect, is_risk=not risks.isdisjoint(defect.objection_ids))
        status, tone = _label(defect, claims[0], section)
        progress = _progress(defect, claims) if follows_a_run else None
        waivers = [waiver for waiver in result.waivers if waiver.id in defect.objection_ids]
        found.append(DefectView(defect, claims, section, status, tone, progress, waivers))
    return found


def _section(defect: Defect, *, is_risk: bool) -> PageSection:
    if defect.stands:
        return "unresolved"
    if defect.status == "inherited":
        return "inherited"
    if defect.status == "waived":
        return "waivers"
    if defect.status == "fixed":
        return "fixed"
    return "residual-risk" if is_risk else "set-aside"


def _label(defect: Defect, lead: Objection, section: PageSection) -> tuple[str, Tone]:
    if section == "unresolved":
        return "disputed" if defect.status == "disputed" else "unresolved", "bad"
    if section == "fixed":
        # The text shown is the submitted one: a line that only the revision mends must not look safe.
        by_revision = any(change.round > 1 and change.status == "fixed" for change in lead.history)
        return ("fixed in the revision", "plain") if by_revision else ("fixed", "good")
    if defect.status not in STANDING:
        return defect.status, "warn" if defect.status in ("waived", "inherited") else "plain"
    if section == "set-aside":
        return "changed in the revision", "plain"
    return "minor" if defect.required else "advisory", "warn"


def _progress(defect: Defect, claims: list[Objection]) -> str | None:
    if defect.status == "inherited":
        return None
    before = [claim.previously for claim in claims if claim.previously]
    if not before:
        return "new" if defect.blocker and defect.required else None
    stood = any(status in STANDING for status in before)
    if defect.stands:
        return "still standing" if stood else "standing again"
    return "stood in the last run" if stood else "closed earlier"
