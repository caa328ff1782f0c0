#!/usr/bin/env bash
# drove-mpi, as a user runs it.
# shellcheck source=tests/support/testing.sh
source "$1/tests/support/testing.sh"

on() { "$source_dir/tests/mpi/mpirun" "$1" drove-mpi "${@:2}"; }

# agents COUNT SIDE [OFFSET]: in a cube, with ids that are text, and in no order.
agents() {
    awk -v count="$1" -v side="$2" -v offset="${3-0}" 'BEGIN {
        srand(1); print "id,x,y,z,vx,vy,vz"
        for (i = 0; i < count; i++)
            printf "\"ewe, %d\",%.4f,%.4f,%.4f,%.3f,%.3f,%.3f\n", count - i, offset + side * rand(),
                offset + side * rand(), side * rand(), 4 * rand() - 2, 4 * rand() - 2, 4 * rand() - 2
    }'
}
flat() { agents "$@" | cut -d, -f1-4,6,7 | sed '1c id,x,y,vx,vy'; }

# matches RANKS ARGUMENTS...
matches() {
    drove step "${@:2}" >plain.csv
    on "$1" step "${@:2}" >ranks.csv
    (($(wc -l <plain.csv) > 1)) || fail "drove step ${*:2} printed no agents"
    cmp plain.csv ranks.csv || fail "on $1 ranks: ${*:2}"
}

test_it_prints_the_bytes_of_drove_step() {
    flat 1500 80 >plane.csv
    flat 1500 80 5000000 >map.csv
    agents 1500 30 >cube.csv
    for ranks in 1 2 3 5; do
        matches "$ranks" map.csv --steps 80 --threads $((1 + ranks % 2))
        matches "$ranks" cube.csv --steps 40 --dimensions 3 --wrap 30,30,open --radius 0.6 --min-speed 1
    done
    matches 3 plane.csv --steps 40 --wrap 80,70 --sight 9 --space 2 --view 120 --max-speed 30
    matches 2 plane.csv --steps 20 --budget 8 --isa scalar
    matches 5 plane.csv --steps 0
}

test_ids_ghosts_and_standard_input_work() {
    flat 600 50 | sed 's/"ewe, \([0-9]*\)"/\1/' >all.csv
    head -n 501 all.csv >own.csv
    sed '2,501d' all.csv >ghosts.csv
    matches 3 own.csv --steps 30 --ghosts ghosts.csv --by-id
    matches 2 own.csv --steps 30 --ghosts ghosts.csv --radius 0.4
    on 2 step - --steps 30 --ghosts ghosts.csv --radius 0.4 <own.csv | cmp - plain.csv
    printf 'x,y\n1,1\n1,1\n' >two.csv
    matches 5 two.csv --steps 10
}

test_a_checkpoint_resumes_on_any_number_of_ranks() {
    flat 1000 60 >a.csv
    drove step a.csv --steps 90 --radius 0.3 >plain.csv
    on 3 step a.csv --steps 40 --radius 0.3 --save c.bin >/dev/null
    on 5 step a.csv --steps 70 --radius 0.3 --resume c.bin --save c.bin --every 7 >/dev/null
    on 1 step a.csv --steps 90 --radius 0.3 --resume c.bin | cmp - plain.csv

    refuses "at step 70, beyond --steps" on 2 step a.csv --steps 60 --radius 0.3 --resume c.bin
    refuses "other agents" on 2 step a.csv --steps 90 --resume c.bin
    refuses "other profiles" on 2 step a.csv --steps 90 --radius 0.3 --sight 4 --resume c.bin
    head -c 5000 c.bin >cut.bin
    refuses "cut off" on 2 step a.csv --steps 90 --resume cut.bin
    printf 'oops' | dd of=c.bin bs=1 seek=20000 conv=notrunc status=none
    refuses "checksum is wrong" on 2 step a.csv --steps 90 --radius 0.3 --resume c.bin
    refuses "not a checkpoint" on 2 step a.csv --steps 90 --resume a.csv
}

test_a_checkpoint_of_format_1_resumes() {
    local formats=$source_dir/tests/formats
    on 2 step "$formats/ranks_1_start.csv" --steps 25 --radius 0.3 --resume "$formats/ranks_1.bin" |
        cmp - "$formats/ranks_1.csv"
}

test_a_rank_killed_while_writing_leaves_the_last_checkpoint_whole() {
    flat 2000 90 >a.csv
    on 2 step a.csv --steps 10 --save c.bin >/dev/null
    cp c.bin before.bin
    local run=(drove-mpi step a.csv --steps 20 --resume c.bin --save c.bin)
    local killer=(strace -o /dev/null -P "$PWD/c.bin.partial" -e 'inject=/^p?write:signal=KILL')
    if "$source_dir/tests/mpi/mpirun" 1 "${run[@]}" : -n 1 "${killer[@]}" "${run[@]}" >out 2>err; then
        fail "a rank was killed, and the run succeeded"
    fi
    (($(stat -c %s c.bin.partial) < $(stat -c %s c.bin))) || fail "it was not killed while writing"
    cmp c.bin before.bin
    on 3 "${run[@]:1}" | cmp - <(drove step a.csv --steps 20)
    [[ ! -e c.bin.partial ]] || fail "the partial file was left"
}

test_a_checkpoint_may_have_any_path() {
    flat 200 30 >a.csv
    local path
    path=$(printf 'folder%.0s' {1..41})/run-12:30.bin
    mkdir "${path%/*}"
    on 2 step a.csv --steps 3 --save "$path" >/dev/null
    on 1 step a.csv --steps 5 --resume "$path" | cmp - <(drove step a.csv --steps 5)
}

test_a_write_that_is_lost_in_silence_leaves_the_last_checkpoint_whole() {
    flat 2000 90 >a.csv
    on 2 step a.csv --steps 10 --save c.bin --out b.csv
    cp c.bin before.bin
    local run=(drove-mpi step a.csv --steps 20 --save c.bin --out b.csv)
    for fault in error=ENOSPC retval=8; do
        local spoiler=(strace -o /dev/null -P "$PWD/c.bin.partial" -e "inject=/^p?write:$fault:when=1")
        exits 1 "c.bin" "$source_dir/tests/mpi/mpirun" 1 "${run[@]}" : -n 1 "${spoiler[@]}" "${run[@]}"
        cmp c.bin before.bin
        [[ ! -e c.bin.partial ]] || fail "the partial file was left"
    done
}

test_out_is_whole_or_the_run_fails() {
    flat 2000 90 >a.csv
    on 2 step a.csv --steps 3 --out b.csv
    drove step a.csv --steps 3 | cmp - b.csv
    exits 1 "cannot write it: No space left" on 2 step a.csv --steps 3 --out /dev/full
    refuses "named for two outputs" on 2 step a.csv --steps 3 --out c --save c
}

test_a_wide_world_rounds_alike_and_resumes() {
    flat 600 50 900000 >a.csv
    matches 3 a.csv --steps 40 --wrap 1000000,1000000
    on 2 step a.csv --steps 17 --wrap 1000000,1000000 --save c.bin >/dev/null
    on 3 step a.csv --steps 40 --wrap 1000000,1000000 --resume c.bin | cmp - plain.csv
}

test_bad_input_ends_every_rank_with_one_message() {
    printf 'x,y\n0,0\n1,oops\n' >bad.csv
    refuses "bad.csv:3" on 3 step bad.csv --steps 1
    same "$(grep -c '^drove-mpi' err)" 1
    printf 'x,y\n0,0\n' >a.csv
    refuses "gone.bin: cannot open it" on 3 step a.csv --steps 1 --resume gone.bin
    same "$(grep -c '^drove-mpi' err)" 1
    refuses "no/c.bin" on 2 step a.csv --steps 1000000000000 --save no/c.bin
    refuses "a.csv" on 2 step a.csv --steps 1 --save a.csv
    refuses "needs --save" on 2 step a.csv --steps 1 --every 5
    refuses "there is no command 'run'" on 2 run
    refuses "mpirun started 2" on 2 bench --ranks 1,3
    same "$(on 3 step --help | grep -c ^Usage)" 1
}

test_the_example_gives_one_answer() {
    same "$("$source_dir/tests/mpi/mpirun" 3 example-ranks)" "$("$source_dir/tests/mpi/mpirun" 1 example-ranks)"
}

test_the_benchmark_times_the_standard_flock_and_the_report_draws_it() {
    local brief=(--benchmark_min_time=0.001 --benchmark_format=json)
    on 3 bench --sheep 6000 --ranks 1,2,3 "${brief[@]}" >strong.json
    drove-bench --sheep 6000 --threads 1 "${brief[@]}" >plain.json
    holds strong.json "all(.benchmarks[]; .sheep == 6000 and .workers == .ranks and
        .mean_seen == $(jq '.benchmarks[0].mean_seen' plain.json) and .exchange_ns < .ns_per_sheep_step)"
    holds strong.json '[.benchmarks[].label] | length == 3 and (unique | length) == 1'
    holds strong.json '.benchmarks | map(.bytes_sent > 0) == [false, true, true]'
    on 1 bench --sheep 3000 --weak "${brief[@]}" >weak1.json
    on 2 bench --sheep 3000 --weak "${brief[@]}" >weak2.json
    holds weak2.json '.benchmarks | length == 1 and .[0].sheep == 6000 and .[0].ranks == 2'
    "$source_dir/tools/report" strong.json weak1.json weak2.json --out r.html --plots plots >said
    contains said "6,000 sheep on 3 ranks"
    contains plots/ranks-strong.svg "6,000 sheep"
    contains plots/ranks-weak.svg "3,000 sheep a rank"
    contains plots/ranks-exchange.svg "waiting"
}

test_the_table_has_the_best_repetition_of_each_benchmark() {
    on 2 bench --sheep 3000 --ranks 1,2 --benchmark_min_time=0.001 --benchmark_repetitions=3 \
        --benchmark_out=all.json >table
    local best='[.benchmarks[] | select(.run_type == "iteration")] | group_by(.ranks)[] |
        min_by(.ns_per_sheep_step) | "\(.ranks) \(.ns_per_sheep_step)"'
    same "$(awk 'NR > 1 { print $2, $4 }' table)" "$(jq -r "$best" all.json | awk '{ printf "%d %.2f\n", $1, $2 }')"
}

run_tests
