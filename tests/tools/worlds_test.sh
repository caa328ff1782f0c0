#!/usr/bin/env bash
# shellcheck disable=SC2016
# drove forces and drove step in a volume, in a wrapped world, and on a part of a flock.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

test_a_volume_gains_a_z_after_every_y() {
    printf 'vz,z,id,x,y,vx,vy\n0,0,low,0,0,1,0\n1,4,high,0,0,0,0\n' >agents.csv
    exits 0 "" drove forces agents.csv --dimensions 3
    same "$(cat out)" 'id,seen,cohesion_x,cohesion_y,cohesion_z,alignment_x,alignment_y,alignment_z,separation_x,separation_y,separation_z
low,1,0,0,4,-1,0,1,0,0,0
high,0,0,0,0,0,0,0,0,0,0'
    same "$(drove step agents.csv --dimensions 3 --steps 0)" 'id,x,y,z,vx,vy,vz
low,0,0,0,1,0,0
high,0,0,4,0,0,1'
}

test_a_wrapped_volume_reads_back_exactly() {
    awk 'BEGIN { srand(1); print "x,y,z"; for (i = 0; i < 500; i++) print 30 * rand() "," 20 * rand() "," 11 * rand() }' >agents.csv
    local flags=(--dimensions 3 --wrap "30,20,11.3" --min-speed 1.5)
    drove step agents.csv "${flags[@]}" --steps 40 >whole.csv
    drove step agents.csv "${flags[@]}" --steps 19 --isa scalar | drove step - "${flags[@]}" --steps 21 | cmp - whole.csv
    prints_nothing awk -F, 'NR > 1 && ($4 < 0 || $4 >= 11.3 || $5 ^ 2 + $6 ^ 2 + $7 ^ 2 < 2.2499)' whole.csv
}

test_each_axis_wraps_on_its_own() {
    printf 'x,y\n0.5,0.5\n99,99\n' >agents.csv
    same "$(drove forces agents.csv --wrap 100,100 | sed -n 2p)" 0,1,-1.5,-1.5,0,0,0,0
    same "$(drove forces agents.csv --wrap 100,open | sed -n 2p)" 0,0,0,0,0,0,0,0
    same "$(printf 'x,y\n100,-1\n' | drove step - --steps 0 --wrap 100,open | tail -n 1)" 0,0,-1,0,0
}

test_speeds_are_held_between_the_flags() {
    printf 'x,y,vx,vy\n0,0,0.1,0\n50,0,0,-9\n' >agents.csv
    same "$(drove step agents.csv --steps 1 --min-speed 0.5 --max-speed 4 | cut -d, -f4,5 | xargs)" "vx,vy 0.5,0 0,-4"
}

test_two_halves_with_ghosts_give_the_whole() {
    awk 'BEGIN { srand(2); print "id,x,y"; for (i = 900; i > 0; i--) print i "," int(80 * rand()) / 2 "," int(60 * rand()) / 2 }' >all.csv
    awk -F, 'NR == 1 || $2 < 20' all.csv >west.csv
    awk -F, 'NR == 1 || $2 >= 20' all.csv >east.csv
    drove step all.csv --steps 1 --by-id | sort >whole.csv
    {
        drove step west.csv --steps 1 --by-id --ghosts east.csv
        drove step east.csv --steps 1 --by-id --ghosts west.csv | tail -n +2
    } | sort | cmp - whole.csv
}

test_likely_mistakes_draw_a_warning() {
    printf 'id,x,y,z,vx,vy\n1,500000,5000000,0,1,0\n' >agents.csv
    exits 0 "there is no vz, so that is 0" drove forces agents.csv --dimensions 3
    exits 0 "z does not wrap" drove forces agents.csv --dimensions 3 --wrap 20,20
}

test_map_coordinates_are_exact_by_id() {
    printf 'id,x,y\n1,500000.125,5000000.125\n' >agents.csv
    printf 'id,x,y\n2,500001,5000001\n' >ghosts.csv
    drove step agents.csv --steps 0 --by-id | grep -q '^1,500000.125,5000000.125,'
    refuses "--ghosts" drove forces agents.csv --by-id --ghosts ghosts.csv
}

test_bad_usage() {
    printf 'id,x,y\n7,1,2\nbell,3,4\n' >flat.csv
    printf 'id,x,y\n7,1,2\n' >seven.csv
    printf 'x,y,z\n1,2,\n' >gap.csv
    refuses "flat.csv:1:" drove forces flat.csv --dimensions 3
    refuses "gap.csv:2: z is" drove forces gap.csv --dimensions 3
    refuses "--dimensions is '4'" drove forces flat.csv --dimensions 4
    refuses "W,H or W,H,D" drove forces flat.csv --wrap 100
    refuses "--wrap is '0'" drove forces flat.csv --wrap 100,0
    refuses "needs --dimensions 3" drove forces flat.csv --wrap 20,20,20
    refuses "--sight is 5 m, over half of the world, which --wrap makes 9 m along y" drove forces flat.csv --wrap 20,9
    refuses "above the default --max-speed of 2" drove step flat.csv --steps 1 --min-speed 3
    refuses "flat.csv:3: id is 'bell'" drove forces flat.csv --by-id
    refuses "have the id 7" drove forces seven.csv --by-id --ghosts seven.csv
}

run_tests
