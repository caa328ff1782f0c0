#!/usr/bin/env bash
# The limits in docs/limits.md. Each refusal must come within a small memory and processor time.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1
! grep -q __asan_init "$build_dir/bin/drove" || skip "the sanitizer needs terabytes of addresses"

confined() (ulimit -v 400000 -t 20 && drove "$@")
scene() {
    echo "$2" >s.yaml
    refuses "$1" confined run s.yaml --duration 0
}
ground() { scene "$1" "{flocks: [], ground: {file: $2}}"; }

test_scenes() {
    scene "it must be from 0 to 1e+09" 'flocks: [{count: 2e9}]'
    scene "nested over 32 deep" "flocks: $(printf '[%.0s' {1..100000})"
    scene "over 10000 anchors" "flocks: [$(printf '&a%s 1,' {1..10001})]"
    scene "places has over 10000 keys" "{flocks: [], places: {$(printf 'p%s: [0, 0],' {1..10001})}}"
    scene "aliases add over" "{flocks: [], fences: [&f [&p [0, 0], $(printf '*p,%.0s' {1..9000})], $(printf '*f,%.0s' {1..9000})]}"
    scene "nest over 32 deep" 'flocks: &ring [*ring]'
    scene "the most is 4096" "{flocks: [], dogs: [&d {position: [0, 0]}, $(printf '*d,%.0s' {1..4096})]}"
    scene "km" '{flocks: [], fences: [[[0, 0], [9e5, 0]]]}'
}

test_files() {
    truncate -s 3G vast.csv
    refuses "over the limit of 2 GiB" confined forces vast.csv
    printf 'ncols 90000\nnrows 90000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1\n' >g.asc
    ground "the limit is 25000000" g.asc
    printf 'height 90000\nwidth 90000\nmap\n.\n' >g.map
    ground "the limit is 25000000" g.map
    printf '[%.0s' {1..100000} >g.geojson
    ground "maximum parsing depth" g.geojson
    printf 'v 0 0 0\nv 1e9 0 0\n' >g.obj
    ground "g.obj:2: this vertex is over 250 km" g.obj
    printf 'v 0 0 1%0600de-600\n' 0 >g.obj
    ground "which is not a number" g.obj
}

test_too_little_memory_is_a_clear_failure() {
    echo 'flocks: [{count: 100000000}]' >s.yaml
    exits 1 "no memory" confined run s.yaml
}

run_tests
