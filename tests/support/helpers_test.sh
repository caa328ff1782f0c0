#!/usr/bin/env bash
# Each check of testing.sh must be able to fail.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/testing.sh"

# In a subshell, since a check that fails exits.
rejects() { if ("$@") 2>/dev/null; then fail "'$*' passed"; fi; }

test_checks_on_files() {
    echo '{"sheep": 3}' >full
    : >empty
    contains full sheep
    rejects contains full goat
    rejects contains missing sheep
    lacks full goat
    rejects lacks full sheep
    rejects lacks missing sheep
    holds full '.sheep == 3'
    rejects holds full '.sheep == 4'
    rejects holds empty '.sheep == 3'
    rejects holds missing '.sheep == 3'
}

test_checks_on_commands() {
    same a a
    rejects same a b
    rejects same "$(false)" "$(false)"
    prints_nothing true
    rejects prints_nothing false
    rejects prints_nothing echo word
    rejects exits 0 "" false
    rejects exits 1 cause false
    rejects refuses "" sh -c 'echo result; exit 2'
}

run_tests
