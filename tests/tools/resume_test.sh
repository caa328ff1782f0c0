#!/usr/bin/env bash
# drove run --resume, after the scene has been edited.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

saved_farm() {
    printf 'x,y\n3,3\n4,3\n' >ewes.csv
    cat >s.yaml <<'END'
field: [0, 0, 30, 12]
gates: [{line: [[15, 0], [15, 12]], open: true}]
flocks: [{count: 4, area: [1, 6, 8, 11]}, {file: ewes.csv}]
sheep: {dog_range: 12}
dogs: [{position: [1, 1], policy: shepherd}]
pen: [25, 0, 30, 5]
people:
  - {count: 6, area: [1, 1, 9, 11], goal: [28, 10], enter: [0, 8], leave: true}
  - {count: 3, area: [1, 1, 9, 11], goal: [20, 10], enter: 6, leave: true}
duration: 12
END
    drove run s.yaml --duration 4 --save state >/dev/null
}

test_an_edit_that_a_save_cannot_take_is_refused_by_its_key() {
    saved_farm
    for change in seed=9 step=0.05 flocks.0.count=5 sheep.drag=1 dogs.0.speed=2 pen.0=24 'waypoints=[[9,9]]'; do
        refuses "'${change%%[.=]*}' is not as it was" drove run s.yaml --resume state --set "$change"
    done
    for change in people.0.count=7 people.0.speed=2 people.0.goal.0=27 people.1.enter=2; do
        refuses "begun to enter by 4 s are not as they were" drove run s.yaml --resume state --set $change
    done
    echo 5,3 >>ewes.csv
    refuses "s.yaml:3: 'flocks' is not as it was" drove run s.yaml --resume state
}

test_the_same_scene_written_otherwise_resumes() {
    saved_farm
    drove run s.yaml --json >whole
    sed -i 's/dog_range: 12/DOG_RANGE: 12.0/; s/{position: \[1, 1\], policy: shepherd}/{policy: shepherd, position: [1, 1e0]}/' s.yaml
    printf 'Y;X\r\n3;3\r\n3;4\r\n' >ewes.csv
    exits 0 "" drove run s.yaml --resume state --json
    cmp out whole
    lacks err warning
}

test_edits_to_what_is_yet_to_come_give_the_run_that_had_them_from_the_start() {
    saved_farm
    sed -i '/^duration/i\  - {count: 4, area: [20, 1, 24, 11], goal: [2, 10], enter: [5, 7], leave: true}' s.yaml
    local changes=(--set people.1.count=5 --set 'people.1.goal=[21, 3]' --set 'gates.0.toggle=[9, 10]' --json)
    drove run s.yaml "${changes[@]}" --resume state --duration 6.5 --save later >/dev/null
    drove run s.yaml "${changes[@]}" --resume later >resumed
    holds resumed '.people == 15'
    drove run s.yaml "${changes[@]}" | cmp - resumed
    refuses "no place for person" drove run s.yaml --resume state --set 'people.2.area=[40, 0, 50, 9]'
}

test_a_changed_level_is_refused_and_a_rewritten_one_is_not() {
    printf 'v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 4 3 2 1\n' >l.obj
    echo '{ground: {file: l.obj}, flocks: [{count: 2, area: [1, 1, 3, 3]}], duration: 2}' >s.yaml
    drove run s.yaml --duration 1 --save state >/dev/null
    echo '# exported again' >>l.obj
    exits 0 "" drove run s.yaml --resume state
    sed -i 's/v 9 0 9/v 9 0 8/' l.obj
    refuses "the navmesh differs" drove run s.yaml --resume state
}

test_the_first_people_on_a_level_do_not_change_its_navmesh_under_the_sheep() {
    echo "{ground: {file: $source_dir/tests/formats/slab_3.obj, up: z}, flocks: [{count: 3, area: [7, 1, 8, 2]}], duration: 2}" >s.yaml
    drove run s.yaml --duration 0.1 --save state >/dev/null
    local people='people=[{count: 1, area: [1, 1, 2, 2], goal: [14, 2], enter: 1}]'
    refuses "baked with other settings" drove run s.yaml --resume state --set "$people"
    exits 0 "" drove run s.yaml --resume state --set "$people" --set ground.headroom=1
}

run_tests
