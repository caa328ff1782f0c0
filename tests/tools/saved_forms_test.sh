#!/usr/bin/env bash
# Every kind of text file gives the same result in each form that an editor or spreadsheet saves.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

with_mark() { printf '\xef\xbb\xbf' && cat; }
with_crlf() { sed 's/$/\r/'; }
with_cr() { tr '\n' '\r'; }
in_utf16() { with_crlf | iconv -t UTF-16; }
with_blank_rows() { sed -e '1i\ ' -e G; }
with_no_last_newline() { head -c -1; }
in_capitals() { tr '[:lower:]' '[:upper:]'; }
with_title() { printf 'Map of the "north" field, height 2 m\n2024\n\n' && cat; }
with_tabs() { sed 's/[ ,]/\t/g'; }
with_semicolons() { sed -E 's/[ ,]/;/g; s/([0-9])\.([0-9])/\1,\2/g; s/$/;;/'; }
with_quotes() { sed -E 's/[^ ,]+/"&"/g'; }
with_spaces() { sed -E 's/[ ,]/ &  /g; s/.*/ & /'; }

any_text=(with_mark with_crlf with_cr in_utf16 with_blank_rows with_no_last_newline)
any_table=("${any_text[@]}" in_capitals with_title with_tabs with_semicolons with_quotes with_spaces)

run() { drove run "$1" --duration 1 --trace -; }
as_ground() { echo "{flocks: [{count: 3}], ground: {file: $1}}" >s.yaml && run s.yaml; }
as_weights() {
    echo "{flocks: [{count: 3}], waypoints: [[9, 9]], dogs: [{position: [5, 0], policy: learned, weights: $1}]}" >s.yaml
    run s.yaml
}
as_demonstration() { drove train "$1" --updates 50 --out w.json >/dev/null && cat w.json; }

# reads_alike SAMPLE COMMAND FORM...
reads_alike() {
    local sample=$source_dir/tests/fuzz/inputs/$1 file=saved.${1##*.} command=$2 form
    shift 2
    cp "$sample" "$file"
    exits 0 "" "$command" "$file"
    [[ -s out ]] || fail "$command printed nothing"
    mv out wanted
    for form in "$@"; do
        "$form" <"$sample" >"$file"
        ! cmp -s "$sample" "$file" || fail "$form left $file as it was"
        exits 0 "" "$command" "$file"
        cmp -s out wanted || fail "$file $form gives another result"
    done
}

test_grids() { reads_alike good-hill.asc as_ground "${any_table[@]}"; }
test_models() { reads_alike good-ramp.obj as_ground "${any_table[@]}"; }
test_maps() { reads_alike good-room.map as_ground "${any_table[@]}"; }
test_demonstrations() { reads_alike good-drive.demo as_demonstration "${any_table[@]}"; }
test_geojson() { reads_alike good-field.geojson as_ground "${any_text[@]}" in_capitals; }
test_scenes() { reads_alike good-yard.yaml run "${any_text[@]}" in_capitals; }
test_weights() { reads_alike good-small.weights as_weights "${any_text[@]}"; }

test_doubtful_forms_are_refused() {
    grid() { printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 20\n%s\n%s\n' "$@" >g.asc; }
    grid '999 1,001' '998 1,000'
    refuses "g.asc:6: a number here has a comma that could mark" as_ground g.asc
    grid '999,5 1.001' '998 999'
    refuses "g.asc:6: a height is '1.001', but line 6 has a number with a comma" as_ground g.asc
    grid '1,001;1,002' '1,001;1,002'
    exits 0 "" as_ground g.asc
    tr ' ' , <g.asc >commas.asc
    refuses "there is no header: a line near the top must be ncols" as_ground commas.asc
    printf 'v 0 0 0\nv 0 0 1,200\nv 9 0 0\nf 1 2 3\n' >m.obj
    refuses "m.obj:2: a number here has a comma" as_ground m.obj
    echo '{flocks: [], Flocks: []}' >s.yaml
    refuses "already given" run s.yaml
    echo '{flocks: [], step: "0,05"}' >s.yaml
    refuses "decimal point" run s.yaml
    { echo Fields && cat "$source_dir/tests/fuzz/inputs/good-field.geojson"; } >t.geojson
    refuses "t.geojson:1: it is not sound JSON" as_ground t.geojson
}

run_tests
