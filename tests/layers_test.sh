#!/usr/bin/env bash
# Includes point one way: a folder uses only itself and those before it in its library's list.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/support/testing.sh"

kernel_layers="base simd rules platform storage grid forces budget isa flock step gpu api"
sim_layers="base simd vec height_samples ground nav body state people sheep dog isa api save step io"
io_layers="base vec height_samples state sheep text geo csv yaml bake gltf terrain weights scene"

# backward_includes FOLDER LAYERS prints each include that points forwards in the list or out of it.
# A layer is the first folder of a path, or the name of a file at the top.
backward_includes() {
    (cd "$1" && grep -rE '^#include "' --exclude-dir=python --exclude-dir=mpi --include='*.[ch]' --include='*.cpp' .) | awk -F: -v layers="$2" '
        function layer_of(path) {
            sub(/^\.\//, "", path)
            sub(/^common\//, "", path)
            if (layers !~ / io$/) sub(/^io\//, "", path)
            sub(/[\/.].*/, "", path)
            return path
        }
        BEGIN { for (n = split(layers, names, " "); n; n--) rank[names[n]] = n }
        {
            split($2, quoted, "\"")
            user = layer_of($1)
            used = layer_of(quoted[2])
            if (!(user in rank) || !(used in rank) || rank[used] > rank[user])
                print $1 " includes " quoted[2]
        }
        END { if (!NR) print "no includes were found" }'
}

test_the_kernel_is_layered() {
    prints_nothing backward_includes "$source_dir/kernel" "$kernel_layers"
}

test_the_simulation_is_layered() {
    prints_nothing backward_includes "$source_dir/src" "$sim_layers"
}

test_the_readers_are_layered() {
    prints_nothing backward_includes "$source_dir/src/io" "$io_layers"
}

test_navigation_and_bodies_never_see_a_simulation() {
    cat "$source_dir"/src/{ground,ground/floors,nav,body}/*.[ch] >sources
    lacks sources drove_sim
}

# Elsewhere a point's type says whether it is laid out.
test_outlines_of_the_plan_and_the_layers_stay_in_the_ground() {
    find "$source_dir/src" -name '*.[ch]' -not -path '*/src/ground/*' -exec cat {} + >sources
    for name in drove_take_outline corner_in_plan drove_check_floor\( drove_floor_at 'floors.layers'; do
        lacks sources "$name"
    done
}

test_mpi_uses_only_the_kernels_public_header() {
    prints_nothing backward_includes "$source_dir/src/mpi" "base processors regions part records exchange bands balance origin ids step create agents checkpoint"
}

test_a_backward_include_is_found() {
    cp -r "$source_dir/kernel" .
    echo '#include "forces/jobs.h"' >>kernel/grid/bin.c
    echo '#include "dog/dog.h"' >>kernel/step.c
    backward_includes kernel "$kernel_layers" | sort >found
    same "$(xargs <found)" "./grid/bin.c includes forces/jobs.h ./step.c includes dog/dog.h"
}

run_tests
