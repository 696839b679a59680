"""Files whose text follows from a number, their take, so that a prompt tells which take a model saw."""

import re

SCRIPTS = ("copy", "stop")
CONTEXT, UNRELATED = "limits", "notes"
TAKES = range(4)
_TAKE = re.compile(r"# (\w+), take (\d)")
_NOT_FOUND = re.compile(r'"quote": "(\w+) --force", "verified": false')


def path_of(name):
    return f"{name}.txt"


def is_broken(take):
    return take % 2 == 0


def defect_in(name):
    return f"{name} --force"


def text_of(name, take):
    return f"# {name}, take {take}\n{defect_in(name) if is_broken(take) else 'ask first'}\n"


def shown_in(prompt):
    """Each file that it tells of, with the takes that fit. A quote that is gone fits any mended one."""
    mended = {take for take in TAKES if not is_broken(take)}
    return [
        *((name, mended) for name in _NOT_FOUND.findall(prompt)),
        *((name, {int(take)}) for name, take in _TAKE.findall(prompt)),
    ]
