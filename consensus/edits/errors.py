"""How the guards on edits say no."""


class EditError(Exception):
    """What is wrong, then after a semicolon what the reviser should do about it."""


def excerpt(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")
