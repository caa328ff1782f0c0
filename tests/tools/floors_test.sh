#!/usr/bin/env bash
# Scenes on stacked floors, and real levels.
# shellcheck source=tests/support/testing.sh
source "$1/tests/support/testing.sh"

# scene LINE ...: a field, a ramp along its south side, and a deck at 3 m that leads back over it.
scene() {
    printf '%s\n' "ground: {file: '$source_dir/tests/formats/overpass_3.obj', up: z}" "$@" >s.yaml
}

# heights KIND: those in the trace, to the metre.
heights() { awk -F, -v kind="$1" '$2 == kind { printf "%.0f\n", $6 < 0 ? 0 : $6 }' trace.csv | sort -un | xargs; }

test_one_flock_is_penned_over_another_that_grazes_on() {
    scene 'flocks: [{count: 8, area: {at: [25, 5, 29, 9], z: 3}}, {count: 8, area: [25, 5, 29, 9]}]' \
        'dogs: [{position: {at: [27, -4], z: 3}, policy: shepherd}]' 'pen: {at: [22, 20, 32, 30], z: 3}'
    drove run s.yaml --duration 1 --trace trace.csv >/dev/null
    same "$(heights sheep)" "0 3"
    same "$(heights dog)" 3
    sed -i 's/, {count: 8, area: \[25, 5, 29, 9\]}//' s.yaml
    drove run s.yaml --json --trace trace.csv >result
    holds result '.penned == 8'
    same "$(heights sheep)" 3
}

test_an_agent_file_gives_the_floor_of_each_person_and_of_their_goal() {
    printf '%s\n' id,x,y,z,goal_x,goal_y,goal_z up,27,20,0,27,25,3 down,27,20,3,27,25,0 >people.csv
    scene 'people: [{file: people.csv}]'
    drove run s.yaml --json --trace trace.csv >result 2>said
    holds result '.arrived == 2 and .seconds > 40'
    [[ ! -s said ]] || fail "it warned: $(cat said)"
    same "$(tail -n 2 trace.csv | awk -F, '{ printf "%s %.0f\n", $3, $6 }' | xargs)" "up 3 down 0"
}

test_a_picture_shows_one_floor() {
    scene 'flocks: [{count: 30, area: {at: [24, 10, 30, 25], z: 3}}]'
    local name
    for name in 0 3; do
        drove run s.yaml --duration 0 --floor $name --picture with$name.png >/dev/null
        drove run s.yaml --duration 0 --floor $name --picture other$name.png --seed 2 >/dev/null
    done
    cmp with0.png other0.png
    ! cmp -s with3.png other3.png || fail "the deck's sheep are not drawn on it"
    refuses "--floor needs" drove run "$source_dir/tools/scenes/gate.yaml" --floor 3 --picture a.png
}

test_a_bad_floor_is_named() {
    scene 'flocks: [{count: 3}]' 'pen: {at: [22, 20, 32, 30], z: top}'
    refuses "s.yaml:3" drove run s.yaml
    scene 'flocks: [{count: 3}]' 'pen: {at: [22, 20, 32, 30], height: 3}'
    refuses "height" drove run s.yaml
}

test_everyone_leaves_the_building() {
    skip_if_brief
    "$source_dir/tools/make-building" | cmp - "$source_dir/tools/scenes/building.obj"
    "$source_dir/tools/make-building" --flat | cmp - "$source_dir/tools/scenes/building-flat.obj"
    drove run "$source_dir/tools/scenes/building.yaml" --threads 1 --json >result
    holds result '.people == 5000 and .arrived == 5000'
}

run_tests
