#!/usr/bin/env bash
# shellcheck disable=SC2016
# drove run and scene files, as a user meets them.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

yard() {
    cat >yard.yaml <<'END'
seed: 3
duration: 20
field: [0, 0, 40, 30]
fences:
  - [[20, 0], [20, 12]]
gates:
  - {line: [[20, 12], [20, 30]], toggle: [10]}
obstacles:
  - [[30, 20], [34, 20], [32, 24]]
flocks:
  - {count: 30, area: [8, 12, 18, 25]}
dogs:
  - {position: [1, 18], policy: patrol, path: [[19, 18]], speed: 1}
pen: [20, 0, 40, 30]
END
}

hash_of() { drove run "$@" --json | jq -r .hash; }

# refuses_scene WORDS LINE...: a scene of those lines is refused.
refuses_scene() {
    printf '%s\n' "${@:2}" >bad.yaml
    refuses "$1" drove run bad.yaml --trace never.csv
    [[ ! -e never.csv ]] || fail "a refused scene left a trace"
}

test_only_flocks_are_needed_and_json_is_yaml() {
    echo '{"flocks": [{"count": 5}]}' >least.json
    exits 0 "" drove run least.json --json
    holds out '.steps == 18000 and .seconds == 600 and .sheep == 5 and .penned == 0 and (.hash | length) == 16'
    exits 0 "" drove run least.json --duration 1
    contains out "5 sheep after 1.0 s (30 steps"
}

test_the_seed_decides_and_threads_and_instruction_sets_do_not() {
    yard
    same "$(hash_of yard.yaml --threads 3 --isa scalar)" "$(hash_of yard.yaml --seed 3)"
    [[ $(hash_of yard.yaml --seed 4) != "$(hash_of yard.yaml)" ]] || fail "the seed changes nothing"
}

test_the_trace_and_the_gate() {
    yard
    exits 0 "" drove run yard.yaml --duration 12 --trace trace.csv --every 30
    same "$(head -n 1 trace.csv)" time,kind,id,x,y,z,vx,vy,state
    same "$(wc -l <trace.csv)" $((1 + 13 * 31))
    contains trace.csv 0,dog,0,1,18,0,0,0,patrol
    contains trace.csv ,stressed
    prints_nothing awk -F, 'NR > 1 && $1 <= 10 && $4 > 19.76' trace.csv
    drove run yard.yaml --duration 100 --json >out
    holds out '.penned == 30 and .seconds > 10 and .seconds < 40'
}

test_a_flock_from_a_file_keeps_its_ids_and_map_coordinates() {
    mkdir farm
    printf 'id,x,y,vx,vy\n"Dolly, jr",500000.25,5000000.5,0.5,0\n7,500003,5000000,0,0\n' >farm/ewes.csv
    echo 'flocks: [{file: ewes.csv}]' >farm/scene.yaml
    exits 0 "" drove run farm/scene.yaml --duration 0 --trace -
    contains out '0,sheep,"Dolly, jr",500000.25,5000000.5,0,0.5,0,grazing'
    echo 'flocks: [{file: ewes.csv}, {file: ewes.csv}]' >farm/scene.yaml
    exits 0 "two flocks share an id" drove run farm/scene.yaml --duration 0 --trace -
    contains out 0,sheep,1:7,
    refuses "is an input of this run" drove run farm/scene.yaml --trace farm/ewes.csv
    cp farm/scene.yaml 'farm/[s]12.ply'
    refuses "[s]12.ply is an input" drove run 'farm/[s]12.ply' --ply 'farm/[s]#.ply'
}

test_s11_resuming_in_a_new_process() {
    yard
    sed -i /^pen/d yard.yaml
    for middle in 5 16.6667; do
        drove run yard.yaml --duration $middle --save half.state >/dev/null
        same "$(hash_of yard.yaml --resume half.state --duration 33.3333)" "$(hash_of yard.yaml --duration 33.3333)"
    done
    head -c 900 half.state >cut.state
    refuses "cut.state: the saved state is cut off" drove run yard.yaml --resume cut.state
    refuses "--seed cannot change" drove run yard.yaml --resume half.state --seed 4
    sed -i 's/\[32, 24\]/[32, 25]/' yard.yaml
    refuses "saved on other ground" drove run yard.yaml --resume half.state
}

test_a_scene_changes_states_and_transitions() {
    cat >lazy.yaml <<'END'
flocks: [{count: 4}]
sheep:
  dog_range: 10
  states:
    grazing: {max_speed: 0.5}
    resting: {like: eating, appetite: 0}
  transitions:
    - {from: grazing, to: resting, per_second: .inf, max_alarm: 0.1}
END
    exits 0 "" drove run lazy.yaml --duration 1 --every 30 --trace -
    same "$(grep -c '^1,.*,0,0,resting$' out)" 4
}

test_pictures_and_point_clouds() {
    yard
    exits 0 "" drove run yard.yaml --duration 2 --every 30 --picture 'f-###.png' --ply 'f-#.ply' --pixels 300 --trace t.csv
    same "$(echo f-*)" "f-0.ply f-000.png f-001.png f-002.png f-1.ply f-2.ply"
    exits 0 "" drove run yard.yaml --duration 8 --picture end.png --region 0,0,40,30 --pixels 800 --overlay states
    exits 0 "" drove run yard.yaml --duration 8 --picture end.svg
    /usr/bin/python3 - <<'END'
import csv, xml.dom.minidom
import matplotlib.image, meshio, numpy
cloud = meshio.read("f-2.ply")
rows = [row for row in csv.DictReader(open("t.csv")) if row["time"] == "2"]
assert numpy.allclose(cloud.points, [[float(row[axis]) for axis in "xyz"] for row in rows], atol=1e-5)
assert list(cloud.point_data["kind"]) == [0] * 30 + [1]
assert numpy.allclose(cloud.point_data["vx"], [float(row["vx"]) for row in rows], atol=1e-5)
assert xml.dom.minidom.parse("end.svg").documentElement.tagName == "svg"
image = matplotlib.image.imread("end.png")[:600]
red, green, blue = (image[..., channel] for channel in range(3))
assert image.shape[1] == 800 and green[590, 10] > red[590, 10], "grass"
assert green[475, 399] < 0.4 and blue[175, 640] > 0.55, "the fence and the rock"
assert ((red > 0.8) & (green < 0.3)).sum() > 500, "stressed sheep"
END
}

test_errors_name_the_line_and_the_cause() {
    local flock='flocks: [{count: 1}]'
    refuses_scene "bad.yaml:2: unknown key 'fenses'; did you mean 'fences'?" "$flock" 'fenses: []'
    refuses_scene "bad.yaml:1: unknown key 'cuont'; did you mean 'count'?" 'flocks: [{cuont: 1}]'
    refuses_scene "unknown policy 'patroll'; did you mean 'patrol'?" "$flock" 'dogs: [{position: [0, 0], policy: patroll}]'
    refuses_scene "unknown key 'name'; the choices are" "$flock" 'name: My farm'
    refuses_scene "is there a comma in a number?" 'flocks: [{count: 1,000}]'
    refuses_scene "count is 1.000; write a whole number" 'flocks: [{count: 1.000}]'
    refuses_scene "the pen is smaller than a sheep" "$flock" 'pen: [5.1001, 52.1001, 5.1005, 52.1005]'
    refuses_scene "not start with -" "$flock" 'sheep: {states: {-rest: {like: eating}}}'
    refuses_scene "did you mean 'stressed'?" "$flock" 'sheep: {states: {stresed: {flight: 1}}}'
    refuses_scene "bad.yaml:3: contagion is 2; it must be from 0 to 1" "$flock" sheep: '  contagion: 2'
    refuses_scene "bad.yaml:2: the field crosses or touches itself" "$flock" 'field: [[0, 0], [9, 9], [9, 0], [0, 9]]'
    refuses_scene "bad.yaml:2: the pen has no area" "$flock" 'pen: [1, 1, 1, 5]'
    refuses_scene "bad.yaml:2: 'flocks' is already given on line 1" "$flock" "$flock"
    refuses_scene "a scene needs 'flocks'" 'seed: 1'
    refuses_scene "count is 2.5; it must be a whole number" 'flocks: [{count: 2.5}]'
    refuses_scene "write numbers with a decimal point" "$flock" 'duration: 1,5'
    refuses_scene "a fence must be a list of points" "$flock" 'fences: [[0, 0], [5, 0]]'
    refuses_scene "bad.yaml:2: did not find expected" 'flocks: [{count: 1}'
    refuses_scene "bad.yaml:1: gone.csv: cannot open it" 'flocks: [{file: gone.csv}]'
    refuses_scene "bad.yaml:2: there is no place for sheep 0" 'obstacles: [[0, 0, 9, 9]]' 'flocks: [{count: 1, area: [1, 1, 2, 2]}]'
    printf 'id,x,y\nfree,20,20\nstuck,5,5\n' >ewes.csv
    refuses_scene "sheep 'stuck', on line 3 of ewes.csv, is at (5, 5), inside an obstacle" 'obstacles: [[0, 0, 9, 9]]' 'flocks: [{file: ewes.csv}]'
    refuses_scene "nested over 32 deep" "flocks: $(printf '[%.0s' {1..50})"
    refuses_scene "it is empty" '# nothing'
}

test_a_failed_run_leaves_earlier_files_whole() {
    yard
    echo earlier | tee trace.csv >end.png
    refuses "nowhere/s: cannot write it" drove run yard.yaml --trace trace.csv --save nowhere/s
    exits 1 "No space left" drove run yard.yaml --trace trace.csv --picture end.png --save /dev/full
    refuses "named for two outputs" drove run yard.yaml --trace trace.csv --save trace.csv
    refuses "must end in .png or .svg" drove run yard.yaml --picture end.jpg
    echo 'flocks: [{count: 50}]' >long.yaml
    exits 124 "" timeout 0.5 drove run long.yaml --duration 1e8 --every 1000 --trace trace.csv
    exits 130 "" timeout --preserve-status --signal INT 0.5 drove run long.yaml --duration 1e8 --every 1000 --trace trace.csv
    ! (ulimit -f 8 && drove run long.yaml --trace trace.csv) 2>/dev/null || fail "a full disk went unnoticed"
    ! drove run long.yaml --trace - --picture end.png 2>/dev/null | head -n 1 >/dev/null || fail "a closed pipe went unnoticed"
    same "$(cat trace.csv end.png | tr -d '\n')" earlierearlier
    prints_nothing find . -name '*.draft'
}

test_from_any_is_the_same_as_no_from() {
    hash_with() { echo "{flocks: [{count: 9}], sheep: {transitions: [{$1 to: stressed}]}}" | drove run - --duration 1 --json; }
    exits 0 "" hash_with 'from: any,'
    same "$(cat out)" "$(hash_with '')"
}

test_a_replaced_file_keeps_its_mode_and_a_stale_draft_is_left_alone() {
    echo 'flocks: [{count: 1}]' >s.yaml
    touch trace.csv
    chmod 664 trace.csv
    (umask 022 && echo stale >"trace.csv.$BASHPID.draft" && exec drove run s.yaml --duration 0 --trace trace.csv) >/dev/null
    same "$(stat -c %a trace.csv) $(wc -l <trace.csv) $(cat ./*.draft)" "664 2 stale"
}

test_every_shipped_scene_runs() {
    for scene in "$source_dir"/tools/scenes/*.yaml; do
        exits 0 "" drove run "$scene" --duration 0.1 --json
        holds out '(.seconds - 0.1 | fabs) < 1e-9 and .sheep + .people > 0'
    done
}

run_tests
