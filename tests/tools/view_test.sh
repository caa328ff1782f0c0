#!/usr/bin/env bash
# The real window, under Xvfb, with real mouse and key events. It waits for results and judges no
# time. SCREENSHOTS=FOLDER keeps what it saw.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
needs_programs Xvfb xdotool

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT

eventually() {
    local deadline=$((SECONDS + 60))
    while ((SECONDS < deadline)); do
        "$@" && return
        sleep 0.05
    done
    fail "'$*' never came true"
}
eventually test -s display
display=:$(cat display)

title_has() { xdotool search --name "^drove: .*$1" >/dev/null 2>&1; }
shot() {
    /usr/bin/python3 -c 'import sys, PIL.ImageGrab as g; g.grab(xdisplay=sys.argv[1]).save(sys.argv[2])' "$DISPLAY" "$1.png"
    [[ -z ${SCREENSHOTS-} ]] || cp "$1.png" "$SCREENSHOTS"
}

# A digest of the map alone, clear of the panel of status.
map_now() {
    /usr/bin/python3 -c 'import sys, PIL.ImageGrab as g
sys.stdout.buffer.write(g.grab((220, 0, 800, 560), xdisplay=sys.argv[1]).tobytes())' "$DISPLAY" | md5sum
}
panels_cover() {
    /usr/bin/python3 -c 'import sys, numpy, PIL.ImageGrab as g
green = numpy.asarray(g.grab(xdisplay=sys.argv[1]))[..., 1]
sys.exit(int(((green > 20) & (green < 70)).sum() < int(sys.argv[2])))' "$DISPLAY" "$1"
}
map_is() { [[ $(map_now) == "$1" ]]; }
map_is_not() { ! map_is "$1"; }

# 60 by 40 m in 800 by 566 pixels. The pointer goes to a point in metres.
yard() {
    printf '%s\n' 'field: [0, 0, 60, 40]' 'pen: [46, 8, 60, 32]' 'flocks: [{count: 8, area: [24, 18, 28, 22]}]' \
        "dogs: [{position: [20, 4], policy: $1}]" "${@:2}" >yard.yaml
}
point_at() { xdotool mousemove $((400 + ($1 - 30) * 800 / 66)) $((283 - ($2 - 20) * 800 / 66)); }

# Plays by eye: 3 m to the left of the red, stressed sheep.
point_behind_the_flock() {
    # shellcheck disable=SC2046
    xdotool mousemove $(/usr/bin/python3 -c 'import sys, numpy, PIL.ImageGrab as g
pixels = numpy.asarray(g.grab((0, 0, 800, 560), xdisplay=sys.argv[1]))
rows, columns = numpy.nonzero((abs(pixels - (220, 51, 38)) < 9).all(axis=2))
print(int(columns.mean()) - 36, int(1.15 * rows.mean() - 0.15 * 283))' "$DISPLAY")
}

open_view() {
    export DISPLAY=$display
    xdotool mousemove 799 599
    drove view "$@" --window "${size-800,600}" >result 2>errors &
    viewer=$!
    trap 'kill $viewer 2>/dev/null || true' EXIT
    eventually title_has ""
}
close_view() {
    xdotool key q
    wait "$viewer" || fail "drove view failed: $(cat errors)"
}

# Takes single steps, so that a game does not depend on how fast this machine is.
steps=0
step() {
    xdotool key --delay 1 --repeat "$1" n
    steps=$((steps + $1))
    eventually title_has "paused at $(awk "BEGIN { printf \"%.2f\", $steps / 30 }") s"
}

test_without_a_display_it_points_to_pictures() {
    yard player
    exits 1 "drove run yard.yaml --picture" drove view yard.yaml --record demo.csv
    same "$(ls -A)" "$(printf '%s\n' err out yard.yaml)"
}

test_watching_changes_nothing() {
    yard shepherd 'gates: [{line: [[40, 0], [40, 40]], toggle: [3]}]'
    DISPLAY=$display exits 0 "" drove view yard.yaml --speed 50 --duration 8
    contains out "$(drove run yard.yaml --duration 8 --json 2>/dev/null | jq -r .hash)"
}

test_keys_lead_a_dog_that_was_taken_over() {
    yard still
    open_view yard.yaml --paused --record demo.csv
    step 3
    point_at 20 4 && xdotool click 1 keydown a
    eventually title_has "paused" && sleep 0.3 && step 30
    xdotool keyup a key b && step 3
    xdotool key r && eventually title_has "paused at 0.00"
    close_view
    same "$(cut -d, -f3 demo.csv | uniq -c | xargs)" "1 policy 30 player"
    awk -F, 'NR == 2 { x = $4; y = $5 } END { exit !($4 < x - 1 && ($5 - y) ^ 2 < 1) }' demo.csv || fail "the dog did not go left"
}

test_keys_lead_a_dog_along_a_deck_that_is_over_a_fence() {
    printf '%s\n' "ground: {file: '$source_dir/tests/formats/overpass_3.obj', up: z}" 'fences: [[[26, 1], [26, 39]]]' \
        'flocks: [{count: 2, area: [2, 30, 6, 34]}]' 'pen: [40, 30, 50, 40]' \
        'dogs: [{position: {at: [27, 20], z: 3}, policy: player}]' >deck.yaml
    open_view deck.yaml --paused --record demo.csv
    xdotool keydown a
    eventually title_has "paused" && sleep 0.3 && step 40
    xdotool keyup a
    close_view
    awk -F, 'END { exit !($4 < 25.5) }' demo.csv || fail "the fence below stopped the dog"
}

test_an_interrupted_game_keeps_its_rows() {
    yard player
    set -m # or a job in the background would ignore SIGINT
    for signal in INT TERM HUP; do
        echo earlier >demo.csv
        steps=0
        open_view yard.yaml --paused --record demo.csv
        step 5
        kill -s $signal "$viewer"
        exits $((128 + $(kill -l $signal))) "" wait "$viewer"
        same "$(cut -d, -f3 demo.csv | uniq -c | xargs)" "1 policy 5 player"
    done
    open_view yard.yaml --paused --record demo.csv
    kill -s INT "$viewer"
    exits 130 "" wait "$viewer"
    same "$(wc -l <demo.csv)" 6
    prints_nothing find . -name '*.draft'
}

test_a_game_keeps_its_rows_when_the_display_goes_away() {
    yard player
    Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>own 2>/dev/null &
    own_server=$!
    eventually test -s own
    display=:$(cat own)
    open_view yard.yaml --paused --record demo.csv
    step 5
    kill $own_server
    wait "$viewer" || true
    same "$(cut -d, -f3 demo.csv | uniq -c | xargs)" "1 policy 5 player"
}

test_every_overlay_and_camera_control_shows() {
    printf '%s\n' 'ncols 4' 'nrows 3' 'xllcenter 0' 'yllcenter 0' 'cellsize 20' '0 1 3 0' '1 4 6 2' '0 2 1 0' >hill.asc
    yard shepherd 'ground: {file: hill.asc}' 'fences: [[[30, 0], [30, 16]]]' 'grass: [[0, 0, 40, 40]]' \
        'sheep: {transitions: [{to: eating}]}'
    printf 'x,y\n33,15\n' >one.csv
    sed -i 's/^flocks: \[/flocks: [{file: one.csv}, /' yard.yaml
    open_view yard.yaml --paused
    step 16
    point_at 33 15
    for action in "key 1" "key 2" "key 3" "key 5" "key 6" "key 7" "click 1" "key 4" "key 4" "key h" "click 4" \
        "mousedown 3 mousemove 500 300 mouseup 3" "key f"; do
        until before=$(map_now) && sleep 0.2 && map_is "$before"; do :; done
        # shellcheck disable=SC2086
        xdotool $action
        eventually map_is_not "$before"
        [[ $action != "click 1" ]] || shot overlays
    done
    close_view
}

test_page_up_goes_through_the_floors_and_back_to_all() {
    open_view "$source_dir/tests/formats/floors_3.yaml" --paused --floor 0
    local seen=()
    for _ in deck all; do
        until before=$(map_now) && sleep 0.2 && map_is "$before"; do :; done
        seen+=("$before")
        xdotool key Prior
        eventually map_is_not "$before"
    done
    shot floors
    map_is_not "${seen[0]}" || fail "all the floors look like the lowest alone"
    close_view
}

# A panel lets a quarter of what is under it through, so two on one another would be darker than one.
test_panels_do_not_overlap_in_a_small_window() {
    yard player
    size=320,260 open_view yard.yaml --paused
    xdotool mousemove 400 300
    xdotool key 8 h
    eventually panels_cover 15000
    shot small
    /usr/bin/python3 -c 'import numpy, PIL.Image as i
pixels = numpy.asarray(i.open("small.png").convert("RGB")).astype(int)
assert not ((pixels[..., 1] > 26) & (pixels[..., 1] < 36) & (pixels[..., 0] < 30)).sum() > 200'
    close_view
}

test_a_game_is_won_recorded_learnt_and_replayed() {
    yard player
    open_view yard.yaml --paused --record demo.csv
    xdotool key 1
    point_at 10 8 && sleep 0.3 && step 90
    point_at 17 20 && sleep 0.2 && step 90
    for _ in {1..60}; do
        title_has "8 of 8 penned" && break
        point_behind_the_flock && sleep 0.1 && step 30
    done
    shot game
    close_view
    contains result "8 penned of 8"
    same "$(wc -l <demo.csv)" $((steps + 1))
    exits 0 "" drove train demo.csv --updates 3000 --out mine.json
    drove trials yard.yaml --policy learned --weights mine.json --seeds 10 --duration 200 --json >out
    holds out '.policies[0].successes >= 5'
}

test_watching_people_enter_and_leave_changes_nothing() {
    echo '{field: [0, 0, 9, 6], people: [{count: 20, enter: [0, 2], goal: [8, 3], leave: true}]}' >s.yaml
    DISPLAY=$display exits 0 "" drove view s.yaml --duration 60 --speed 64
    contains out "20 arrived of 20 people"
    contains out "$(drove run s.yaml --json | jq -r .hash)"
}

test_the_horde_is_played_and_goes_back() {
    printf '%s\n' 'field: [0, 0, 30, 20]' \
        'people: [{count: 1, area: [14, 9, 16, 11]}, {count: 400, goal: [15, 10]}]' >horde.yaml
    open_view horde.yaml --horde --paused
    xdotool key x c n n z x n
    close_view
    grep -qE 'of 4(0[1-9]|[1-4][0-9]) people \(and 1 with no goal\).*\(1 steps' result || fail "$(cat result)"
    echo 'people: [{count: 1, area: [0, 0, 1, 1]}]' >alone.yaml
    exits 2 "needs people from the start" drove view alone.yaml --horde
}

run_tests
