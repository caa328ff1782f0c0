#!/usr/bin/env bash
# An output never costs the user what a file already held.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

trace_to() {
    echo 'flocks: [{count: 2}]' >s.yaml
    drove run s.yaml --duration 0 --trace "$1"
}

# The log must hold its own first line, and then the whole trace.
log_was_extended() {
    same "$(head -n 2 log | cut -d, -f1 | xargs)" "earlier time"
    same "$(grep -c ,sheep, log)" 2
    echo earlier >log
}

test_a_redirected_file_is_added_to() {
    echo earlier >log
    for name in /dev/stdout /dev/fd/1 log; do
        trace_to $name >>log
        log_was_extended
    done
    trace_to /dev/stderr 2>>log >/dev/null
    log_was_extended
    ln -s /dev/fd/3 alias
    for name in /dev/fd/3 alias; do
        trace_to $name 3>>log >/dev/null
        log_was_extended
    done
}

test_what_follows_in_the_same_redirection_is_kept() {
    {
        echo earlier >&3
        trace_to /dev/fd/3
        echo later >&3
    } 3>log >/dev/null
    same "$(tail -n 1 log)" later
    log_was_extended
}

test_a_file_that_is_only_being_read_is_replaced() {
    echo earlier >log
    ln -s log alias
    trace_to alias 3<log >/dev/null
    lacks log earlier
    contains log ,sheep,
}

test_a_draft_is_synced_before_it_replaces_a_file() {
    strace -o probe true 2>/dev/null || skip "strace is missing, or tracing is forbidden"
    echo 'flocks: [{count: 2}]' >s.yaml
    echo earlier >state
    # LeakSanitizer cannot run under a tracer.
    ASAN_OPTIONS=detect_leaks=0 strace -o calls -e trace=fsync,/^rename \
        drove run s.yaml --duration 0 --save state >/dev/null
    same "$(grep -oE '^(fsync|rename)' calls | xargs)" "fsync rename"
}

run_tests
