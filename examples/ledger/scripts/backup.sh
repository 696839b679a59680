#!/bin/sh
# usage: backup.sh
set -eu

sqlite3 "$LEDGER_DB" ".backup '$LEDGER_DB.bak'"
sqlite3 "$LEDGER_DB.bak" 'PRAGMA integrity_check' | grep -x ok
