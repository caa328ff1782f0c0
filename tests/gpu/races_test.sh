#!/usr/bin/env bash
# Oclgrind interprets the device's kernels, and reports races, accesses out of bounds and misuse of
# OpenCL.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
needs_programs oclgrind

test_every_kernel_runs_with_no_race() {
    oclgrind --build-options -cl-opt-disable --data-races --uniform-writes --check-api --inst-counts --log found \
        "$build_dir/tests/gpu_worlds_test" a_small_flock_keeps_the_bits >counts
    prints_nothing cat found
    grep -ohP '^(SHARING_)?KERNEL\(\K\w+' "$source_dir"/kernel/gpu/cl/*.cl | sort >kernels
    grep -oP "executed for kernel '\K\w+" counts | sort -u | diff kernels -
}

run_tests
