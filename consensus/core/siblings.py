"""The other documents that the consistency seat reads, and what its objections quote from them."""

from collections.abc import Sequence

from consensus.core.artifact import PLACEHOLDER
from consensus.core.lookups import Citation
from consensus.core.objection import Frozen, digest
from consensus.core.quotes import QuoteIndex
from consensus.core.replies import CitingObjection, ObjectionReply, VerifiedObjection

_AROUND, _WIDTH = 4, 500


class Excerpt(Frozen):
    line: int
    text: str


class Sibling(Frozen):
    """A document of the same batch, masked."""

    path: str
    excerpts: tuple[Excerpt, ...]
    whole: bool = True

    @classmethod
    def of(cls, path: str, text: str) -> "Sibling":
        return cls(path=path, excerpts=(Excerpt(line=1, text=text),))

    def cite(self, quote: str) -> Citation:
        """It has no line if the quote is not here."""
        for start, text in ((each.line, each.text) for each in self.excerpts):
            if line := next(QuoteIndex(text).lines_of(quote), None):
                first = max(line - _AROUND, 1)
                lines = text.split("\n")[first - 1 : line + quote.strip().count("\n") + _AROUND]
                return Citation(
                    path=self.path,
                    quote=quote.strip(),
                    line=start + line - 1,
                    excerpt="\n".join(_clipped(each, quote) for each in lines).rstrip(),
                    excerpt_line=start + first - 1,
                )
        return Citation(path=self.path, quote=quote)


def _clipped(line: str, quote: str) -> str:
    start = max(line.find(quote.strip().partition("\n")[0]) - _WIDTH, 0)
    end = start + 2 * _WIDTH + len(quote)
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))


def version_of(text: str) -> str:
    """The same whichever document it was masked beside, though that changes its markers' numbers."""
    return digest(PLACEHOLDER.sub("", text))


def verified(objection: ObjectionReply, own: Sibling, siblings: Sequence[Sibling]) -> VerifiedObjection:
    """Looks for each quote. An objection that has the two documents the wrong way round is turned."""
    stated = objection.evidence if isinstance(objection, CitingObjection) else []
    quote, cited = objection.quote, [(each.path, each.quote) for each in stated if each.path or each.quote]
    if not own.cite(quote).line and _cite("", quote, siblings).line:
        ours = next((each for each in cited if own.cite(each[1]).line), None)
        if ours:
            quote, cited = ours[1], [("", quote), *(each for each in cited if each != ours)]
    return VerifiedObjection(
        **objection.model_dump(exclude={"evidence", "quote"}),
        quote=quote,
        citations=tuple(dict.fromkeys(_cite(path, words, siblings) for path, words in cited)),
    )


def _cite(path: str, quote: str, siblings: Sequence[Sibling]) -> Citation:
    """Models shorten paths and mix them up, so the words decide where the named document lacks them."""
    named = [each for each in siblings if each.path == path]
    named += [each for each in siblings if each.path.endswith(f"/{path.removeprefix('./')}")]
    found = (each.cite(quote) for each in (*named, *siblings))
    unverified = Citation(path=named[0].path if named else path, quote=quote)
    return next((each for each in found if each.line), unverified)
