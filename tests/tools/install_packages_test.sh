#!/usr/bin/env bash
# tools/install-packages, against stand-ins for the system's commands.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

# pretend USER_ID COMMAND...: a PATH with only these, on which cmake alone is not installed.
pretend() {
    mkdir bin
    ln -s "$(command -v bash)" "$(command -v env)" bin
    printf '#!/bin/sh\necho %s\n' "$1" >bin/id
    shift
    for command in "$@"; do
        printf '#!/bin/sh\necho "%s $*" >>%s/calls\n' "$command" "$PWD" >"bin/$command"
    done
    # shellcheck disable=SC2016
    [[ ! -e bin/dpkg-query ]] || printf '#!/bin/sh\n[ "$3" = cmake ] || echo installed\n' >bin/dpkg-query
    find bin -type f -exec chmod +x {} +
}

installer() { PATH=$PWD/bin "$source_dir/tools/install-packages" "$@"; }

test_root_installs_only_what_is_missing() {
    pretend 0 apt-get dpkg-query sudo
    exits 0 "Installing: cmake" installer build
    grep -q '^apt-get install .* cmake$' calls
    lacks calls sudo
    lacks calls gcc
}

test_others_use_sudo() {
    pretend 1000 apt-get dpkg-query sudo
    exits 0 "with sudo: cmake" installer build
    grep -q '^sudo .*apt-get install .* cmake$' calls
}

test_nothing_happens_when_nothing_is_missing() {
    pretend 1000 apt-get dpkg-query
    exits 0 "" installer test
    [[ ! -e calls && ! -s err ]]
}

test_without_sudo_it_says_what_to_run() {
    pretend 1000 apt-get dpkg-query
    exits 1 "apt-get install cmake" installer build
}

test_other_systems_get_a_list() {
    pretend 1000
    exits 0 libhwloc-dev installer build
}

run_tests
