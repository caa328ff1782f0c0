#!/usr/bin/env bash
# shellcheck disable=SC2016
# drove trials and drove probe, and a quick subset of the trials in docs/dogs.md.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
courses=$source_dir/tools/scenes/courses

trials() { exits 0 "" drove trials --json --threads 1 "$@"; }
always_pens() { trials "$@" && holds out '.policies[0].rate == 1'; }

test_the_shepherd_pens_every_course() {
    for course in open switchbacks spiral lanes back-door strays scattered; do
        always_pens "$courses/$course.yaml" --seeds 2
    done
}

test_s4_200_sheep_pass_a_narrow_gate() { always_pens "$courses/narrow-gate.yaml" --seeds 1; }
test_a_team_musters_1000_sheep() { always_pens "$courses/muster.yaml" --seeds 1 --share 0.99; }

test_learned_dogs_pass_it_too() { always_pens "$courses/narrow-gate.yaml" --seeds 2 --policy learned; }

# The first is sampled one in ten. The second would overfill the census at that rate.
test_every_dog_sets_out_in_a_great_flock() {
    for sheep in 20000 200000; do
        "$source_dir/tools/make-muster" $sheep 16 --room 20 >muster.json
        for threads in 1 3; do
            drove run muster.json --duration 1 --every 30 --trace $threads.csv --threads $threads >/dev/null
        done
        cmp 1.csv 3.csv
        same "$(awk -F, '$1 == 1 && $2 == "dog" && $7 ^ 2 + $8 ^ 2 > 1' 1.csv | wc -l)" 16
    done
}

test_generated_courses() {
    for seed in 1 2 3 4; do
        "$source_dir/tools/make-course" $seed >course.json
        always_pens course.json --seeds 1
    done
}

test_the_baselines_need_waypoints() {
    trials "$courses/spiral-waypoints.yaml" --seeds 3 --policy standoff,collect-drive
    holds out '[.policies[].policy] == ["standoff", "collect-drive"] and all(.policies[]; .mean_penned >= 0.5)'
    trials "$courses/spiral.yaml" --seeds 1 --policy standoff --duration 400
    holds out '.policies[0] | .successes == 0 and .median_seconds == null'
}

test_the_public_course() {
    needs_data
    for count in 1 5 20 100; do
        sed "s/count: 20/count: $count/" "$DROVE_TEST_DATA/scenes/course.yaml" >course.yaml
        always_pens course.yaml --seeds 2
    done
    trials "$DROVE_TEST_DATA/scenes/course-waypoints.yaml" --seeds 5
    holds out '.policies[0].mean_penned >= 0.5'
}

test_trials_agree_with_single_runs_at_any_thread_count() {
    trials "$courses/open.yaml" --seeds 4 --seed 7
    drove trials "$courses/open.yaml" --seeds 4 --seed 7 --json --threads 3 | cmp - out
    same "$(jq '.policies[0].runs[2].seconds' out)" "$(drove run "$courses/open.yaml" --seed 9 --json | jq .seconds)"
    holds out '.policies[0].interval | (.[0] - 0.5101 | fabs) < 1e-4 and .[1] > 0.9999'
    exits 0 "" drove trials "$courses/open.yaml" --seeds 2 --policy still,shepherd --duration 200
    grep -qE '^still +0/2 +0% +0 to 66%' out
    grep -qE '^shepherd +2/2 +100% +34 to 100%' out
}

test_a_shepherd_goes_on_from_a_save() {
    drove run "$courses/strays.yaml" --duration 37 --save half.state >/dev/null
    same "$(drove run "$courses/strays.yaml" --resume half.state --json)" "$(drove run "$courses/strays.yaml" --json)"
}

test_bad_trials() {
    echo 'flocks: [{count: 3}]' >bare.yaml
    refuses "has no pen" drove trials bare.yaml
    refuses "has no dog to give --policy to" drove trials bare.yaml --policy shepherd
    refuses "the policies are: still standoff" drove trials bare.yaml --policy shepard
    echo 'dogs: [{position: [0, 0], policy: shepherd}]' >>bare.yaml
    refuses "bare.yaml:2: a shepherd dog needs a 'pen' or 'waypoints'" drove run bare.yaml
}

test_probe() {
    exits 0 "" drove probe --bearings 8 --distances 3,20 --duration 4 --picture probe.png
    same "$(head -n 1 out)" sheep,dog,distance,bearing,time,along,aside,speed,deviation
    same "$(wc -l <out)" $((1 + 2 * 2 * 2 * 8 * 21))
    same "$(awk -F, '$1 == 1 && $3 == 3 && $5 == 4 && $6 > 3 && $9 ^ 2 < 100' out | wc -l)" 16
    same "$(awk -F, '$2 == "standing" && $3 == 20 && $6 <= 2' out | wc -l)" $((2 * 8 * 21))
    file probe.png | grep -q 'PNG image data, 1200 x 636'
    echo '{flocks: [], sheep: {dog_range: 2}}' >bold.yaml
    exits 0 "" drove probe bold.yaml --sheep 1 --bearings 4 --distances 3 --duration 4
    same "$(awk -F, '$2 == "standing" && $6 <= 2' out | wc -l)" $((4 * 21))
}

run_tests
