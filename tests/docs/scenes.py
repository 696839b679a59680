"""What the examples take for granted. A new page's files, earlier runs and exceptions go here."""

from tests.docs.pages import ROOT
from tests.evaluation.cases import write_case
from tests.role_overlap import fake
from tests.support import replies
from tests.support.documents import docx, pdf
from tests.support.project import DEFECT, FIXED

# The first words of a command that is not run, and why.
NOT_RUN = {
    ("pip install", "uv tool install", "npm install"): "installs from a registry",
    ("claude", "codex"): "another vendor's program",
    ("temporal server",): "tests/integrations/temporal starts it",
    ("python -m pytest",): "these tests",
    ("python benchmarks/",): "a benchmark takes minutes",
}
# Subcommands that serve until they are stopped. Their arguments are parsed, as are any with --temporal.
SERVERS = {"mcp", "worker"}
# A PASS, of the document or of its revision. A scene may add to `shell.exits`.
EXITS = {0, 4}


def every_page(shell):
    """A Git project on `main`, whose runbook has one defect that the reviser fixes."""
    project, repository = shell.project, shell.repository
    project.write("examples/runbook.md", (ROOT / "examples/runbook.md").read_bytes())
    project.write("plan.md", "# Plan\n\n1. Take a backup.\n")
    repository.git("symbolic-ref", "HEAD", "refs/heads/main")
    repository.git("config", "user.name", "Test")
    repository.commit()
    project.write("job.py", "print('purged')\n")
    repository.git("add", "job.py")
    project.script.defect("plan", DEFECT, FIXED)


def api(shell):
    shell.project.write("migration.md", f"# Migration\n\n1. Copy the rows.\n2. {DEFECT}\n")


def audit(shell):
    shell.project.write("tmp/verdict.json", '{"verdict": "PASS"}')


def batch(shell):
    shell.project.write("specs/backup.md", "# Backup\n\n1. Copy the table.\n")
    shell.project.write("specs/drafts/idea.md", "# Idea\n\n1. Copy it twice.\n")


def cost(shell):
    """--budget needs models with a known price: the default panel's."""
    shell.project.config.unlink()


def decisions(shell):
    (blocker,) = shell.project.json("--no-revise")["unresolved"]
    # The page's date will pass one day.
    shell.stand_ins |= {"OBJ-1a2b3c4d": blocker, "2027-01-31": "2999-01-31"}


def documents(shell):
    shell.project.write("design.docx", docx("Take a backup first."))
    shell.project.write("policy.pdf", pdf("Every change needs a backup."))


def house_rules(shell):
    for name in ("rules.md", "specs/rules.md"):
        shell.project.write(name, (ROOT / "examples/rules.md").read_bytes())


def includes(shell):
    for name in ("schema.sql", "deploy/run.sh", "docs/adr/1.md"):
        shell.project.write(name, f"Text of {name}.\n")


def roles(shell):
    fake.use(shell.monkeypatch)
    shell.project.write("roles/dba.md", "Examine indexes, vacuum and replication.\n")


def evaluation(shell):
    write_case(shell.project, "orders")


def setup(shell):
    """`init` refuses to replace a configuration."""
    shell.project.config.unlink()


def rollout(shell):
    """There is no configuration yet, so the default panel reviews."""
    shell.project.config.unlink()


# The tutorial's two defects, each with an edit that mends it.
TUTORIAL_EDITS = {
    "to anyone on the internet, with no password.": "to the report server only.",
    "Delete the archive database on db-old.": "Keep db-old for a week.",
}


def tutorial(shell):
    """The default panel objects while a defect is in the text, and the reviser asks the author."""
    script = shell.project.script
    found = [replies.finding(quote, f"This is unsafe: {quote}") for quote in TUTORIAL_EDITS]
    script.on("review", lambda call: replies.review(*(each for each in found if each["quote"] in call.text)))
    # A check's request repeats the old quotes, so only new words tell that the text is corrected.
    script.on("check", lambda call: replies.check(holds="to the report server only" not in call.text))
    script.on("revise", replies.revision(question="What should this step be?"))
    shell.project.config.unlink()
    shell.exits.add(1)


SCENES = {
    "tutorial.md": tutorial,
    "python-api.md": api,
    "audit.md": audit,
    "many-documents.md": batch,
    "cost.md": cost,
    "waivers.md": decisions,
    "word-and-pdf.md": documents,
    "evaluation.md": evaluation,
    "house-rules.md": house_rules,
    "includes-and-context.md": includes,
    "roles.md": roles,
    "team-rollout.md": rollout,
    "setup.md": setup,
    "conflicts.md": batch,
}
