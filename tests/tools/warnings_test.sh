#!/usr/bin/env bash
# A limit that changes a run is reported, and a sound scene draws no warning.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

scene() { printf '%s\n' 'flocks: [{count: 5, area: [2, 2, 8, 8]}]' "$@" >s.yaml; }
warns() { exits 0 "$1" drove run s.yaml --duration 0 "${@:2}"; }
is_quiet() {
    exits 0 "" drove run s.yaml --duration 0
    prints_nothing cat err
}

# Two gates in a row stand between the sheep and the pen.
gated() {
    scene 'field: [0, 0, 40, 10]' 'pen: [30, 0, 40, 10]' \
        "gates: [{line: [[15, 0], [15, 10]], $1}, {line: [[25, 0], [25, 10]], $2}]"
}

test_a_gate_that_is_timed_to_open_is_a_way_to_the_pen() {
    gated 'toggle: [5]' 'open: true'
    is_quiet
    gated 'toggle: [5, 10]' 'toggle: [20]'
    is_quiet
    gated 'toggle: [5]' 'open: false'
    warns "the pen is unreachable for 5 of 5 sheep"
}

test_a_gate_that_has_shut_for_good_is_none() {
    gated 'toggle: [0.1, 0.2]' 'open: true'
    drove run s.yaml --duration 1 --save state >/dev/null
    warns "the pen is unreachable for 5 of 5 sheep" --resume state
}

test_every_gate_is_checked_for_a_wall_along_it() {
    gates=$(for x in {11..160}; do printf '{line: [[%s, 1], [%s, 2]]}, ' "$x" "$x"; done)
    scene 'field: [0, 0, 200, 10]' "gates: [$gates{line: [[170, 0], [175, 0]]}]"
    warns "this gate lies on a wall"
    same "$(wc -l <err)" 1
}

test_a_speed_that_no_dog_can_reach() {
    scene 'dogs: [{position: [0, 0], speed: 4.2}]'
    is_quiet
    scene 'dogs: [{position: [0, 0], speed: 9}]'
    warns "s.yaml:2: speed is 9, but dogs run at no more than 4.2 m/s"
    scene 'dogs: [{position: [0, 0]}]' 'sheep: {dog_speed: 50}'
    warns "s.yaml:3: dog_speed is 50"
}

test_routes_reach_walls_at_any_distance() {
    course=('field: [0, 0, 2000, 10]' 'pen: [20, 0, 30, 10]' 'dogs: [{position: [1990, 1], policy: shepherd}]')
    scene "${course[@]}" 'fences: [[[40, 0], [40, 5]], [[1240, 5], [1240, 10]]]'
    is_quiet
    scene "${course[@]}" 'fences: [[[1825, 0], [1825, 10]]]'
    warns "has no way to any sheep"
}

test_lessons_beyond_the_reach_of_a_learned_dog() {
    head -n 1 "$source_dir/tests/fuzz/inputs/good-drive.demo" >demo.csv
    for row in {1..100}; do echo "0,-5,0,1,0,$((-row * 4)),0,0,0,1,0,0,0,0,0,2,2,1,0,8,8,8,8,8,8,8"; done >>demo.csv
    exits 0 "50 of 100 rows send the dog over 200 m" drove train demo.csv --updates 10 --out w.json
}

run_tests
