#!/usr/bin/env bash
# shellcheck disable=SC2016
# drove-bench, as a user or a script runs it. No test here judges a time.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

quick() { drove-bench --benchmark_min_time=0.001 "$@"; }
json() { quick --benchmark_format=json "$@" 2>err >results.json || fail "$(cat err)"; }

test_the_default_sweep() {
    same "$(drove-bench --benchmark_list_tests | cut -d/ -f1,2 | tr '\n' ' ')" \
        "$(printf 'uniform/sheep:%s ' 1 10 100 1000 10000 100000)"
}

test_one_value_each_is_one_benchmark_of_the_standard_work() {
    json --sheep 100000 --threads 1 --scenario uniform --neighbours 20
    holds results.json '.benchmarks | length == 1'
    holds results.json '.benchmarks[0] | .sheep == 100000 and .workers == 1
        and (.mean_seen - 14.9 | fabs) < 0.1 and .bytes_per_sheep <= 110
        and (.real_time * 1000 / 20 / .sheep / .ns_per_sheep_step - 1 | fabs) < 1e-6
        and .pairs_evaluated > .pairs_useful and .step_p99_ns >= .step_median_ns
        and .bin_ns > 0 and .forces_ns > 0 and .integrate_ns > 0 and (has("issue_share") | not)'
    holds results.json '.context | [.processor, .placement, .compiler, .flags, .isa] | all(length > 0)'
}

test_the_table() {
    exits 0 "[2/2]" quick --sheep 10,2500 --threads 1
    contains out "20 sheep within sight"
    contains out "sheep  threads  time per step  ns per sheep-step  sheep at 60 Hz  spread"
    grep -qE '^ +2,500 +1 +[0-9.]+ [num]s +[0-9.]+ +[0-9,]+ +[0-9]+%' out
}

test_the_pasture_is_crowded_fenced_and_worked() {
    json --sheep 3000 --threads 1 --scenario pasture
    holds results.json '.benchmarks[0] | .mean_seen >= 14 and .stressed >= 0.05 and .dogs == 1 and .walls >= 60 and .sim_ns > 0'
}

test_the_crowd_walks_without_overlap_beside_its_peer() {
    json --sheep 250 --threads 1 --scenario crowd --peers
    holds results.json '.benchmarks[0] | .worst_overlap < 0.05 and .overlapping == 0 and .arrived > 0.5 and .route_bytes > 0'
    holds results.json '.benchmarks[1] | (.name | test("detour-walking")) and .arrived > 0.5 and .worst_overlap >= 0'
}

test_rollback_ends_as_the_crowd_does_and_a_horde_replays() {
    json --sheep 3000 --threads 1 --scenario crowd,rollback,horde
    holds results.json '.benchmarks | map(.label) as [$crowd, $rollback] | $crowd == $rollback'
    holds results.json '.benchmarks[1] | .snapshot_ns > 0 and .restore_ns > 0'
    holds results.json '.benchmarks[2] | .snapshot_ns > 0 and .moving > 0.5'
}

test_errands_and_a_chase_replay_to_the_same_bits_with_most_people_moving() {
    json --sheep 3000 --threads 1 --scenario errands,chase
    holds results.json '[.benchmarks[] | .moving > 0.8 and .route_bytes > 0] == [true, true]'
}

test_paths_are_timed_beside_detours() {
    json --sheep 5000 --threads 1 --scenario paths --peers
    holds results.json '[.benchmarks[] | .ns_per_sheep_step > 0] == [true, true]'
}

test_routes_and_walls_are_timed_beside_single_calls() {
    json --sheep 500 --threads 1 --scenario routes,walls --peers
    holds results.json '[.benchmarks[] | .ns_per_sheep_step > 0] == [true, true, true, true]'
    holds results.json '.context | has("peer_single-routes") and has("peer_single-walls")'
}

test_every_scenario_does_its_own_work() {
    json --sheep 1500 --threads 1 --scenario uniform,settled,scattered,pile,host
    holds results.json '[.benchmarks[].mean_seen] as [$uniform, $settled, $scattered, $pile, $host]
        | $settled > 1.5 * $uniform and $scattered < $uniform and $pile > 50 and $pile <= 256
        and ($host / $uniform - 1 | fabs) < 0.02'
    holds results.json '[.benchmarks[] | .cut_short > 0] == [false, false, false, true, false]'
    holds results.json '.benchmarks[0] | .peak_lane_ops_per_ns > 0 and .bandwidth_share > 0'
}

test_all_round_and_mixed_see_more() {
    json --sheep 20000 --threads 1 --scenario uniform,all-round,mixed
    holds results.json '[.benchmarks[].mean_seen] as [$uniform, $all_round, $mixed]
        | ($all_round / $uniform - 4 / 3 | fabs) < 0.03 and ($mixed / $uniform - 1.9 | fabs) < 0.1'
    # The far-sighted must not widen everyone else's search.
    holds results.json '.benchmarks | .[2].pairs_evaluated < .[0].pairs_evaluated + 30'
}

test_volume_and_torus_have_their_densities() {
    json --sheep 8000 --threads 1 --scenario volume,torus --peers
    holds results.json '.benchmarks | map(select(.name | test("nanoflann") | not) | .mean_seen) as [$volume, $torus]
        | ($volume - 16 | fabs) < 1 and ($torus - 39.3 | fabs) < 0.5'
    holds results.json '.benchmarks | map(select(.name | test("volume")) | .mean_seen)
        | length == 2 and (.[0] / .[1] - 1 | fabs) < 0.01'
    printf 'x,y,z\n0,0,0\n0,0,3\n0,0,90\n0,0,180\n' >birds.csv
    json --agents birds.csv --dimensions 3
    holds results.json '.benchmarks[0] | .sheep == 4 and .mean_seen == 0.5'
}

test_streams_have_their_density() {
    json --sheep 2000 --threads 1 --scenario streams
    holds results.json '.benchmarks[0].mean_seen | . > 12 and . < 15' # 14.1 if they were spread at random
}

test_a_device_is_timed_on_the_same_work() {
    needs_device
    json --sheep 1500 --threads 1 --scenario uniform,scattered,host,mixed,volume,torus,streams --device "cpu,$device"
    holds results.json '.benchmarks | group_by(.name | split("/")[0]) | length == 7
        and all(length == 2 and (map(.label | split(" ")[0]) | unique | length == 1))'
    holds results.json '.benchmarks | map(select(.name | startswith("uniform") and contains("device:")))[0]
        | .bin_ns > 0 and .forces_ns > 0 and .read_ns > 0 and .device_bytes_per_sheep < 150'
    holds results.json ".context[\"device_$device\"] | length > 0"
    quick --sheep 100 --device "$device" >table 2>/dev/null
    contains table "reading back"
    refuses "'pile' runs only on the CPU" quick --scenario uniform,pile --device "$device"
    refuses OpenCL quick --device cpu,opencl:999
    drove-bench --survey --peers --device "cpu,$device" --benchmark_list_tests | grep device: >listed
    prints_nothing awk '!/^uniform.*neighbours:20/' listed
}

test_the_default_path_is_the_widest() {
    json --sheep 10
    holds results.json '.context | (.isa_available | split(",")) as $here
        | .isa == first(("avx512", "avx2", "neon", "sse4", "scalar") | select(IN($here[])))'
}

test_one_hash_on_every_path() {
    json --sheep 3500 --threads 1,3 --isa scalar,best
    holds results.json '[.benchmarks[].label | split(" ")[0]] | unique | length == 1'
    holds results.json '[.benchmarks[].workers] | unique == [1, 3]'
}

test_weak_scaling_and_pacing() {
    json --weak --sheep 1100 --threads 1,2
    holds results.json '[.benchmarks[] | [.sheep, .workers]] == [[1100, 1], [2200, 2]]'
    json --paced --sheep 10
    holds results.json '.benchmarks[0] | .steps_sampled == 100 and (.name | contains("/paced"))'
}

test_peers_do_the_same_work() {
    json --sheep 400 --peers
    holds results.json '.benchmarks | .[0].mean_seen as $own | map(select(.name | test("nanoflann|all-pairs")))
        | length > 0 and all((.mean_seen / $own - 1 | fabs) < 0.01 and (has("bin_ns") | not))'
    holds results.json '.context["peer_all-pairs"] | length > 0'
}

test_repetitions_of_a_lone_sheep_are_valid_json_and_csv() {
    json --sheep 1 --peers --benchmark_repetitions=2 --benchmark_out=saved.json
    lacks results.json NaN
    lacks saved.json NaN
    quick --sheep 1 --peers --benchmark_format=csv --benchmark_enable_random_interleaving=true >out 2>err
    contains out '"ns_per_sheep_step"'
}

test_a_users_own_crowd() {
    printf 'x,y\n500000,5000000\n500000,5000000\n500003,5000000\n500090,5000000\n' >crowd.csv
    json --agents crowd.csv
    holds results.json '.benchmarks | length == 1 and .[0].sheep == 4 and .[0].mean_seen > 0'
    refuses "would be overwritten" quick --agents crowd.csv --benchmark_out=./crowd.csv
    contains crowd.csv 500090
}

test_a_users_own_sight() {
    printf 'x,y,vx,vy\n0,0,1,0\n20,0,-1,0\n' >pair.csv
    json --agents pair.csv
    holds results.json '.benchmarks[0].mean_seen == 0'
    json --agents pair.csv --sight 30 --peers
    holds results.json '.benchmarks | map(select(.name | test("detour") | not))
        | length > 1 and all(.mean_seen == 1 and (.name | contains("/sight:30")))'
    refuses "--sight goes with --agents" quick --sight 30
}

test_a_users_own_scene() {
    cat >scene.yaml <<'END'
field: [0, 0, 60, 60]
flocks: [{count: 40, area: [0, 0, 20, 20]}]
people: [{count: 30, area: [0, 40, 10, 60], goal: [58, 50], enter: 5}]
END
    json --scene scene.yaml
    holds results.json '.context.scene == "scene.yaml, at 10 s" and (.benchmarks | length == 1)'
    holds results.json '.benchmarks[0] | .sheep == 70 and .mean_seen > 1 and .sim_ns > 0'
    json --scene scene.yaml --at 1
    holds results.json '.benchmarks[0].sheep == 40'
    refuses "would be overwritten" quick --scene scene.yaml --timeline scene.yaml
    refuses "does not go with" quick --scene scene.yaml --sheep 5
    sed -i /flocks/d scene.yaml
    refuses "no sheep or people in it at 1 s" quick --scene scene.yaml --at 1
}

test_the_parts_of_a_step_add_up_and_it_has_a_spread() {
    json --sheep 10,3000 --threads 1,2 --scenario uniform,host
    holds results.json '.benchmarks | all(.stolen_share >= 0 and .stolen_share <= 1
        and .ns_low <= .ns_per_sheep_step and .ns_per_sheep_step <= .ns_high
        and ([.working_ns, .lost_serial_ns, .lost_imbalance_ns, .lost_barrier_ns, .lost_stolen_ns] as $parts
            | ($parts | min >= 0) and (($parts | add) / .ns_per_sheep_step - 1 | fabs) < 1e-6))'
    holds results.json '.context | [.cpu_family, .cpu_model, .cpu_stepping, .governor, .hypervisor] | all(length > 0)'
    holds results.json '(.context.hardware_counters == "available") == (.benchmarks[0] | has("cycles"))'
    exits 0 "" quick --sheep 3000 --threads 1,2
    contains out "speed-up   ideal  serial imbalance barriers  stolen  company"
}

test_the_timeline_has_each_workers_phases_inside_each_step() {
    json --sheep 10,3000 --threads 2 --timeline trace.json --benchmark_repetitions=2
    holds trace.json '.traceEvents | map(select(.name == "process_name") | .args.name | split("/")[1]) == ["sheep:10", "sheep:3000"]'
    holds trace.json '.traceEvents | map(select(.name == "thread_name" and .pid == 2) | .args.name) == ["worker 0", "worker 1"]'
    holds trace.json '.traceEvents | map(select(.ph == "X" and .pid == 2)) | map(select(.name == "step")) as $steps
        | ($steps | length == 20) and (map(select(.name == "forces" and .tid == 1)) | length == 20) and any(.name == "bin")
        and all(. as $e | any($steps[]; .ts <= $e.ts and $e.ts + $e.dur <= .ts + .dur + 0.002))'
}

# Whatever size it finds, the entry must be the measurement by which that size held the rate.
test_the_search_for_capacity_ends_the_results() {
    json --sheep 10 --threads 1 --largest-at 2000 --benchmark_repetitions=2
    holds results.json '.benchmarks[-1] | .holds_hz == 2000 and .step_p99_ns <= 5e5 and .steps_sampled >= 100
        and (.sheep as $sheep | .name | contains("sheep:\($sheep)/"))'
    exits 1 "not even one sheep" quick --largest-at 1e9
}

test_the_survey_follows_the_machine_and_says_how_long_it_takes() {
    server="pack:2 [numa(memory=256GB)] l3:4(size=32MiB) l2:8(size=1MiB) l1d:1(size=32KiB) core:1 pu:2"
    HWLOC_SYNTHETIC=$server drove-bench --survey --benchmark_list_tests >plan 2>err
    same "$(sed -n 's|^uniform/sheep:1000000/threads:\([0-9]*\)/.*|\1|p' plan | sort -n | xargs)" "1 2 4 8 16 32 64 128"
    contains plan "uniform/sheep:8000000/threads:128/"
    exits 124 "benchmarks will take about" timeout 1 drove-bench --survey
}

test_workers_run_where_they_are_allowed() {
    last=$(awk '/Cpus_allowed_list/ { n = split($2, cpu, /[-,]/); print cpu[n] }' /proc/self/status)
    exits 0 oversubscribed taskset -c "$last" drove-bench --sheep 2100 --threads 2 \
        --benchmark_min_time=0.001 --benchmark_format=json
    holds out ".context.placement == \"cores: CPUs $last\" and .context.default_threads == \"1\""
    holds out ".benchmarks[0].label | endswith(\"cpus:$last,$last\")"
    OMP_PROC_BIND=true json --sheep 10
    holds results.json '.context.placement | contains("OMP_PROC_BIND")'
}

# hwloc cannot bind to a described topology, just as it cannot on macOS.
test_no_pinning_is_claimed_where_there_is_none() {
    HWLOC_SYNTHETIC="core:2 pu:1" json --sheep 10
    contains err "cannot pin"
    holds results.json '.context.placement | startswith("none")'
    holds results.json '.benchmarks[0].label | endswith("cpus:unknown")'
}

test_the_minimum_time_is_seconds_with_or_without_the_unit() {
    for flag in "" --benchmark_min_time=0.001 --benchmark_min_time=0.001s; do
        exits 0 "" drove-bench --sheep 1 $flag
        contains out "ns per sheep-step"
        lacks err suffix
    done
    refuses "must be seconds" drove-bench --benchmark_min_time=5ms
}

test_results_are_added_to_a_redirected_log() {
    echo earlier >log
    quick --sheep 1 --benchmark_out=/dev/fd/3 3>>log >/dev/null
    same "$(head -n 1 log)" earlier
    tail -n +2 log >results.json
    holds results.json '.benchmarks[0].sheep == 1'
    exits 1 "cannot write" quick --sheep 1 --benchmark_out=/dev/full
}

test_bad_usage() {
    printf 'x,y\n1\n' >bad.csv
    printf 'x,y\n' >empty.csv
    refuses "matches nothing" quick --benchmark_filter=goats
    refuses "--sheep is '0'" quick --sheep 0
    refuses "not 100,000" quick --sheep 100,000
    refuses "the scenarios are" quick --scenario moor
    refuses "no flag --shep" quick --shep 5
    refuses "bad value" quick --benchmark_format=xml
    refuses "does not accept --benchmark_colour" quick --benchmark_colour=no
    refuses "bad.csv:2: y is missing" quick --agents bad.csv
    refuses "no agents" quick --agents empty.csv
    refuses "--benchmark_repetitions is" quick --benchmark_repetitions=0
    refuses "cannot write" quick --benchmark_out=no/such/folder.json
}

test_a_failed_or_stopped_run_leaves_earlier_results_whole() {
    mkdir kept
    echo earlier >kept/results.json
    refuses "matches nothing" quick --benchmark_filter=goats --benchmark_out=kept/results.json
    exits 0 "" quick --benchmark_list_tests=1 --benchmark_out=kept/results.json
    exits 124 "" timeout 1 drove-bench --sheep 1000 --benchmark_min_time=100 --benchmark_out=kept/results.json
    same "$(cat kept/*)" earlier
    same "$(ls kept)" results.json
}

run_tests
