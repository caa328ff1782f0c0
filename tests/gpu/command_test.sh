#!/usr/bin/env bash
# drove devices, --device, and the example of a host with its own queue.
# shellcheck source=tests/support/testing.sh
source "$(dirname "$0")/../support/testing.sh"

awk 'BEGIN { print "x,y,z,vx,vy,vz"; for (n = 0; n < 3000; n++) print 60 * rand() "," 60 * rand() "," 20 * rand() "," rand() ",0,0" }' >volume.csv
cut -d, -f1,2,4,5 volume.csv >plane.csv
mkdir no_drivers

needs_pocl() {
    device=$(drove devices | awk '/Portable Computing Language/ { print $1; exit }')
    [[ -n $device ]] || skip "PoCL is not installed"
}

same_on_both() {
    drove "$@" >on_cpu
    drove "$@" --device "$device" | cmp - on_cpu
}

test_a_device_prints_what_the_cpu_does() {
    needs_device
    same_on_both step ../plane.csv --steps 70
    same_on_both step ../plane.csv --steps 9 --radius 0.4 --wrap 60,60 --min-speed 1
    same_on_both step ../volume.csv --steps 9 --dimensions 3 --view 90
    same_on_both forces ../plane.csv --sight 3
    printf 'x,y\n' >nobody.csv
    same_on_both step nobody.csv --steps 2
}

test_a_missing_device_is_bad_input() {
    refuses "it must be cpu, gpu, or opencl:N" drove step ../plane.csv --steps 1 --device cuda
    refuses OpenCL drove forces ../plane.csv --device opencl:999 --out forces.csv
    [[ ! -e forces.csv ]]
    export OCL_ICD_VENDORS=$scratch/no_drivers
    refuses OpenCL drove step ../plane.csv --steps 1 --device gpu
    exits 0 OpenCL drove devices
    prints_nothing cat out
}

test_a_budget_is_refused() { refuses "--budget cannot" drove forces ../plane.csv --budget 8 --device gpu; }

test_a_driver_that_is_told_to_cut_corners_is_refused() {
    needs_pocl
    POCL_EXTRA_BUILD_FLAGS=-cl-fast-relaxed-math refuses "cannot keep drove's bits" \
        drove step ../plane.csv --steps 1 --device "$device"
}

test_opencl_is_loaded_only_for_a_device() {
    needs_device
    LD_DEBUG=files drove step ../plane.csv --steps 1 2>loaded >/dev/null
    lacks loaded libOpenCL
    LD_DEBUG=files drove step ../plane.csv --steps 1 --device "$device" 2>loaded >/dev/null
    contains loaded libOpenCL
}

test_the_example_steers_with_a_kernel_of_its_own() {
    needs_device
    same "$(example-gpu)" "the crowd goes round at 1.3 m/s"
}

run_tests
