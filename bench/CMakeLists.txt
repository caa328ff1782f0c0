add_library(drove_scenes STATIC reference.c scene.c)
target_include_directories(drove_scenes PUBLIC .)
target_link_libraries(drove_scenes PUBLIC drove_cli)

if(NOT DROVE_USES_OPENMP)
    message(STATUS "drove: drove-bench is left out, since it pins OpenMP's threads")
    return()
endif()
drove_need(benchmark benchmark/benchmark.h libbenchmark-dev)
drove_need(hwloc hwloc.h libhwloc-dev)

add_library(drove_measuring STATIC
    context.c harness.cpp plan.c results_file.c runner.c scenarios.c settings.c table.c trial.c
    check.c engines/host.c engines/resident.c
    machine/ceiling.c machine/machine.c machine/pages.c machine/placement.c
    peers/peers.c)
target_link_libraries(drove_measuring PUBLIC
    drove_scenes drove_needs_benchmark drove_needs_hwloc OpenMP::OpenMP_C)

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}} ${DROVE_ARITHMETIC_FLAGS}
    ${OpenMP_C_FLAGS})
set_source_files_properties(context.c PROPERTIES COMPILE_DEFINITIONS
    "DROVE_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\";DROVE_FLAGS=\"${flags}\"")
set_source_files_properties(machine/pages.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE)

add_executable(drove-bench main.c)
target_link_libraries(drove-bench PRIVATE drove_measuring)
