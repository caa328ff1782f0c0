#!/usr/bin/env bash
# drove run --set, and the names of outputs.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

# scene FILE COUNT MORE
scene() {
    printf '%s\n' 'duration: 2' 'field: [0, 0, 40, 30]' "Flocks: [{count: $2, area: [5, 5, 15, 15]}]" \
        'dogs: [{position: [2, 2]}]' "${3-}" >"$1"
}
hash_of() { drove run "$@" --json | jq -r .hash; }

test_a_change_is_the_same_as_an_edit() {
    scene base.yaml 10
    scene edited.yaml 25 'sheep: {states: {stressed: {flight: 3}}}'
    same "$(hash_of base.yaml --set flocks.0.count=25 --set sheep.states.stressed.flight=3)" "$(hash_of edited.yaml)"
    same "$(hash_of base.yaml --set 'flocks[0].count=1' --set='FLOCKS.0={count: 25, area: [5, 5, 15, 15]}' \
        --set 'sheep={states: {stressed: {flight: 3}}}')" "$(hash_of edited.yaml)"
    same "$(hash_of edited.yaml --set sheep=null --set flocks.0.count=10)" "$(hash_of base.yaml)"
    [[ $(hash_of base.yaml) != $(hash_of edited.yaml) ]]
}

test_lists_grow_and_files_are_beside_the_scene() {
    mkdir study
    scene study/s.yaml 10
    printf 'x,y\n20,20\n' >study/one.csv
    drove run study/s.yaml --json --set flocks.1.file=one.csv --set 'dogs.1.position=[3, 9]' \
        --set 'people.0={count: 3, goal: [30, 20]}' >run.json
    holds run.json '.sheep == 11 and .dogs == 2 and .people == 3'
}

test_an_alias_keeps_its_value() {
    echo '{duration: 0, flocks: [&one {count: 5}, *one]}' >s.yaml
    drove run s.yaml --json --set flocks.1.count=7 >run.json
    holds run.json '.sheep == 12'
}

test_other_commands_take_it() {
    scene s.yaml 10
    exits 0 "" drove trials s.yaml --seeds 2 --set 'pen=[0, 0, 40, 30]' --json
    contains out '"successes": 2'
}

test_errors_name_the_change() {
    scene s.yaml 10
    refuses "s.yaml: with flocks.0.count=many: count is 'many', which is not a number" drove run s.yaml --set flocks.0.count=many
    refuses "with sheep.dog_rnage=3: unknown key 'dog_rnage'; did you mean 'dog_range'?" drove run s.yaml --set sheep.dog_rnage=3
    refuses "with step=5: step is 5; it must be from" drove run s.yaml --set seed=2 --set step=5
    refuses "write numbers with a decimal point" drove run s.yaml --set duration=1,5
    refuses "flocks is a list of 1, so 'count' must be an index" drove run s.yaml --set flocks.count=3
    refuses "flocks is a list of 1, so '2' must be an index" drove run s.yaml --set flocks.2.count=3
    refuses "duration is a single value, with no 'x' in it" drove run s.yaml --set duration.x=3
    refuses "the value is missing" drove run s.yaml --set duration=
    refuses "must be KEY.PATH=VALUE" drove run s.yaml --set duration
    refuses "must be KEY.PATH=VALUE" drove run s.yaml --set =3
    refuses "with pen=[1, 2:" drove run s.yaml --set 'pen=[1, 2'
    refuses "nest over 32 deep" drove run s.yaml --set 'pen=&ring [*ring]'
    refuses "needs a scene" drove probe --set seed=2
}

test_a_name_cannot_promise_another_format() {
    scene s.yaml 1
    for name in t.parquet t.CSV.GZ t.json t.xlsx t.h5 t.npz t.tsv; do
        refuses "writes only .csv" drove run s.yaml --trace $name
        [[ ! -e $name ]]
    done
    refuses "writes only .csv" drove run s.yaml --record demo.feather
    refuses "writes only .ply" drove run s.yaml --ply points.obj
    exits 0 "'t.lance' will be a .csv file" drove run s.yaml --trace t.lance
    mkdir a.json
    for name in t.CSV t.txt t drag0.5 a.json/t; do
        exits 0 "" drove run s.yaml --trace $name
        contains $name time,kind,id
        lacks err warning
    done
}

run_tests
