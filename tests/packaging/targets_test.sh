#!/usr/bin/env bash
# The build's flags for systems that clang can compile for, but that cannot be run here.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
needs_programs clang
[[ $(uname -sm) == "Linux x86_64" ]] || skip "it needs Linux on x86-64"

configure() {
    cmake -S "$source_dir/tests/packaging/targets" -B build -DCMAKE_BUILD_TYPE=Release -DDROVE_OPENMP=OFF \
        -DCMAKE_C_COMPILER_WORKS=ON -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "$@" >log 2>&1 ||
        fail "$(cat log)"
}

test_clang_cl_fuses_nothing() {
    ln -s "$(realpath "$(command -v clang)")" clang-cl
    configure -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$PWD/clang-cl" -DCMAKE_AR=/bin/true \
        -DCMAKE_RC_COMPILER=/bin/true
    contains log "AVX2 flags: '/arch:AVX2'"
    cmake --build build >/dev/null
    objdump -d "$(find build -name arithmetic.c.obj)" >code
    contains code vmulss
    lacks code vfmadd
}

test_the_compiler_and_not_the_host_says_which_processor() {
    configure -DCMAKE_C_COMPILER=clang
    contains log "AVX2 flags: '-mavx2 -mfma'"
    for target in -m32 --target=aarch64-linux-gnu; do
        rm -r build
        configure -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=$target
        contains log "AVX2 flags: ''"
    done
}

test_a_universal_build_keeps_each_flag_to_its_processor() {
    configure -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=x86_64-apple-darwin \
        -DCMAKE_OSX_ARCHITECTURES='arm64;x86_64' -DCMAKE_OSX_SYSROOT="$PWD" -DCMAKE_INSTALL_NAME_TOOL=/bin/true
    contains log "AVX2 flags: '-Xarch_x86_64 -mavx2 -Xarch_x86_64 -mfma'"
}

run_tests
