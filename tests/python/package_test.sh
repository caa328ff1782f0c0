#!/usr/bin/env bash
# The Python package as CMake builds it. tools/check-wheel also runs the tests that need Gymnasium.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

test_the_package() {
    PYTHONPATH=$build_dir/python /usr/bin/python3 -B -m pytest --quiet -p no:cacheprovider "$source_dir/tests/python"
}

test_a_missing_library_is_named() {
    mkdir broken
    : >broken/libyaml-0.so.2
    LD_LIBRARY_PATH=$PWD/broken PYTHONPATH=$build_dir/python exits 1 "cannot load a library: $PWD/broken/libyaml-0.so.2" \
        /usr/bin/python3 -B -c 'import drove'
}

run_tests
