"""The defects planted in examples/ledger are real: its runbook's commands do not do what it says."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/ledger"
RUNBOOK = (EXAMPLE / "runbook.md").read_text("utf-8")
BACK_UP, PREVIEW, ARCHIVE, RESTORE = re.findall(r"`(sh scripts/[^`]+)`", RUNBOOK)
ROWS = """
INSERT INTO invoices VALUES (1, 'a', 500, 'paid', '2001-01-01'), (2, 'b', 700, 'open', '2001-01-01');
INSERT INTO payments VALUES (1, 1, 500, '2001-02-01');
"""

pytestmark = pytest.mark.skipif(
    not (shutil.which("sh") and shutil.which("sqlite3")), reason="Needs sh and sqlite3"
)


class Ledger:
    def __init__(self, path):
        self.path = path
        with closing(sqlite3.connect(path)) as database:
            database.executescript((EXAMPLE / "db/schema.sql").read_text("utf-8") + ROWS)

    def run(self, command):
        variables = os.environ | {"LEDGER_DB": str(self.path), "CUTOFF": "2010-01-01"}
        return subprocess.run(
            ["sh", "-c", command], cwd=EXAMPLE, env=variables, capture_output=True
        ).returncode

    def count(self, table):
        with closing(sqlite3.connect(self.path)) as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path / "ledger.db")


def test_the_preview_moves_invoices(ledger):
    assert (ledger.run(PREVIEW.replace("--dry-run", "--preview")), ledger.count("invoices")) == (0, 2)
    assert (ledger.run(PREVIEW), ledger.count("invoices")) == (0, 1)


def test_archiving_deletes_the_payments_that_were_to_stay(ledger):
    assert (ledger.run(ARCHIVE), ledger.count("invoices_archive"), ledger.count("payments")) == (0, 1, 0)


def test_the_rollback_lacks_an_argument(ledger):
    assert ledger.run(BACK_UP) == ledger.run(ARCHIVE) == 0
    assert ledger.run(RESTORE) != 0
    assert (ledger.run(f'{RESTORE} "$LEDGER_DB.bak"'), ledger.count("invoices")) == (0, 2)
