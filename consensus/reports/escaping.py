"""Keeps other people's text from acting on a terminal or a CI runner."""

import re

from consensus.core.characters import visible

CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
"""The only markup that a report keeps from other people's text."""

_NOT_IN_A_LINE = re.compile(r"[\n\u2028\u2029\ud800-\udfff]")
_RUNNER_COMMAND = re.compile(r"^(\s*)::")


def printable_line(text: str) -> str:
    """One line with its spacing kept, for a path or a line of a diff."""
    return _NOT_IN_A_LINE.sub("\ufffd", visible(text))


def escape_ci_commands(line: str) -> str:
    """GitHub's runner obeys `::` at the start of a line, even indented, and `##[` anywhere in it."""
    return _RUNNER_COMMAND.sub(r"\1\\::", line).replace("##[", r"##\[")


def diff_lines(diff: str) -> list[str]:
    return [printable_line(line) for line in diff.replace("\r\n", "\n").removesuffix("\n").split("\n")]


def encodable(text: str, encoding: str) -> str:
    """For a console that lacks some characters, such as the arrow of the default disclosure."""
    if not encoding.startswith("utf"):
        text = text.replace("→", "->")
    return text.encode(encoding, "backslashreplace").decode(encoding)
