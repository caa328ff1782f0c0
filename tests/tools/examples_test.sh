#!/usr/bin/env bash
# The example hosts.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

test_c() {
    # A corner agent is drawn into the flock.
    example-resident | tr -d '(),' | awk 'END { exit !($5 > 0.1 && $5 < 2 && $6 > 0.1 && $6 < 2) }'
}

test_the_guide_shows_the_c_example_as_it_is() {
    # shellcheck disable=SC2016
    awk '/^```c$/ && !shown { inside = shown = 1; next } /^```$/ { inside = 0 } inside' \
        "$source_dir/docs/embedding.md" | diff - "$source_dir/tools/examples/resident.c"
}

test_c_simulation() { example-herd | awk 'END { exit !($1 > 100 && $3 == 200) }'; }

test_a_host_walks_its_own_entities_round_a_level() {
    example-crowd "$source_dir/tools/scenes/town.yaml" | awk 'END { exit !($4 > $1) }'
    (($(wc -l <"$source_dir/tools/examples/crowd.c") < 100))
}

test_a_horde_played_with_rollback_ends_as_one_played_without() {
    sed 's/count: 49979/count: 1500/' "$source_dir/tools/scenes/horde.yaml" >small.yaml
    local plain late
    plain=$(example-horde small.yaml 0)
    late=$(example-horde small.yaml 5)
    [[ $plain =~ ^[1-9][0-9]*\ killed,\ 0\ rollbacks && $late == "${plain/ 0 / 28 }" ]] || fail "$plain, but $late"
}

# The falcon is the only pure red.
test_the_murmuration_shows_birds_and_a_falcon() {
    same "$(example-murmuration 1)" starlings-01.ppm
    /usr/bin/python3 -c '
from PIL import Image
colours = Image.open("starlings-01.ppm").getcolors(1 << 24)
assert (49, (200, 0, 0)) in colours
assert 20000 < sum(count for count, (red, _, _) in colours if red < 145) <= 100000'
    refuses usage example-murmuration soon
}

test_cpp() { same "$(example-engine)" "the herds still head west and east"; }

test_numpy() {
    local library=$build_dir/lib/libdrove-kernel.so python=python3
    if nm -D "$library" | grep -E '__(a|t|ub)san' >/dev/null; then
        skip "Python cannot load a sanitised library"
    fi
    $python -c 'import numpy' 2>/dev/null || python=/usr/bin/python3
    same "$($python "$source_dir/tools/examples/numpy_flock.py" "$library")" \
        "each of 100000 agents sees 15 others"
}

run_tests
