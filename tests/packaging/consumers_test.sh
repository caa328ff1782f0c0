#!/usr/bin/env bash
# shellcheck disable=SC2016
# Builds a host against the library in each way that the guide offers.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

# Moved after installing, so that nothing can lean on the prefix.
cmake --install "$build_dir" --prefix installed >/dev/null && mv installed prefix || exit 1
prefix=$PWD/prefix
library_dir=$(dirname "$(find "$prefix" -name libdrove-kernel.a)")
expected=$(example-resident)
scene=("$prefix/share/doc/drove/scenes/yard.yaml" flocks.0.count=12)
scene_result=$(example-scene "${scene[@]}")

build() {
    local source=$1
    shift
    { cmake -S "$source" -B host "$@" && cmake --build host --parallel 2; } >log 2>&1 || fail "$(tail -n 30 log)"
}

has_mpi() { [[ -x $build_dir/bin/drove-mpi ]]; }
on_two_ranks() { "$source_dir/tests/mpi/mpirun" 2 "$@"; }

test_find_package() {
    build "$prefix/share/doc/drove/examples" -DCMAKE_PREFIX_PATH="$prefix"
    same "$(host/example-resident)" "$expected"
    same "$(host/example-herd)" "$(example-herd)"
    same "$(host/example-scene "${scene[@]}")" "$scene_result"
    ! has_mpi || same "$(on_two_ranks host/example-ranks)" "$(on_two_ranks example-ranks)"
}

test_an_mpi_host_links_with_pkg_config() {
    has_mpi || skip "drove-mpi is not built"
    read -ra flags < <(PKG_CONFIG_PATH=$library_dir/pkgconfig pkg-config --cflags --libs drove-mpi)
    mpicc "$source_dir/tools/examples/ranks.c" "${flags[@]}" -lm -o ranks
    LD_LIBRARY_PATH=$library_dir on_two_ranks ./ranks >said
    contains said "of 40000 birds"
}

test_a_cxx_host_links_with_mpi() {
    has_mpi || skip "drove-mpi is not built"
    for more in "" C; do
        rm -rf host
        build "$source_dir/tests/packaging/mpi_cxx" -DCMAKE_PREFIX_PATH="$prefix" -DMORE_LANGUAGES=$more
        on_two_ranks host/host
    done
}

test_a_c_host_loads_a_scene() {
    build "$source_dir/tests/packaging/c_only" -DCMAKE_PREFIX_PATH="$prefix"
    same "$(host/with_io "${scene[@]}")" "$scene_result"
    same "$(host/with_io_shared "${scene[@]}")" "$scene_result"
    objdump -p host/with_kernel | awk '/NEEDED/ && !/lib(c|m|gomp)\.so/' >needs
    prints_nothing cat needs
    contains <(drove run "${scene[0]}" --set "${scene[1]}") "${scene_result##*, }"
}

test_find_package_without_c() {
    build "$source_dir/tests/packaging/cxx_only" -DCMAKE_PREFIX_PATH="$prefix"
    same "$(host/with_kernel)" "the herds still head west and east"
    same "$(host/with_kernel_shared)" "the herds still head west and east"
}

test_pkg_config() {
    export PKG_CONFIG_PATH=$library_dir/pkgconfig
    read -ra shared < <(pkg-config --cflags --libs drove-kernel)
    read -ra static < <(pkg-config --cflags --libs --static drove-kernel)
    cc "$source_dir/tools/examples/resident.c" "${shared[@]}" -o shared
    cc "$source_dir/tools/examples/resident.c" "${static[@]/-ldrove-kernel/-l:libdrove-kernel.a}" -o static
    same "$(LD_LIBRARY_PATH=$library_dir ./shared)" "$expected"
    same "$(./static)" "$expected"
    read -ra sim < <(pkg-config --cflags --libs drove-sim)
    cc "$source_dir/tools/examples/herd.c" "${sim[@]}" -o herd
    same "$(LD_LIBRARY_PATH=$library_dir ./herd)" "$(example-herd)"
    read -ra io < <(pkg-config --cflags --libs drove-io)
    cc "$source_dir/tools/examples/scene.c" "${io[@]}" -o scene
    same "$(LD_LIBRARY_PATH=$library_dir ./scene "${scene[@]}")" "$scene_result"
    read -ra io < <(pkg-config --cflags --libs --static drove-io | sed -E 's/-l(drove-[a-z]+)/-l:lib\1.a/g')
    cc "$source_dir/tools/examples/scene.c" "${io[@]}" -o scene
    same "$(./scene "${scene[@]}")" "$scene_result"
    objdump -p shared >needs
    contains needs libdrove-kernel.so.1
}

test_fetch_content_needs_no_packages_and_no_openmp_or_opencl() {
    mkdir repository
    (cd "$source_dir" && cp -r CMakeLists.txt kernel src bench tests tools "$OLDPWD/repository")
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm test
    build "$source_dir/tests/packaging/fetch" -DDROVE_URL="file://$PWD/repository" -DDROVE_OPENMP=OFF \
        -DDROVE_OPENCL=OFF "-DDROVE_ISAS=avx2;neon"
    export DROVE_TEST_BRIEF=1
    exits 0 "" host/host
    same "$(grep -c ' ok$' out)" "$("$build_dir/tests/golden" | grep -cE '^(scalar|avx2|neon) .* ok$')"
    same "$(grep 'Built target' log | awk '{ sub(/_vectorised/, ""); print $NF }' | sort -u | tr '\n' ' ')" "drove_kernel drove_sim host "
    lacks host/CMakeCache.txt DROVE_csv
    objdump -p host/host >needs
    lacks needs omp
}

# exports_are LIBRARY HEADER...
exports_are() {
    nm -D --defined-only "$library_dir/libdrove-$1.so" | awk '{ print $3 }' | sort >exported
    (cd "$prefix/include/drove" && cat "${@:2}") | grep '^DROVE_API' | grep -oE 'drove_[a-z0-9_]+\(' | tr -d '(' | sort | diff - exported
    nm -g --defined-only "$library_dir/libdrove-$1.a" >defined
    prints_nothing awk 'NF == 3 && $2 !~ /[VWu]/ && $3 !~ /^(_ZNK?10)?drove_/' defined
}

test_exports_are_exactly_the_headers() {
    exports_are kernel kernel.h advanced.h device.h
    exports_are sim sim.h crowd.h ground.h journeys.h learning.h measure.h people.h routes.h site.h units.h
    exports_are io io.h
    ! has_mpi || exports_are mpi mpi.h
}

test_the_libraries_are_good_guests() {
    nm -u "$library_dir"/libdrove-{kernel,sim}.a | awk '{ print $2 }' >used
    contains used malloc
    prints_nothing awk '/^_*(exit|abort|assert_fail|v?f?printf(_chk)?|f?puts|setenv|sched_setaffinity|omp_set_.*)$/' used
    prints_nothing awk '/^(a?(sin|cos|tan)|atan2|sincos|exp|log|pow|hypot|cbrt)f?$/' used
    size -A "$library_dir"/libdrove-{kernel,sim}.a >sections
    prints_nothing awk '($1 == ".data" || $1 == ".bss") && $2 > 0' sections
}

run_tests
