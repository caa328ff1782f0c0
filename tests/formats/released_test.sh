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

# A mesh in map coordinates, gates that have moved, eaten grass, removed sheep, and a dog of each
# policy, a host's among them. Saved again, it must begin with every byte
# between its header of 20 and its checksum of 8.
test_a_state_of_format_1_with_a_mesh_and_every_policy_opens_whole() {
    drove run "$here/farm_1.yaml" --resume "$here/farm_1.bin" --duration 0 --trace now.csv --save again.bin >/dev/null
    cmp now.csv "$here/farm_1.csv"
    cmp --ignore-initial 20 --bytes $(($(wc -c <"$here/farm_1.bin") - 28)) again.bin "$here/farm_1.bin"
    same "$(awk -F, '$2 == "dog" { print $9 }' now.csv | sort -u | xargs)" \
        "collect-drive host learned patrol player shepherd standoff still"
    exits 0 "" drove run "$here/farm_1.yaml" --resume "$here/farm_1.bin" --duration 20
}

# People who walk, have arrived, have left and wait at a gate, among sheep.
test_a_state_of_format_2_opens_whole() {
    drove run "$here/people_2.yaml" --resume "$here/people_2.bin" --duration 0 --trace now.csv --save again.bin >/dev/null 2>&1
    cmp now.csv "$here/people_2.csv"
    cmp again.bin "$here/people_2.bin"
    drove run "$here/people_2.yaml" --resume "$here/people_2.bin" --duration 90 --json >result
    holds result '.people == 22 and .arrived == 22'
}

# Sheep on two floors, and people and a dog on the ramp between them.
test_a_state_of_format_3_opens_whole() {
    drove run "$here/floors_3.yaml" --resume "$here/floors_3.bin" --duration 0 --trace now.csv >/dev/null
    cmp now.csv "$here/floors_3.csv"
    drove run "$here/floors_3.yaml" --resume "$here/floors_3.bin" --duration 120 --json >result
    holds result '.people == 5 and .arrived == 5 and .penned <= 4'
}

test_results_of_format_1_with_every_kind_of_entry_open_whole() {
    /usr/bin/python3 -c 'import matplotlib' || return 0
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
    [[ $(getconf LONG_BIT) == 64 ]] || return 0
    "$here/list-interface" "$source_dir" >now
    prints_nothing comm -23 <(sort "$here/interface.txt") <(sort now)
    diff "$here/interface.txt" now || fail "pin what is new: tests/formats/list-interface . >tests/formats/interface.txt"
}

test_every_public_function_is_among_the_random_calls() {
    cat "$source_dir"/kernel/include/drove/kernel.h "$source_dir"/src/include/drove/{crowd,ground,learning,people,routes,sim}.h |
        grep '^DROVE_API' | grep -oE 'drove_[a-z0-9_]+\(' | sort >public
    cat "$source_dir"/tests/sim/random_calls{_test.c,/*.c} | grep -oE 'drove_[a-z0-9_]+\(' | sort -u >called
    contains public drove_sim_explain
    prints_nothing comm -23 public called
}

test_version() { [[ $(drove --version) =~ ^drove\ [0-9]+\.[0-9]+\.[0-9]+$ ]]; }

run_tests
