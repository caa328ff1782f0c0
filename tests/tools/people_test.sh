#!/usr/bin/env bash
# People in scenes, and bodies in drove step.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

yard='field: [0, 0, 30, 12], fences: [[[15, 0], [15, 5]], [[15, 7], [15, 12]]]'
west='area: [1, 1, 12, 11]'
scene() { echo "{$*}" >s.yaml; }

test_a_run_ends_once_all_have_arrived() {
    scene "$yard, people: [{count: 30, $west, goal: [26, 0, 30, 12], leave: true}, {count: 5, $west, goal: [25, 6]}]"
    drove run s.yaml --json --trace t.csv --every 30 --ply end.ply >result
    holds result '.people == 35 and .arrived == 35 and .sheep == 0 and .seconds > 15 and .seconds < 45'
    same "$(grep -c '^0,person,.*,walking$' t.csv)" 35
    same "$(tail -n 5 t.csv | cut -d, -f2,3,9 | xargs)" "$(printf 'person,%d,arrived\n' {30..34} | xargs)"
    contains end.ply "element vertex 5"
    drove run s.yaml >line
    contains line "35 arrived of 35 people after"
    drove trials s.yaml --seeds 3 --json >result
    holds result '.policies[0] | .successes == 3 and .mean_arrived == 1'
}

test_people_sheep_and_dogs_share_a_scene() {
    scene "$yard, flocks: [{count: 5, area: [20, 2, 25, 10]}], dogs: [{position: [2, 2], policy: still}], pen: [0, 0, 1, 1],
        people: [{count: 9, $west, goal: [28, 6], leave: true}], duration: 40"
    drove run s.yaml --json --trace t.csv --every 9999 >result
    holds result '.arrived == 9 and .seconds == 40'
    same "$(grep '^0,' t.csv | cut -d, -f2 | uniq | xargs)" "sheep dog person"
}

test_a_file_gives_each_a_name_and_a_goal() {
    printf 'id;Goal X (m);goal_y;x;y\nAnn;28,5;2;2;2\nBo;;;2;10\n' >w.csv
    scene "$yard, people: [{file: w.csv, goal: [5, 5], speed: 2, radius: 0.3}]"
    drove run s.yaml --trace t.csv >/dev/null
    same "$(tail -n 2 t.csv | awk -F, '{ printf "%s %.0f %.0f ", $3, $4, $5 }')" "Ann 28 2 Bo 5 5 "
    awk -F, '$3 == "Ann" && $1 == 4 { speed = sqrt($7 ^ 2 + $8 ^ 2) } END { exit !(speed > 1.99 && speed < 2.01) }' t.csv
}

test_they_enter_over_time_and_a_resumed_run_is_the_same() {
    scene "$yard, people: [{count: 21, $west, enter: [2, 12], goal: [28, 6], speed: [1, 2], leave: true}, {count: 3, goal: [3, 3]}]"
    drove run s.yaml --json --duration 7.2 --save half >result
    holds result '.people == 14'
    drove run s.yaml --json >whole
    holds whole '.people == 24 and .arrived == 24'
    prints_nothing sh -c 'drove run s.yaml --json --resume half 2>&1 >rest'
    cmp whole rest
    for flags in '--threads 1' '--isa scalar'; do
        # shellcheck disable=SC2086
        drove run s.yaml --json $flags | cmp - whole
    done
}

test_those_with_no_way_are_reported_at_once() {
    local people="people: [{count: 4, $west, goal: [28, 6]}, {count: 2, area: [20, 2, 25, 10], goal: [28, 6]}]"
    scene "$yard, gates: [{line: [[15, 5], [15, 7]]}], $people"
    exits 0 "the goal is unreachable for 4 of 6 people, by any gate" drove run s.yaml --duration 0 --json
    holds out '.without_route == 4'
    scene "$yard, gates: [{line: [[15, 5], [15, 7]], toggle: [5]}], $people"
    prints_nothing sh -c 'drove run s.yaml --json 2>&1 >result'
    holds result '.arrived == 6'
    scene "field: [0, 0, 30, 12], fences: [[[15, 0], [15, 11.3]]], people: [{count: 1, $west, goal: [28, 6], radius: 0.4, enter: 1}]"
    exits 0 "who needs gaps of 0.8 m" drove run s.yaml --duration 2
}

test_a_slip_in_a_scene_is_named() {
    slip() {
        scene "$yard, people: [$2]"
        refuses "$1" drove run s.yaml
    }
    slip "s.yaml:1: with 'leave', these people need a 'goal'" '{count: 3, leave: true}'
    slip "a goal must be a point" '{count: 3, goal: [1, 2, 3]}'
    slip "(50, 2)" '{count: 3, goal: [50, 2]}'
    slip "leave" '{count: 3, goal: [5, 2], leaves: true}'
    slip "radius" '{count: 3, goal: [5, 2], radius: 20}'
    slip "speed is [2, 1]; put the lower first" '{count: 3, goal: [5, 2], speed: [2, 1]}'
    slip "no place for person" '{count: 3, goal: [5, 2], area: [40, 0, 50, 9], enter: 100}'
    printf 'id,x,y,goal_x\nAnn,2,2,9\n' >w.csv
    slip "w.csv:1: there is goal_x but no goal_y" '{file: w.csv}'
    printf 'id,x,y,goal_x,goal_y\nAnn,2,2,9,9\nBo,3,3,,\nCy,4,4,9,99\n' >w.csv
    slip "person 'Bo', on line 3 of w.csv, has no goal_x" '{file: w.csv}'
    slip "the goal of person 'Cy', on line 4 of w.csv" '{file: w.csv, goal: [5, 5]}'
    slip "'enter' goes with 'count'" '{file: w.csv, enter: 3}'
    scene "$yard"
    refuses "a scene needs 'flocks' or 'people'" drove run s.yaml
}

test_a_run_that_ends_before_they_enter_says_so() {
    scene "$yard, duration: 5, people: [{count: 3, goal: [5, 5], enter: 9}]"
    exits 0 "ended before 3 of its 3 people had entered" drove run s.yaml
}

test_a_picture_shows_each_in_the_colour_of_their_goal() {
    printf 'x,y\n5,6\n' >w.csv
    scene "$yard, people: [{file: w.csv, goal: [26, 0, 30, 12], radius: 0.5}]"
    drove run s.yaml --duration 0 --region 0,0,30,12 --pixels 720 --picture p.png >/dev/null
    /usr/bin/python3 -c '
from PIL import Image
picture = Image.open("p.png").convert("RGB")
shoulder, beside, goal = (picture.getpixel((round(24 * x), y)) for x, y in ((5, 137), (5.7, 144), (28, 144)))
assert shoulder[0] == 0 and shoulder[2] > 150 and min(beside) > 200 and goal[2] > goal[0] + 20'
}

test_a_run_says_who_is_stuck_and_who_waits() {
    printf '%s\n' 'field: [0, 0, 20, 10]' 'obstacles: [[9, 0, 11, 4.7], [9, 5.3, 11, 10]]' 'duration: 90' \
        'people: [{count: 1, area: [4, 4, 6, 6], goal: [19, 5]}]' 'flocks: [{count: 1, area: [9.9, 4.99, 10, 5.01]}]' \
        'sheep: {person_range: 0, states: {grazing: {max_speed: 0}}}' >lame.yaml
    exits 0 "1 of 1 people are stuck" drove run lame.yaml --json
    contains err "person 0, at (9."
    holds out '.stuck == 1 and .arrived == 0'
    echo '{field: [0, 0, 20, 10], people: [{count: 60, area: [0, 0, 8, 10], goal: [15, 4, 16.5, 5.5]}]}' >full.yaml
    exits 0 "" drove run full.yaml --json
    holds out '.seconds < 60 and .waiting > 20 and .arrived + .waiting == 60 and .stuck == 0'
    exits 0 "" drove run full.yaml
    contains out "waiting for room at a full goal"
}

test_the_town_empties() {
    skip_if_brief
    prints_nothing sh -c "drove run '$source_dir/tools/scenes/town.yaml' --threads 1 --json 2>&1 >result"
    holds result '.people == 3600 and .arrived == 3600'
}

test_step_keeps_discs_and_balls_apart() {
    awk 'BEGIN { print "x,y,z"; for (i = 0; i < 60; i++) print i % 4 / 9 "," i % 5 / 9 "," i % 3 / 9 }' >a.csv
    nearest() {
        drove step a.csv --steps 90 --space 0 "$@" | awk -F, 'NR == 1 { flat = NF == 5 } NR > 1 {
            x[NR] = $2; y[NR] = $3; z[NR] = flat ? 0 : $4
            for (j = 2; j < NR; j++) {
                d = sqrt((x[j] - $2) ^ 2 + (y[j] - $3) ^ 2 + (z[j] - z[NR]) ^ 2)
                if (!n++ || d < least) least = d
            }
        } END { printf "%.1f", least }'
    }
    same "$(nearest)" 0.0
    same "$(nearest --radius 0.25)" 0.5
    same "$(nearest --radius 0.25 --dimensions 3)" 0.5
    refuses "--radius is 4 m, over a sixth" drove step a.csv --steps 1 --radius 4 --wrap 20,20
    refuses "--radius" drove forces a.csv --radius 1
}

run_tests
