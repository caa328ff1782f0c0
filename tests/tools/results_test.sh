#!/usr/bin/env bash
# shellcheck disable=SC2016
# tools/report and tools/compare, on results with known answers.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

report() { "$source_dir/tools/report" "$@"; }
compare() { "$source_dir/tools/compare" "$@"; }

# 40 ns on one thread, of which exactly 10% is serial. FILTER edits each entry.
results() {
    jq -n "{context: {processor: \"Test\", cpus_allowed: \"8\"}, benchmarks: [(1, 2, 4, 8) | {
        name: \"uniform/sheep:100000/threads:\(.)/isa:avx2/neighbours:20/manual_time\",
        run_type: \"iteration\", sheep: 100000, workers: ., mean_seen: 14.9,
        working_ns: (40 / .), lost_serial_ns: (4 - 4 / .), ns_per_sheep_step: (40 * (0.1 + 0.9 / .))} | ${1-.}]}"
}

test_the_sentences_follow_from_the_data() {
    results >a.json
    exits 0 "" report a.json --out page.html
    contains out "The report is page.html"
    contains page.html "A step of 100,000 sheep takes 850 µs"
    contains page.html "How many sheep hold 60 Hz was not measured"
    contains page.html "8 threads are 4.71 times as fast as one"
    same "$(grep -o 'serial share[^%<]*%' page.html)" "serial share is 10.0%"
    contains page.html "Not measured: Cost against flock size"
    lacks page.html "http"
    lacks page.html noisy
    results '., (.ns_per_sheep_step *= 1.5)' >uneven.json
    exits 0 "" report uneven.json --out page.html
    contains page.html "noisy: 4 of 4"
}

test_shuffled_results_keep_their_headline() {
    results '(.family_index = 9 | .name |= sub("20"; "5") | .ns_per_sheep_step = 1), .family_index = .workers' >a.json
    exits 0 "" report a.json --out page.html
    contains out "takes 850 µs (uniform, 20 within sight"
}

# The CPU takes 10 ns a sheep. The GPU takes 1, and 20 µs a step.
test_the_report_says_from_what_size_a_gpu_wins() {
    jq -n '{context: {device_gpu: "Card (Maker), 9 compute units"}, benchmarks: [(100, 1000, 10000, 100000) as $n
        | {sheep: $n, workers: 2} | (. + {name: "uniform/sheep:\($n)/threads:2/isa:avx2", ns_per_sheep_step: 10},
        . + {name: "uniform/sheep:\($n)/threads:2/device:gpu", ns_per_sheep_step: (1 + 20000 / $n), read_ns: 3})]}' >a.json
    exits 0 "" report a.json --out page.html --plots plots
    contains page.html "Card (gpu) wins from 10,000 sheep on; the CPU wins at 1,000. At 100,000 sheep it is 8.3 times"
    contains page.html "takes 120 µs (uniform). Reading the flock back takes 300 µs more"
    contains plots/devices.svg "CPU, up to 2 threads"
    jq '.benchmarks |= map(select(.name | contains("gpu")))' a.json >alone.json
    exits 0 "" report alone.json --out page.html
    contains page.html "add cpu to --device"
    jq '.benchmarks[-1].ns_per_sheep_step = 11' a.json >slower.json
    exits 0 "" report slower.json --out page.html
    contains page.html "is behind the CPU"
    exits 1 "" compare a.json slower.json
}

test_real_results_fill_every_plot() {
    drove-bench --sheep 100,2100 --threads 1,2 --isa scalar,best --neighbours 5,20 --peers \
        --scenario uniform,scattered --benchmark_min_time=0.001 --benchmark_out=real.json >/dev/null 2>&1
    results >other.json
    exits 0 "" report real.json other.json --out page.html --plots plots --format png
    for plot in density efficiency isa losses peers phases scenarios size speed-up; do
        test -s plots/$plot.png
    done
    same "$(head -c 4 plots/size.png | tail -c 3)" PNG
    contains page.html "peer:all-pairs"
    exits 0 "" compare real.json real.json
}

test_text_from_results_stays_text() {
    results '.name |= "<script>$\\frac{$" + . | .label = "<img src=x>"' |
        jq '.context.processor = "<b onclick=x>"' >"<i>.json"
    exits 0 "" report "<i>.json" "<i>.json" --out page.html --plots plots
    for markup in "<script" "<img src=x" "<b onclick" "<i>"; do
        lacks page.html "$markup"
        lacks plots/speed-up.svg "$markup"
    done
    contains page.html "&lt;b onclick=x&gt;"
}

test_bad_results_leave_the_old_page() {
    echo earlier >page.html
    results | head -n 9 >cut.json
    results 'del(.ns_per_sheep_step)' >foreign.json
    results | jq '.context.drove_results_format = "99"' >future.json
    results >good.json
    refuses "cut.json:10: not valid JSON" report cut.json --out page.html
    refuses "ns_per_sheep_step is missing" report foreign.json --out page.html
    refuses "format is 99" report future.json --out page.html
    refuses "cannot read" report good.json missing.json --out page.html
    refuses "overwrite" report good.json --out good.json
    exits 1 "cannot write" report good.json --out no/folder/page.html
    same "$(cat page.html)" earlier
}

test_a_page_is_added_to_a_redirected_log() {
    results >a.json
    echo earlier >log
    report a.json --out /dev/stdout >>log
    same "$(head -n 1 log)" earlier
    contains log "A step of 100,000 sheep"
    lacks log "The report is"
}

test_results_of_format_1_still_open() {
    exits 0 "" report "$source_dir/tests/tools/results_format_1.json" --out page.html
    contains page.html "All 3 benchmarks"
    contains page.html "of a step goes on forces"
}

test_capacity_comes_from_the_search() {
    results '., (select(.workers == 8) | .name = "uniform/sheep:1234567/threads:8/isa:avx2/largest-at:60/repeats:1"
        | .sheep = 1234567 | .holds_hz = 60 | .step_p99_ns = 16e6)' >a.json
    exits 0 "" report a.json --out page.html
    contains out "holds 60 Hz with up to 1,234,567 sheep"
    lacks page.html "60 Hz was not measured"
    sed 's/1234567/1300000/g' a.json >b.json
    exits 0 "" compare a.json b.json
    contains out "5 within the noise"
}

test_runs_share_a_plot_and_a_table_of_ratios() {
    results >old.json
    results '.ns_per_sheep_step /= (if .workers == 2 then 2 else 1.01 end)' | jq '.context.processor = "Other"' >new.json
    exits 0 "" report old.json new.json --out page.html --plots plots
    same "$(grep -c 'id="axes_' plots/speed-up.svg)" 1
    contains plots/speed-up.svg ">old<"
    contains plots/speed-up.svg ">new<"
    contains page.html "threads:2/isa:avx2/neighbours:20</td><td>22.0</td><td>2.00</td>"
    contains page.html "<td>1.01 ≈</td>"
    contains page.html "the machines differ: processor was"
}

test_compare_warns_of_unlike_runs_and_distrusts_stolen_time() {
    results | jq '.context += {cpu_model: "1", compiler: "GNU 12"}' >old.json
    jq '.context.cpu_model = "17"' old.json >machine.json
    jq '.context.compiler = "Clang 14"' old.json >build.json
    jq '.benchmarks[] |= (.ns_per_sheep_step *= 2 | .stolen_share = 0.5)' old.json >robbed.json
    results >bare.json
    exits 0 "the machines differ: cpu_model was '1' and is '17'" compare old.json machine.json
    exits 0 "the builds differ: compiler" compare old.json build.json
    exits 0 "" compare bare.json old.json
    lacks err warning
    exits 0 "" compare old.json robbed.json
    contains out "4 too noisy to tell"
}

test_planted_causes_are_named() {
    exits 0 "OK" python3 -B "$source_dir/tests/tools/causes_test.py"
}

test_stolen_time_is_said_first() {
    results '.stolen_share = (if .workers > 1 then 0.4 else 0 end)' >a.json
    exits 0 "" report a.json --out page.html
    same "$(head -c 25 out)" "Other work on the machine"
    same "$(grep -oE 'Other work|A step of' page.html | head -n 1)" "Other work"
    lacks page.html "Serial code:"
}

test_compare_goes_by_the_noise() {
    results >old.json
    results '.ns_per_sheep_step *= 1.05' >alike.json
    results 'if .workers == 4 then .ns_per_sheep_step *= 1.3 else . end' >slower.json
    jq '.benchmarks[].noise = 0.8' slower.json >noisy.json
    exits 0 "" compare old.json alike.json
    exits 1 "" compare old.json alike.json --threshold 2
    exits 1 "" compare old.json slower.json
    contains out "SLOWER  uniform/sheep:100000/threads:4"
    contains out "0 faster, 1 slower, 3 within the noise"
    exits 0 "" compare slower.json old.json
    contains out "1 faster"
    exits 0 "" compare old.json noisy.json
    contains out "1 too noisy to tell"
}

test_compare_ignores_one_slow_repetition_but_not_a_failure() {
    results >old.json
    results '., ., (.ns_per_sheep_step *= 2)' >repeated.json
    results 'if .workers == 2 then .error_occurred = true else . end' >failed.json
    results '.name |= "pile" + .' >unrelated.json
    exits 0 "" compare old.json repeated.json
    exits 1 "" compare old.json failed.json
    refuses "no benchmark in common" compare old.json unrelated.json
}

run_tests
