#!/usr/bin/env bash
# Routes in scenes: queues, goals of several places, and a ground that changes.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

scene() { echo "{$*}" >s.yaml; }
seconds() { drove run s.yaml --json "$@" | jq .seconds; }
is_under() { awk -v a="$1" -v b="$2" 'BEGIN { exit !(a < b) }' || fail "$1 is not under $2"; }
lane='field: [0, 0, 30, 6]'
walker='people: [{count: 1, area: [0.5, 2.5, 1.5, 3.5], goal: [29, 0, 30, 6], leave: true}]'

test_a_second_door_is_taken_when_the_first_has_a_queue() {
    scene 'field: [0, 0, 26, 15], fences: [[[0, 11], [8, 11]], [[9, 11], [17, 11]], [[18, 11], [26, 11]]],
        people: [{count: 180, area: [0, 0, 9, 11], goal: [0, 14, 26, 15], leave: true}]'
    is_under "$(seconds)" "$(seconds --set ignore_crowd=true | jq '. * 0.75')"
}

test_a_stream_spreads_round_a_corner() {
    scene 'field: [[0, 0], [26, 0], [26, 16], [16, 16], [16, 50], [0, 50]],
        people: [{count: 350, area: [0, 44, 16, 50], goal: [25.5, 0, 26, 16], leave: true}]'
    is_under "$(seconds)" "$(seconds --set ignore_crowd=true | jq '. * 0.75')"
}

test_a_goal_may_be_any_of_several_named_places() {
    scene "$lane, places: {west: [0, 0, 1, 6], east: {at: [29, 3]}, hall: [10, 0, 20, 6]},
        people: [{count: 20, area: hall, goal: {any: [west, east]}}]"
    drove run s.yaml --trace t.csv --every 99999 >/dev/null
    same "$(tail -n 20 t.csv | awk -F, '{ print ($4 < 4 ? "west" : $4 > 25 ? "east" : $4) }' | sort -u | xargs)" "east west"
    refuses "west" drove run s.yaml --set 'people.0.goal={any: [wets]}'
    refuses "at least one place" drove run s.yaml --set 'people.0.goal={any: []}'
    refuses "in numbers" drove run s.yaml --set places.west=hall
    refuses "a place must be" drove run s.yaml --set 'places.hall=[1, 2, 3]'
}

test_an_obstacle_is_there_only_between_its_times() {
    scene "$lane, $walker, obstacles: [{area: [14, -1, 16, 7], from: 5, until: 30}]"
    exits 0 "at 5." drove run s.yaml --json
    holds out '.arrived == 1 and .seconds > 45 and .seconds < 48'
    drove run s.yaml --duration 20 --save state >/dev/null 2>&1
    drove run s.yaml --resume state --json 2>/dev/null | cmp - out
    refuses "'obstacles' is not as it was" drove run s.yaml --resume state --set obstacles.0.until=40
    refuses "must rise" drove run s.yaml --set obstacles.0.until=2
    refuses "needs 'area'" drove run s.yaml --set 'obstacles.0={from: 2}'
}

test_zones_links_and_one_way_gates() {
    scene "$lane, $walker, zones: [{area: [10, 0, 20, 6], speed: 0.5}]"
    drove run s.yaml --json --picture zone.png >out
    holds out '.seconds > 27.5 and .seconds < 29.5'
    refuses "'speed' or 'cost'" drove run s.yaml --set 'zones.0={area: [1, 1, 2, 2]}'
    scene "$lane, $walker, gates: [{line: [[15, 0], [15, 6]], open: true, one_way: [-1, 0]}]"
    exits 0 "unreachable" drove run s.yaml --duration 1
    refuses "direction" drove run s.yaml --set gates.0.one_way=true
    drove run s.yaml --set 'links=[{from: [5, 3], to: [25, 3], seconds: 4}]' --json --trace t.csv >out
    holds out '.arrived == 1 and .seconds > 9 and .seconds < 11.5'
    contains t.csv on-a-link
    refuses "link's end" drove run s.yaml --set 'links=[{from: [5, 3], to: [45, 3]}]'
}

test_people_wait_at_a_gate_that_is_timed_to_open() {
    scene "$lane, $walker, gates: [{line: [[25, 0], [25, 6]], toggle: [40]}]"
    exits 0 "" drove run s.yaml --json
    holds out '.seconds < 44.5'
    prints_nothing cat err
}

test_a_giant_and_one_who_goes_as_near_as_they_can() {
    scene 'field: [0, 0, 60, 40], fences: [[[30, 0], [30, 15]], [[30, 20], [30, 40]]], duration: 40,
        people: [{count: 1, area: [5, 5, 10, 10], goal: [50, 30], radius: 3, or_nearest: true}]'
    drove run s.yaml --trace t.csv >/dev/null 2>&1
    tail -n 1 t.csv | awk -F, '{ exit !($4 > 26.4 && $4 < 27.1 && $5 > 29.4 && $5 < 30.6) }' || fail "$(tail -n 1 t.csv)"
}

run_tests
