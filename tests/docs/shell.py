"""As much of a shell as the examples use: `&&`, `|`, `>`, `>>`, heredocs, comments and "$(git …)"."""

import re
import shlex
from itertools import takewhile
from pathlib import Path

from typer.main import get_command
from typer.testing import CliRunner

from consensus.cli.app import app
from tests.docs.scenes import EXITS, NOT_RUN, SERVERS
from tests.support.repository import Repository


def parse_only(args):
    """Raises a usage error unless `consensus ARGS` is well formed."""
    command, context, name = get_command(app), None, "consensus"
    while hasattr(command, "commands"):
        context = command.context_class(command, parent=context, info_name=name)
        name, command, args = command.resolve_command(context, list(args))
    command.make_context(name, args, parent=context)


def _split(words, operator):
    parts = [[]]
    for word in words:
        if word == operator:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


class Shell:
    def __init__(self, project):
        self.project = project
        self.repository = Repository(project.root)
        self.exits = set(EXITS)
        # Real values for the words that an example makes up, such as an id.
        self.stand_ins = {}
        # The outcome of each `consensus` command so far.
        self.outcomes = []

    def run(self, text):
        lines = iter(text.replace("\\\n", " ").splitlines())
        for line in lines:
            line, heredoc, _ = line.partition("<<'EOF'")
            given = "".join(f"{each}\n" for each in takewhile("EOF".__ne__, lines)) if heredoc else None
            lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            for pipeline in filter(None, _split(lexer, "&&")):
                self._pipeline(pipeline, given)

    def _pipeline(self, words, given):
        words, *appended = _split(words, ">>")
        words, *targets = _split(words, ">")
        output = given
        for command in _split(words, "|"):
            output = self._command(command, output)
        for (target,) in targets:
            self.project.write(Path.cwd() / self._expanded(target), output)
        for (target,) in appended:
            file = Path.cwd() / self._expanded(target)
            file.write_bytes(file.read_bytes() + output.encode())

    def _command(self, words, given):
        said = " ".join(words)
        unknown = [word for word in words if re.fullmatch(r"[();<>|&]+", word)]
        assert not unknown, f"{said}: tests/docs/shell.py does not know {unknown[0]}"
        if any(said.startswith(starts) for starts in NOT_RUN):
            # As in `claude mcp add … -- consensus mcp`.
            if "-- consensus " in said:
                parse_only(words[words.index("--") + 2 :])
            return ""
        program, *args = map(self._expanded, words)
        if program == "cat" and not args:
            return given
        if program == "echo":
            return " ".join(args) + "\n"
        if program == "cd":
            self.monkeypatch.chdir(*args)
            self.repository.root = Path.cwd()
            return ""
        if program == "git":
            return self.repository.git(*args) + "\n"
        assert program == "consensus", f"{said}: cannot be run. See NOT_RUN in tests/docs/scenes.py"
        if (args and args[0] in SERVERS) or "--temporal" in args:
            parse_only(args)
            return ""
        done = CliRunner().invoke(app, args, input=given, catch_exceptions=False)
        self.outcomes.append(done)
        assert done.exit_code in self.exits, f"{said}: exit {done.exit_code}\n{done.output}"
        return done.stdout

    def _expanded(self, word):
        if inner := re.fullmatch(r"\$\((.*)\)", word):
            return self._command(shlex.split(inner[1]), None).strip()
        # An absolute path is moved into the project, so that no example touches the machine's files.
        return self.stand_ins.get(word, word).lstrip("/")
