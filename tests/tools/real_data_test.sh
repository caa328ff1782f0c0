#!/usr/bin/env bash
# Real tracked ewes, when DROVE_TEST_DATA names the folder that holds sheep/ewes.csv.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

ewes=${DROVE_TEST_DATA-}/sheep/ewes.csv
needs_data

test_seen_matches_a_count_by_hand() {
    drove forces "$ewes" --view 360 --sight 2 | cut -d, -f1,2 | tail -n +2 >got
    awk -F, 'NR > 1 { id[NR] = $1; x[NR] = $2; y[NR] = $3 } END {
        for (i = 2; i <= NR; i++) {
            seen = -1
            for (j = 2; j <= NR; j++) seen += (x[i] - x[j]) ^ 2 + (y[i] - y[j]) ^ 2 < 4
            print id[i] "," seen
        }
    }' "$ewes" | cmp - got
    same "$(wc -l <got)" 14
}

test_they_keep_walking_east_as_one() {
    drove step "$ewes" --steps 300 | awk -F, 'NR > 1 && $2 > 50 && $4 > 0.5 { n++ } END { exit n != 14 }'
}

test_the_benchmark_times_them() {
    needs_programs drove-bench
    drove-bench --agents "$ewes" --benchmark_min_time=0.001 --benchmark_format=json >results.json
    holds results.json '.benchmarks | length == 1 and .[0].sheep == 14 and .[0].mean_seen > 5'
}

run_tests
