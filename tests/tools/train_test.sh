#!/usr/bin/env bash
# shellcheck disable=SC2016
# Recording, drove train, and the weights that it writes.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1
courses=$source_dir/tools/scenes/courses

record() { drove run "$courses/open.yaml" --policy standoff --record "$@" --json; }

weights=$source_dir/src/dog/policies/learned

test_weights_of_two_inputs_keep_up_with_the_policy_that_taught_them() {
    drove trials "$courses/spiral-waypoints.yaml" --seeds 5 --policy standoff,learned --weights "$weights/standoff_weights.json" --json >out
    holds out '.policies | .[1].mean_penned >= 0.9 * .[0].mean_penned and .[0].mean_penned > 0.5'
}

test_the_default_dog_has_the_weights_in_its_file() {
    for flag in "" "--weights $weights/shepherd_weights.json"; do
        # shellcheck disable=SC2086
        drove run "$courses/open.yaml" --policy learned $flag --duration 20 --trace - 2>/dev/null | md5sum
    done >sums
    same "$(sort -u sums | wc -l)" 1
}

test_the_default_dog_beats_the_one_that_standoff_taught_on_courses_that_it_never_saw() {
    skip_if_brief
    for seed in {1001..1020}; do
        "$source_dir/tools/make-course" "$seed" >course.json
        for teacher in shepherd standoff; do
            drove run course.json --policy learned --weights "$weights/${teacher}_weights.json" --duration 400 --json
        done
    done | jq -s '[_nwise(2)] | transpose | map({won: map(select(.penned == .sheep)) | length, seconds: map(.seconds) | add})' >out
    holds out '.[0].won >= 19 and .[0].won > .[1].won and .[0].seconds < 0.8 * .[1].seconds'
}

test_a_recording_has_a_row_for_each_step_and_changes_nothing() {
    record demo.csv >result
    same "$(cat result)" "$(drove run "$courses/open.yaml" --policy standoff --json)"
    same "$(head -n 1 demo.csv | cut -d, -f1-10)" time,dog,policy,dog_x,dog_y,way_x,way_y,target_x,target_y,rear_x
    holds result ".steps + 1 == $(wc -l <demo.csv)"
    prints_nothing awk -F, 'NR > 1 && ($8 + 7 * $6) ^ 2 + ($9 + 7 * $7) ^ 2 > 1e-4' demo.csv
}

test_the_dog_does_what_it_was_taught() {
    drove run "$courses/open.yaml" --record good.csv >/dev/null
    awk -F, -v OFS=, 'NR > 1 { $8 = -$8; $9 = -$9 } 1' good.csv >contrary.csv
    for lesson in good contrary; do
        exits 0 "" drove train $lesson.csv --updates 2000 --out $lesson.json
        sed "s/policy: shepherd/policy: learned, weights: $lesson.json/" "$courses/open.yaml" >s.yaml
        drove run s.yaml --duration 300 --json | jq .penned
    done >penned
    same "$(xargs <penned)" "20 0"
    holds good.json '.drove_weights_format == 2'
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
    awk -F, -v OFS=, 'NR == 3 { $9 = "far" } 1' demo.csv >word.csv
    awk -F, -v OFS=, 'NR == 4 { $12 = $13 = 0 } 1' demo.csv >aimless.csv
    refuses "aimless.csv:4: rear_way_x and rear_way_y are both 0" drove train aimless.csv --out w.json
    refuses "word.csv:3: target_y is 'far'" drove train demo.csv word.csv --out w.json
    cut -d, -f1-8 demo.csv >cut.csv
    refuses "no column named target_y" drove train cut.csv --out w.json
    cut -d, -f1-9 demo.csv >centre.csv
    refuses "centre.csv has no column rear_x" drove train demo.csv centre.csv --out w.json
    refuses "name a demonstration" drove train --out w.json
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
    try "its format is 3" '{"drove_weights_format": 3}'
    try "a bias and 19 weights" '{"drove_weights_format": 2, "layers": [[[0, 0, 0], [0, 0, 0]]]}'
    try "layer 0 has 1 units" '{"drove_weights_format": 1, "layers": [[[0, 0, 0]]]}'
    try "unit 1 of layer 0 must be" '{"drove_weights_format": 1, "layers": [[[0, 0, 0], [0, 0]]]}'
    try "entry 2 of unit 0" '{"drove_weights_format": 1, "layers": [[[0, 0, 1e30], [0, 0, 0]]]}'
    sed 's/policy: shepherd/policy: shepherd, weights: w.json/' "$courses/open.yaml" >s.yaml
    refuses "only a dog with 'policy: learned'" drove run s.yaml
    refuses "has no learned dog" drove run "$courses/open.yaml" --weights "$weights/standoff_weights.json"
}

run_tests
