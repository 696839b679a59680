#!/bin/sh
# usage: restore.sh BACKUP
set -eu

backup=${1:?name the backup to restore}
test -s "$backup"
sqlite3 "$LEDGER_DB" ".restore '$backup'"
sqlite3 "$LEDGER_DB" 'PRAGMA integrity_check' | grep -x ok
