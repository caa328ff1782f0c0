# shellcheck shell=bash
# Sourced by the script tests, which get the source and build folders as arguments. It moves to an
# empty folder, and `run_tests` runs each function named test_* in a folder of its own.
set -uo pipefail
export source_dir=$1 build_dir=$2
export PATH=$build_dir/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1

fail() {
    echo "$*" >&2
    exit 1
}

# skip REASON: ends the test, or outside one the whole script.
SKIPPED=77
skip() {
    echo "skipped: $*"
    exit "$SKIPPED"
}

skip_if_brief() { [[ -z ${DROVE_TEST_BRIEF-} ]] || skip "DROVE_TEST_BRIEF is set"; }
needs_data() { [[ -n ${DROVE_TEST_DATA-} ]] || skip "DROVE_TEST_DATA is not set"; }

# Sets `device` to one that can keep the bits: a GPU if there is one.
needs_device() {
    device=$(drove devices 2>/dev/null | awk '/; can keep/ && (!name || !gpu) { name = $1; gpu = /: a GPU/ } END { print name }')
    [[ -n $device ]] || skip "there is no OpenCL device"
}

needs_programs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# exits STATUS WORDS COMMAND...: the command must exit so, with WORDS on standard error.
# Its output is left in the files out and err.
exits() {
    local wanted=$1 words=$2 status=0
    shift 2
    "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "'$*' exited with $status, not $wanted: $(cat err)"
    [[ -z $words ]] || grep -qF -- "$words" err || fail "'$*' did not say '$words': $(cat err)"
}

# refuses WORDS COMMAND...: bad input, with nothing on standard output.
refuses() {
    exits 2 "$@"
    [[ ! -s out ]] || fail "'${*:2}' failed but printed: $(head -n 3 out)"
}

contains() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 600 "$1")"; }

# grep exits with 1 when nothing matches, and with 2 when it cannot read the file.
lacks() {
    local status=0
    grep -qF -- "$2" "$1" || status=$?
    ((status != 0)) || fail "$1 has '$2'"
    ((status == 1)) || fail "$1 cannot be read"
}

# Two commands that both fail print the same nothing, so empty text is never the same.
same() { [[ -n $1 && $1 == "$2" ]] || fail "got '$1', wanted '$2'"; }

# prints_nothing COMMAND...: the command must succeed, with nothing on standard output.
prints_nothing() {
    local printed
    printed=$("$@") || fail "'$*' failed"
    [[ -z $printed ]] || fail "'$*' printed: $(head -n 3 <<<"$printed")"
}

# holds FILE FILTER: the jq filter must be true of the file. jq -e passes an empty file.
holds() {
    [[ -s $1 ]] || fail "$1 is missing or empty"
    jq -e "$2" "$1" >/dev/null || fail "$1 does not satisfy: $2"
}

run_tests() {
    local passed=0 failed=0 skipped=0 name status
    for name in $(compgen -A function test_); do
        mkdir "$name"
        (
            set -e
            cd "$name"
            "$name"
        )
        status=$?
        if ((status == 0)); then
            passed=$((passed + 1))
        elif ((status == SKIPPED)); then
            echo "SKIPPED: $name"
            skipped=$((skipped + 1))
        else
            echo "FAILED: $name"
            failed=$((failed + 1))
        fi
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0)) || return 1
    # CTest has one result for the script, and "passed" must mean that all of it ran.
    ((skipped == 0)) || return "$SKIPPED"
    ((passed > 0))
}
