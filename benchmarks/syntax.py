"""The syntax guard on real files: python benchmarks/syntax.py CLONE...

Prints each wrong answer, then a table. Needs git, and bash to judge scripts without running them.
"""

import json
import random
import re
import subprocess
import sys
import tomllib
from collections import Counter

from ruamel.yaml import YAML, YAMLError

from consensus.edits.syntax import broken_structure

SAMPLE = {"md": 220, "rst": 80, "adoc": 60, "yaml": 50, "sh": 50, "sql": 50, "json": 20, "toml": 5}
SECTION = {
    "md": "\n## Undo\n\nRun:\n\n```sh\nmake undo\n```\n",
    "rst": "\nUndo\n~~~~\n\n.. code-block:: sh\n\n   make undo\n",
    "adoc": "\n== Undo\n\n[source,sh]\n----\nmake undo\n----\n",
}
BLOCK = {
    "md": re.compile(r"^([ \t]*```)[\w-]*\n(?:(?!.*```).*\n)+(\1\n)", re.MULTILINE),
    "adoc": re.compile(r"^(-{4,}|\.{4}|={4}|\|===)\n(?:.*\n)+?(\1\n)", re.MULTILINE),
}
CODE = {
    "md": re.compile(r"^```(\w+)\n((?:.*\n)+?)```$", re.MULTILINE),
    "adoc": re.compile(r"^\[source, ?(\w+).*\n----\n((?:.*\n)+?)----$", re.MULTILINE),
    "rst": re.compile(r"^\.\. code(?:-block)?:: (\w+)\n\n((?: .*\n|\n)+)", re.MULTILINE),
}


def git(clone, *arguments):
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True, check=True).stdout.decode(
        errors="replace"
    )


def suffix_of(path):
    return path.rpartition(".")[2].replace("yml", "yaml")


def sample(clones):
    """Distinct files, each with its version before the last commit that changed it."""
    files = {}
    for clone in clones:
        for entry in git(clone, "ls-tree", "-rlz", "HEAD").split("\0")[:-1]:
            mode, _, blob, size, path = entry.split(maxsplit=4)
            if mode.startswith("100") and size.isdigit() and 300 < int(size) < 200_000:
                files.setdefault(blob, (clone, path))
    for suffix, count in SAMPLE.items():
        for blob in sorted(blob for blob, (_, path) in files.items() if suffix_of(path) == suffix)[:count]:
            clone, path = files[blob]
            last = git(clone, "log", "-1", "--raw", "--no-abbrev", "--format=", "--", path).split()
            earlier = git(clone, "show", last[2]) if last[4:5] == ["M"] else None
            yield path, git(clone, "show", blob), earlier


def is_valid(language, code):
    """By another parser than the guard's, except for JSON and TOML."""
    if language in ("sh", "bash", "shell"):
        run = subprocess.run(["bash", "-n"], input=code.encode(), capture_output=True, check=False)
        return not run.returncode and not run.stderr
    try:
        if language == "yaml":
            list(YAML(typ="safe", pure=True).load_all(code))
        else:
            {"json": json.loads, "toml": tomllib.loads}[language](code)
    except (YAMLError, ValueError, KeyError, TypeError):
        return False
    return True


def cut(text, span, replacement=""):
    return text[: span[0]] + replacement + text[span[1] :]


def edits(suffix, text, chance):
    """The kind of edit, whether it does damage, and its result."""

    def some(matches):
        found = list(matches)
        return chance.sample(found, min(len(found), 3))

    for word in some(re.finditer(r"(?<= )(?:the|this|your)(?= )", text)):
        yield "A word is changed", False, cut(text, word.span(), word[0][::-1])
    if suffix in SECTION:
        yield "A section with code is added", False, f"{text}\n{SECTION[suffix]}"
    if suffix in BLOCK:
        for block in some(BLOCK[suffix].finditer(text)):
            yield f"A closing line is lost ({suffix})", True, cut(text, block.span(2))
            yield (
                f"An opening line is lost ({suffix})",
                True,
                cut(text, (block.start(), text.index("\n", block.start()) + 1)),
            )
            yield "A whole block is repeated", False, cut(text, block.span(), f"{block[0]}\n{block[0]}")
    if suffix == "rst":
        for body in some(re.finditer(r"^(?:\.\. code-block:: \w+|\w.*::)\n\n( +)", text, re.MULTILINE)):
            yield "Code loses its indent (rst)", True, cut(text, body.span(1))
    if suffix == "sql":
        for mark in some(re.finditer(r"^[^-#/*'\n]*?([()]|'(?=\w+'))", text, re.MULTILINE)):
            yield "A bracket or quote is lost (sql)", True, cut(text, mark.span(1))
    pieces = [(suffix, (0, len(text)))]
    if suffix in CODE:
        pieces = [(block[1].lower(), block.span(2)) for block in some(CODE[suffix].finditer(text))]
    for language, (start, end) in pieces:
        code = text[start:end]
        if not is_valid(language, code):
            continue
        lines, marks = re.finditer(r"^.*\S.*\n", code, re.MULTILINE), re.finditer(r"""["'\])}]""", code)
        for lost in some(lines) + some(marks):
            if (rest := cut(code, lost.span())).strip():
                kind = f"A line, bracket or quote is lost ({'shell' if 'sh' in language else 'data'})"
                yield kind, not is_valid(language, rest), cut(text, (start, end), rest)


def main(clones):
    files, tried, refused = Counter(), Counter(), Counter()
    for path, text, earlier in sample(clones):
        suffix = suffix_of(path)
        files[suffix] += 1
        cases = [(kind, bad, text, new) for kind, bad, new in edits(suffix, text, random.Random(path))]
        if earlier:
            cases.append(("The file's last real commit", False, earlier, text))
        for kind, bad, before, after in cases:
            answer = broken_structure(path, before, after)
            tried[bad, kind] += 1
            refused[bad, kind] += bool(answer)
            if bool(answer) != bad:
                at = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
                print(f"{kind}: {path}: {before[max(at - 40, 0) : at + 30]!r}: {answer or 'accepted'}")
    print(f"\n{files.total()} files: {dict(files)}")
    for (bad, kind), count in sorted(tried.items()):
        print(f"{'damage' if bad else 'harmless':10}{kind:44}{refused[bad, kind]:5} of {count} refused")


if __name__ == "__main__":
    main(sys.argv[1:])
