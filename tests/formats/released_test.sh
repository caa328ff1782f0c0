#!/usr/bin/env bash
# What every later release must honour: the files here, and each line of interface.txt. Add to them,
# and never change them.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
here=$source_dir/tests/formats

test_a_state_of_format_1_opens_whole() {
    drove run "$here/scene_1.yaml" --resume "$here/state_1.bin" --duration 0 --trace now.csv --json >result 2>/dev/null
    cmp now.csv "$here/state_1.csv"
    holds result '.steps == 60 and .seed == 3 and .dogs == 3'
    exits 0 "" drove run "$here/scene_1.yaml" --resume "$here/state_1.bin" --duration 10
}

# begins_with_all_of NEW OLD: every byte of a save of format 1 is in one of today's. After a
# header of 20 bytes come 52 of settings, to which that adds 280. A checksum of 8 ends each.
begins_with_all_of() {
    cmp --ignore-initial 20 --bytes 52 "$1" "$2"
    cmp --ignore-initial 352:72 --bytes $(($(wc -c <"$2") - 80)) "$1" "$2"
}

# A mesh in map coordinates, gates that have moved, eaten grass, removed sheep, and a dog of each
# policy, a host's among them.
test_a_state_of_format_1_with_a_mesh_and_every_policy_opens_whole() {
    drove run "$here/farm_1.yaml" --resume "$here/farm_1.bin" --duration 0 --trace now.csv --save again.bin >/dev/null
    cmp now.csv "$here/farm_1.csv"
    begins_with_all_of again.bin "$here/farm_1.bin"
    same "$(awk -F, '$2 == "dog" { print $9 }' now.csv | sort -u | xargs)" \
        "collect-drive host learned patrol player shepherd standoff still"
    exits 0 "" drove run "$here/farm_1.yaml" --resume "$here/farm_1.bin" --duration 20
}

# People who walk, have arrived, have left and wait at a gate, among sheep.
test_a_state_of_format_2_opens_whole() {
    drove run "$here/people_2.yaml" --resume "$here/people_2.bin" --duration 0 --trace now.csv --save again.bin >/dev/null 2>&1
    cmp now.csv "$here/people_2.csv"
    drove run "$here/people_2.yaml" --resume again.bin --duration 0 --trace again.csv >/dev/null 2>&1
    cmp again.csv "$here/people_2.csv"
    drove run "$here/people_2.yaml" --resume "$here/people_2.bin" --duration 90 --json >result
    holds result '.people == 22 and .arrived == 22'
}

# Sheep on two floors, and people and a dog on the ramp between them.
test_a_state_of_format_3_opens_whole() {
    drove run "$here/floors_3.yaml" --resume "$here/floors_3.bin" --duration 0 --trace now.csv >/dev/null
    # The level is baked again, so a height may differ by a voxel.
    cmp <(cut -d, -f1-5,7- now.csv) <(cut -d, -f1-5,7- "$here/floors_3.csv")
    paste -d, now.csv "$here/floors_3.csv" | awk -F, '($6 - $15) ^ 2 > 0.032 ^ 2 { exit 1 }'
    drove run "$here/floors_3.yaml" --resume "$here/floors_3.bin" --duration 120 --json >result
    holds result '.people == 5 and .arrived == 5 and .penned <= 4'
}

# Saved when a level needed only 1 m of headroom, with people under a slab that is lower than they are.
test_those_who_stood_where_a_level_now_has_no_floor_step_aside() {
    drove run "$here/slab_3.yaml" --resume "$here/slab_3.bin" --duration 0 --set ground.headroom=1 --trace was.csv >/dev/null 2>&1
    awk -F, '$4 > 6 && $4 < 9 && $5 < 5 { under++ } END { exit under < 2 }' was.csv
    drove run "$here/slab_3.yaml" --resume "$here/slab_3.bin" --json >result 2>/dev/null
    holds result '.people == 6 and .arrived == 6'
}

# Saved when polygons that overlap were walled off from one another.
test_a_state_on_polygons_that_are_now_merged_opens() {
    drove run "$here/rooms_2.yaml" --resume "$here/rooms_2.bin" --json >result 2>/dev/null
    holds result '.people == 4 and .arrived == 4'
}

test_a_new_group_can_join_a_state_of_format_2() {
    sed "s|people_2_start|$here/&|" "$here/people_2.yaml" >s.yaml
    echo '  - {count: 2, area: [1, 1, 5, 5], goal: [9, 9], enter: 60, leave: true}' >>s.yaml
    exits 0 "does not record its scene" drove run s.yaml --resume "$here/people_2.bin" --duration 90 --json
    holds out '.people == 24 and .arrived == 24'
}

# Its record of the scene must still match: a level, a file of people, weights and a late group.
test_a_state_of_format_4_opens_whole() {
    exits 0 "" drove run "$here/scene_4.yaml" --resume "$here/state_4.bin" --duration 0 --trace now.csv --save again.bin
    lacks err "does not record"
    cmp now.csv "$here/state_4.csv"
    exits 0 "" drove run "$here/scene_4.yaml" --resume again.bin --duration 0 --trace again.csv
    cmp again.csv "$here/state_4.csv"
}

# Queues, a goal of several places, a one-way gate, and obstacles, zones and links.
test_a_state_of_format_5_opens_whole() {
    exits 0 "" drove run "$here/scene_5.yaml" --resume "$here/state_5.bin" --duration 0 --trace now.csv --save again.bin
    cmp now.csv "$here/state_5.csv"
    cmp again.bin "$here/state_5.bin"
}

test_results_of_format_1_with_every_kind_of_entry_open_whole() {
    /usr/bin/python3 -c 'import matplotlib' || skip "Matplotlib is not installed"
    exits 0 "" "$source_dir/tools/report" "$here/results_1.json" --out page.html
    contains page.html "All $(jq '[.benchmarks[].run_name] | unique | length' "$here/results_1.json") benchmarks"
    contains page.html "times as fast as all-pairs"
    exits 0 "" "$source_dir/tools/compare" "$here/results_1.json" "$here/results_1.json"
}

test_weights_of_format_1_mean_the_same() {
    printf 'x,y\n0,0\n' >one.csv
    echo "{flocks: [{file: one.csv}], waypoints: [[50, 0]], dogs: [{position: [-30, 0], policy: learned, weights: '$here/weights_1.json'}]}" >s.yaml
    drove run s.yaml --duration 0.03 --record demo.csv >/dev/null
    awk -F, 'NR == 2 { near = ($8 + 7) ^ 2 + $9 ^ 2 < 0.01 } END { exit !near }' demo.csv || fail "$(cat demo.csv)"
}

# The one hidden unit takes the group's share, 1, and gives 1/2. So the dog is sent 5 m behind and 2 m left.
test_weights_of_format_2_mean_the_same() {
    printf 'x,y\n0,0\n' >one.csv
    echo "{flocks: [{file: one.csv}], waypoints: [[50, 0]], dogs: [{position: [-30, 0], policy: learned, weights: '$here/weights_2.json'}]}" >s.yaml
    drove run s.yaml --duration 0.03 --record demo.csv >/dev/null
    awk -F, 'NR == 2 { near = ($8 + 5) ^ 2 + ($9 - 2) ^ 2 < 0.01 } END { exit !near }' demo.csv || fail "$(cat demo.csv)"
}

test_the_interface_has_lost_nothing_and_is_pinned_in_full() {
    [[ $(getconf LONG_BIT) == 64 ]] || skip "the layout is pinned for 64 bits"
    "$here/list-interface" "$source_dir" >now
    prints_nothing comm -23 <(sort "$here/interface.txt") <(sort now)
    diff "$here/interface.txt" now || fail "pin what is new: tests/formats/list-interface . >tests/formats/interface.txt"
}

test_every_public_function_is_among_the_random_calls() {
    cat "$source_dir"/kernel/include/drove/{kernel,advanced}.h "$source_dir"/src/include/drove/{crowd,ground,journeys,learning,measure,people,routes,sim,site,units}.h |
        grep '^DROVE_API' | grep -oE 'drove_[a-z0-9_]+\(' | sort >public
    cat "$source_dir"/tests/sim/random_calls{_test.c,/*.c} | grep -oE 'drove_[a-z0-9_]+\(' | sort -u >called
    contains public drove_sim_explain
    prints_nothing comm -23 public called
}

test_version() { [[ $(drove --version) =~ ^drove\ [0-9]+\.[0-9]+\.[0-9]+$ ]]; }

run_tests
