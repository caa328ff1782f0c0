#!/usr/bin/env bash
# drove run --video and --timing.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export OMP_NUM_THREADS=1

yard() {
    printf '%s\n' 'field: [0, 0, 20, 10]' 'flocks: [{count: 5, area: [3, 3, 7, 7]}]' \
        'dogs: [{position: [2, 1], policy: patrol, path: [[18, 1]]}]' >yard.yaml
}
film() { drove run yard.yaml --duration 2 --pixels 400 --region 0,0,20,10 --video "$@"; }

test_a_video_shows_every_frame_and_changes_nothing() {
    needs_programs ffmpeg
    yard
    for name in 'a b:c.mp4' -odd.GIF; do
        film "./$name" --every 7 --json >result
        same "$(cat result)" "$(drove run yard.yaml --duration 2 --json)"
        ffprobe -v error -count_frames -show_streams -of json "./$name" >facts
        holds facts '.streams[0] | .nb_read_frames == "10" and .width == 400 and .height == 234'
        ffmpeg -v error -y -i "./$name" -vsync passthrough frame-%d.png
        /usr/bin/python3 -c '
import numpy
from PIL import Image
first, last = (numpy.asarray(Image.open(f"frame-{n}.png").convert("RGB")).astype(int) for n in (1, 10))
red, green, blue = first[20, 380]
assert green > red + 25 > blue + 40, "grass"
dog_at = [numpy.nonzero(frame[176:184, 10:390].sum(axis=2) < 110)[1].mean() + 10 for frame in (first, last)]
assert abs(dog_at[0] - 40) < 8 and 170 < dog_at[1] < 210, dog_at'
    done
}

test_a_missing_or_failing_ffmpeg_is_named_and_loses_nothing() {
    yard
    echo earlier >kept.mp4
    mkdir path
    exits 2 "needs the program ffmpeg" env PATH="$PWD/path" "$(command -v drove)" run yard.yaml --video kept.mp4
    for script in 'exit 3' '/bin/cat >/dev/null; exit 3' 'exit 0'; do
        printf '#!/bin/sh\n%s\n' "$script" >path/ffmpeg
        chmod +x path/ffmpeg
        PATH=$PWD/path:$PATH exits 1 "ffmpeg failed" film kept.mp4
    done
    same "$(cat kept.mp4)" earlier
    prints_nothing find . -name '*.draft'
    refuses "must end in .mp4 or .gif" film out.avi
}

test_a_disk_that_fills_leaves_the_old_film() {
    yard
    for name in a.mp4 a.gif; do
        film $name >/dev/null
        cp $name whole
        size=$(stat -c %s whole)
        for room in $((size / 2)) $((size - 1)); do
            exits 1 "ffmpeg failed" bash -c "trap '' XFSZ; $(declare -f film); prlimit --fsize=$room --pid \$\$; film $name"
            cmp $name whole
        done
    done
}

test_timing_gives_the_median_step_and_the_worst() {
    yard
    drove run yard.yaml --duration 2 --timing --json >result
    holds result '0 < .step_median_ms and .step_median_ms <= .step_max_ms and .worst_step >= 1 and .worst_step <= 60'
    drove run yard.yaml --duration 0.03 --timing --json >result
    holds result '.step_median_ms / .step_max_ms > 0.99'
    drove run yard.yaml --duration 0 --timing --json >result
    holds result '.step_median_ms == 0 and .step_max_ms == 0'
    drove run yard.yaml --duration 2 --json >result
    holds result 'has("step_max_ms") | not'
    exits 0 "" drove run yard.yaml --duration 2 --timing
    contains out "The median step took"
}

run_tests
