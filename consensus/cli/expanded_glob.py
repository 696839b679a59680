"""A shell turns `--context docs/*.md` into one context file and several documents, which --write edits."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from consensus.errors import InputError

WORDS = "consensus.words"
_ADVICE = "Put a glob in quotes, as in --context 'docs/*.md', or name the documents before --context."


class KeepsWords(TyperCommand):
    """Parsing forgets where each path stood among the options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta[WORDS] = list(args)
        return super().parse_args(ctx, args)


def check_for_expansion(words: Sequence[str], paths: Sequence[str]) -> str | None:
    """Raises if a glob was plainly expanded. Gives a note if one may have been."""
    note = None
    for place, word in enumerate(words[:-1]):
        if word != "--context" or len(paths) < 2:
            continue
        file = Path(words[place + 1])
        following = list(takewhile(lambda each: each in paths, words[place + 2 :]))
        if not following:
            continue
        taken = f"--context takes one path, so {following[0]!r} counts as a document to review."
        run = {file, *map(Path, following)}
        alike = {each for each in file.parent.glob("[!.]*") if each.suffix == file.suffix}
        beside = Path(following[0]).is_relative_to(file.parent)
        if beside and (len(following) < len(paths) or alike <= run):
            raise InputError(f"{taken} Your shell seems to have expanded a glob. {_ADVICE}")
        note = f"Note: {taken} {_ADVICE}"
    return note
