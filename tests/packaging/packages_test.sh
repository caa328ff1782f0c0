#!/usr/bin/env bash
# The programs in CPack's packages run outside the checkout.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

programs_work() {
    printf 'x,y\n0,0\n0,4\n' >agents.csv
    same "$("$1/drove" forces agents.csv | tail -n 1)" 1,1,0,-4,0,0,0,0
    [[ -e $build_dir/bin/drove-bench ]] || skip "drove-bench is not built"
    exits 0 "" "$1/drove-bench" --sheep 100 --benchmark_min_time=0.001 --benchmark_out=results.json
    exits 0 "" "$1/drove-report" results.json --out report.html
    exits 0 "" "$1/drove-compare" results.json results.json
    contains report.html "60 Hz"
}

pack() { cpack --config "$build_dir/CPackConfig.cmake" -G "$1" -B . >log 2>&1 || fail "$(cat log)"; }

test_archive() {
    pack TGZ
    mkdir unpacked
    tar -xf drove-*.tar.gz -C unpacked --strip-components=1
    programs_work unpacked/bin
}

test_debian_package() {
    needs_programs dpkg-shlibdeps
    pack DEB
    dpkg-deb --field drove_*.deb Depends >depends
    contains depends libcsv3
    dpkg-deb --extract drove_*.deb unpacked
    programs_work unpacked/usr/bin
    ls unpacked/usr/include/drove/io.h unpacked/usr/lib*/{libdrove-io.{a,so},pkgconfig/drove-io.pc} >/dev/null
}

run_tests
