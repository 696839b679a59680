#!/bin/sh
# usage: archive.sh [--preview] CUTOFF
set -eu

finish=COMMIT
for argument in "$@"; do
    case $argument in
        --preview) finish=ROLLBACK ;;
        [0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]) cutoff=$argument ;;
    esac
done

old="status = 'paid' AND issued_on < '$cutoff'"
sqlite3 -bail "$LEDGER_DB" <<SQL
PRAGMA foreign_keys = ON;
BEGIN;
INSERT INTO invoices_archive SELECT * FROM invoices WHERE $old;
DELETE FROM invoices WHERE $old;
SELECT changes();
$finish;
SQL
