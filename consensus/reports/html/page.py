"""What every HTML page shares: the templates, the escaping, the style and the content policy."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from consensus.core.characters import one_line
from consensus.reports.escaping import CODE_SPAN, printable_line
from consensus.reports.wording import pluralize


def page(template: str, **values: object) -> str:
    """`template` extends `base.html`. The page is ASCII, so no pipe or console can garble it."""
    html = _environment().get_template(template).render(values)
    # GitHub's runner obeys `##[` anywhere in a line that a job prints.
    return html.replace("##[", "##&#91;").encode("ascii", "xmlcharrefreplace").decode() + "\n"


def styles_and_script(sheets: tuple[str, ...], script: str | None = None) -> dict[str, object]:
    """The values with which `base.html` holds these files, and allows no other style or script."""
    folder = files("consensus.reports") / "templates"
    texts = {
        "style": "".join((folder / name).read_text("ascii") for name in sheets),
        "script": (folder / script).read_text("ascii") if script else "",
    }
    hashes = {f"{kind}_hash": b64encode(sha256(text.encode()).digest()) for kind, text in texts.items()}
    return {**{kind: Markup(text) for kind, text in texts.items()}, **hashes}


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("consensus.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= styles_and_script(("base.css", "report.css"))
    environment.filters |= {"prose": _prose, "pluralize": pluralize}
    return environment


def _shown(value: object) -> object:
    """Escaping leaves the characters that hide or reorder text."""
    return printable_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Only its own `code spans` become markup. It sets its own direction, apart from the words around it."""
    parts = enumerate(CODE_SPAN.split(one_line(text)))
    pieces = (Markup('<code dir="auto">{}</code>').format(p) if n % 2 else escape(p) for n, p in parts)
    return Markup("<bdi>{}</bdi>").format(Markup().join(pieces))
