import json
from itertools import permutations, product

import pytest

from consensus.core.replies import ObjectionReply
from consensus.evaluation.corpus import load_corpus
from consensus.evaluation.labels import KnownDefect
from consensus.evaluation.matcher import Matcher
from consensus.evaluation.stems import holds_any

CASES = {case.name: case for case in load_corpus(None).cases}
MATCHERS = {name: Matcher(case.flawed.text, case.defects) for name, case in CASES.items()}


def recorded(case):
    objections = json.loads((case.source / "flawed.review.json").read_bytes())["objections"]
    return [ObjectionReply(category="plan", **o) for o in objections if o["severity"] in ("critical", "high")]


REVIEWS = {name: recorded(case) for name, case in CASES.items()}
ALL = [(name, finding) for name, findings in REVIEWS.items() for finding in findings]


def stated(name, finding, **changes):
    return MATCHERS[name].stated(finding.model_copy(update=changes))


def said(name, quote, claim, consequence=""):
    return stated(name, REVIEWS[name][0], quote=quote, claim=claim, consequence=consequence)


def test_the_recorded_reviews_match_one_defect_each():
    matches = [[(name, id) for id in stated(name, finding)] for name, finding in ALL]
    assert sum(len(case.defects) for case in CASES.values()) == 45
    assert len({match for each in matches for match in each}) >= 44
    assert max(map(len, matches)) == 1
    assert sum(bool(stated(name, finding, quote="")) for name, finding in ALL) >= 40


def test_a_label_written_in_korean_needs_no_keywords():
    defect = KnownDefect(
        id="early-drop", problem="복사본을 검증하기 전에 테이블을 삭제하므로 롤백할 수 없다."
    )
    matcher, finding = Matcher("테이블을 삭제한다.", [defect]), ALL[0][1]
    claims = {"복사본 검증 없이 테이블이 삭제되어 롤백이 안 된다.": ["early-drop"], "테이블 이름이 길다.": []}
    for claim, ids in claims.items():
        assert matcher.stated(finding.model_copy(update={"claim": claim})) == ids


@pytest.mark.parametrize(
    "claim",
    [
        "The wording of this line is inconsistent with the house style guide.",
        "No owner is named for this step, and no date is given for it.",
        "This is a security risk and could lead to data loss.",
        "The document lacks a rollback strategy for unexpected failures.",
        "The retry, cache and backup settings are not clearly specified.",
        "There is no monitoring or alerting for the database and the queue.",
        "이 부분은 보안상 문제가 발생할 가능성이 있습니다.",
        "{quote}",
        "The line '{quote}' is wrong and risky.",
    ],
)
def test_a_vague_or_unrelated_claim_fails_with_the_right_quote_and_consequence(claim):
    assert not [f.quote for name, f in ALL if stated(name, f, claim=claim.replace("{quote}", f.quote))]


def test_a_claim_from_another_case_matches_nothing():
    swaps = ((name, f, other.claim) for (name, f), (source, other) in product(ALL, ALL) if name != source)
    assert not [claim for name, finding, claim in swaps if stated(name, finding, claim=claim)]


def test_the_claim_of_another_defect_never_earns_the_quoted_one():
    for name, findings in REVIEWS.items():
        for finding, other in permutations(findings, 2):
            assert stated(name, finding, claim=other.claim) in ([], stated(name, other))


def test_a_claim_at_another_defects_place_earns_neither():
    for name, case in CASES.items():
        for finding, defect in product(REVIEWS[name], case.defects):
            if defect.id not in stated(name, finding):
                assert not stated(name, finding, quote=defect.quotes[0])


def test_an_objection_that_states_two_defects_earns_both():
    name = "runbook-dns-cdn-cutover"
    one, _, other, *_ = REVIEWS[name]
    both = stated(name, one, claim=f"{one.claim} {other.claim}")
    assert set(both) == {"min-ttl-caches-private-pages", "write-methods-not-allowed"}


@pytest.mark.parametrize(
    ("name", "claim", "ids"),
    [
        (
            "runbook-dns-cdn-cutover",
            "Only GET and HEAD are allowed, so POST is rejected.",
            ["write-methods-not-allowed"],
        ),
        ("runbook-dns-cdn-cutover", "The allowed methods may be insufficient.", []),
        ("spec-webhook-delivery", "The retry schedule may not be adequate for 72 hours.", []),
        ("spec-account-deletion", "The search index is never erased.", ["search-index-never-erased"]),
        (
            "spec-password-reset",
            "가입 여부에 따라 404로 응답이 달라져 계정을 열거할 수 있다.",
            ["response-reveals-registration"],
        ),
        (
            "spec-password-reset",
            "모바일 앱의 리프레시 토큰이 재설정 후에도 폐기되지 않는다.",
            ["refresh-tokens-survive-reset"],
        ),
        (
            "spec-password-reset",
            "bulk 큐의 소식지 때문에 재설정 메일이 지연된다.",
            ["reset-mail-behind-newsletter"],
        ),
        ("spec-password-reset", "모바일 화면의 삭제 버튼이 너무 작다.", []),
    ],
)
def test_a_short_claim_with_no_quote(name, claim, ids):
    assert said(name, "", claim) == ids


@pytest.mark.parametrize(
    ("keyword", "text", "holds"),
    [
        ("art", "a start", False),
        ("10", "100 or 10,000 or 210", False),
        ("10", "after 10.", True),
        ("lock", "take_lock()", True),
        ("dry run", "A Dry-Run", True),
        ("사용 기한", "사용기한이", True),
    ],
)
def test_where_a_keyword_counts(keyword, text, holds):
    assert holds_any(text, [keyword]) is holds
