#!/usr/bin/env bash
# The drove command, as a user runs it.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

many_agents() {
    awk -v n="$1" 'BEGIN {
        srand(1); side = 5 * sqrt(3.14159 * n / 20); print "id,x,y,vx,vy"
        for (i = 0; i < n; i++)
            printf "s%d,%.3f,%.3f,%.2f,%.2f\n", n - i, side * rand(), side * rand(), rand() - 0.5, rand() - 0.5
    }'
}

test_forces_keep_ids_and_order() {
    printf 'y,note,id,x\n0,,"b, the ""first""",0\n4,far,a,0\n' >agents.csv
    exits 0 "" drove forces agents.csv
    same "$(cat out)" 'id,seen,cohesion_x,cohesion_y,alignment_x,alignment_y,separation_x,separation_y
"b, the ""first""",1,0,4,0,0,0,0
a,1,0,-4,0,0,0,0'
}

test_flags_change_the_profile() {
    printf 'x,y,vx,vy\n0,0,1,0\n0,2,1,0\n' >agents.csv
    same "$(drove forces agents.csv | sed -n 2p)" 0,1,0,2,0,0,0,0
    same "$(drove forces agents.csv --sight 1.9 | sed -n 2p)" 0,0,0,0,0,0,0,0
    same "$(drove forces agents.csv --view=170 | sed -n 2p)" 0,0,0,0,0,0,0,0
    [[ $(drove forces - --space 4 <agents.csv | sed -n 2p) == 0,1,0,2,0,0,0,-0.37498* ]]
}

test_a_lone_agent_moves_straight_in_map_coordinates() {
    printf 'x,y,vx,vy\n500000.125,5000000,0.3,0\n' >agents.csv
    same "$(drove step agents.csv --steps 0 | tail -n 1)" 0,500000.125,5000000,0.3,0
    drove step agents.csv --steps 100 | awk -F, 'END { exit !(($2 - 500001.125) ^ 2 < 1e-6 && $3 == 5000000) }'
}

test_a_large_file_is_the_same_on_any_path() {
    many_agents 100000 >agents.csv
    drove step agents.csv --steps 2 --threads 3 >best.csv
    drove step agents.csv --steps 2 --threads 1 --isa scalar | cmp - best.csv
    cmp <(cut -d, -f1 agents.csv) <(cut -d, -f1 best.csv)
    same "$(drove forces agents.csv | wc -l)" 100001
}

test_output_reads_back_exactly() {
    many_agents 500 >agents.csv
    drove step agents.csv --steps 20 >whole.csv
    drove step agents.csv --steps 9 | drove step - --steps 11 | cmp - whole.csv
}

test_an_id_is_never_a_formula() {
    printf '%s\n' id,x,y '=1+2,0,0' '-5,9,0' '"@a,b",20,0' "''=q,30,0" >ids.csv
    drove step ids.csv --steps 0 >once.csv
    same "$(sed 's/,[^,]*,[^,]*,[^,]*,[^,]*$//' once.csv | tr '\n' ' ')" "id '=1+2 -5 \"'@a,b\" ''=q "
    drove step once.csv --steps 0 | cmp - once.csv
}

test_a_budget_bounds_seen_and_says_so() {
    many_agents 500 >agents.csv
    exits 0 "the budget cut" drove forces agents.csv --budget 8
    same "$(tail -n +2 out | awk -F, '$2 > 8' | wc -l)" 0
}

test_bad_usage_and_bad_files() {
    printf 'x,y\n1,2\n3,oops\n' >bad.csv
    printf 'x,y\n1,2\n' >good.csv
    refuses "bad.csv:3: y is 'oops'" drove forces bad.csv
    refuses "nowhere.csv: cannot open it" drove step nowhere.csv --steps 1
    refuses "--steps N" drove step good.csv
    refuses "--steps is '-1'" drove step good.csv --steps -1
    refuses "--view is '400'" drove forces good.csv --view 400
    refuses "--sight needs a value" drove forces good.csv --sight
    refuses "no flag --steps" drove forces good.csv --steps 1
    refuses "one agent file" drove forces
    refuses "no command 'fly'" drove fly
    refuses "not an instruction set" drove forces good.csv --isa mmx
    refuses "cannot run" drove forces good.csv --isa "$([[ $(uname -m) == x86_64 ]] && echo neon || echo avx2)"
}

test_a_full_disk_is_a_failure() {
    printf 'x,y\n1,2\n' >good.csv
    exits 1 "cannot write" bash -c 'drove forces good.csv >/dev/full'
}

test_the_examples_in_help_run() {
    for command in forces step; do
        drove "$command" --help >help.txt
        same "$(bash -c "$(tail -n 1 help.txt)" | wc -l)" 3
    done
    [[ $(drove --version) == "drove "[0-9]* ]]
}

run_tests
