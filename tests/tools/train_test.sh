#!/usr/bin/env bash
# shellcheck disable=SC2016
# Recording, drove train, and the weights that it writes.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1
courses=$source_dir/tools/scenes/courses

record() { drove run "$courses/open.yaml" --policy standoff --record "$@" --json; }

test_the_default_weights_can_be_made_again() {
    exits 0 "held-out loss" drove train --out made.json
    cmp made.json "$source_dir/src/dog/policies/learned/default_weights.json"
    for weights in "" "--weights made.json"; do
        # shellcheck disable=SC2086
        drove run "$courses/open.yaml" --policy learned $weights --duration 20 --trace - 2>/dev/null | md5sum
    done >sums
    same "$(sort -u sums | wc -l)" 1
}

test_learned_keeps_up_with_its_teacher() {
    drove trials "$courses/spiral-waypoints.yaml" --seeds 5 --policy standoff,learned --json >out
    holds out '.policies | .[1].mean_penned >= 0.9 * .[0].mean_penned and .[0].mean_penned > 0.5'
}

test_a_recording_has_a_row_for_each_step_and_changes_nothing() {
    record demo.csv >result
    same "$(cat result)" "$(drove run "$courses/open.yaml" --policy standoff --json)"
    same "$(head -n 1 demo.csv)" time,dog,policy,dog_x,dog_y,way_x,way_y,target_x,target_y
    holds result ".steps + 1 == $(wc -l <demo.csv)"
    prints_nothing awk -F, 'NR > 1 && ($8 + 7 * $6) ^ 2 + ($9 + 7 * $7) ^ 2 > 1e-4' demo.csv
}

test_the_dog_does_what_it_was_taught() {
    record good.csv >/dev/null
    awk -F, -v OFS=, 'NR > 1 { $8 = -$8; $9 = -$9 } 1' good.csv >contrary.csv
    for lesson in good contrary; do
        exits 0 "" drove train $lesson.csv --updates 2000 --out $lesson.json
        sed "s/policy: shepherd/policy: learned, weights: $lesson.json/" "$courses/open.yaml" >s.yaml
        drove run s.yaml --duration 200 --json | jq .penned
    done >penned
    same "$(xargs <penned)" "20 0"
}

test_training_follows_its_seed_and_not_the_form_of_the_file() {
    record demo.csv --duration 5 >/dev/null
    { echo 'My drive' && sed 's/,/;/g; s/\./,/g; 1s/_/ /g; 1s/way/WAY/g; s/$/\r/' demo.csv; } | iconv -t UTF-16 >sheet.csv
    train() { drove train --updates 100 --out - "$@" 2>/dev/null | md5sum; }
    same "$(train demo.csv)" "$(train sheet.csv)"
    [[ $(train demo.csv) != "$(train demo.csv --seed 2)" ]] || fail "the seed changes nothing"
}

test_bad_demonstrations() {
    record demo.csv --duration 1 >/dev/null
    echo kept >w.json
    head -n 5 demo.csv >few.csv
    refuses "only 4 rows" drove train few.csv --out w.json
    sed '3s/,[^,]*$/,far/' demo.csv >word.csv
    refuses "word.csv:3: target_y is 'far'" drove train demo.csv word.csv --out w.json
    cut -d, -f1-8 demo.csv >cut.csv
    refuses "no column named target_y" drove train cut.csv --out w.json
    refuses "would be overwritten" drove train demo.csv --out demo.csv
    refuses "with --out" drove train demo.csv
    same "$(cat w.json)" kept
    echo 'flocks: [{count: 3}]' >bare.yaml
    refuses "--record needs" drove run bare.yaml --record d.csv
}

test_bad_weights() {
    try() {
        echo "$2" >w.json
        refuses "$1" drove run "$courses/open.yaml" --policy learned --weights w.json
    }
    try "it is not sound JSON" '{"layers": ['
    try "not a file of weights" '{"layers": []}'
    try "its format is 2" '{"drove_weights_format": 2}'
    try "layer 0 has 1 units" '{"drove_weights_format": 1, "layers": [[[0, 0, 0]]]}'
    try "unit 1 of layer 0 must be" '{"drove_weights_format": 1, "layers": [[[0, 0, 0], [0, 0]]]}'
    try "entry 2 of unit 0" '{"drove_weights_format": 1, "layers": [[[0, 0, 1e30], [0, 0, 0]]]}'
    sed 's/policy: shepherd/policy: shepherd, weights: w.json/' "$courses/open.yaml" >s.yaml
    refuses "only a dog with 'policy: learned'" drove run s.yaml
    refuses "has no learned dog" drove run "$courses/open.yaml" --weights "$source_dir/src/dog/policies/learned/default_weights.json"
}

run_tests
