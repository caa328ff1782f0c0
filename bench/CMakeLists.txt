add_library(drove_scenes STATIC reference.c scene.c)
target_include_directories(drove_scenes PUBLIC .)
target_link_libraries(drove_scenes PUBLIC drove_cli)

if(NOT DROVE_USES_OPENMP)
    message(STATUS "drove: drove-bench is left out, since it pins OpenMP's threads")
    return()
endif()
drove_find(benchmark benchmark/benchmark.h libbenchmark-dev drove-bench)
drove_find(hwloc hwloc.h libhwloc-dev drove-bench)
if(NOT TARGET found::benchmark OR NOT TARGET found::hwloc)
    return()
endif()

add_library(drove_measuring STATIC
    accounting.c capacity.c check.c context.c devices.c flock_state.c harness.cpp harness_flags.c
    pasture.c plan.c profile.c progress.c runner.c samples.c scenarios.c settings.c table.c timeline.c town.c
    snapshots.c ../tools/examples/horde/horde.c
    town_life.c trial.c user_scene.c walking_quality.c warnings.c window.c
    engines/host.c engines/paths.c engines/resident.c engines/routing.c engines/simulation.c
    machine/ceiling.c machine/counters.c machine/identity.c machine/landmarks.c machine/machine.c
    machine/pages.c machine/placement.c machine/stolen_time.c
    peers/all_pairs.c peers/peers.c peers/searcher.c)
target_link_libraries(drove_measuring PUBLIC
    drove_scenes found::benchmark found::hwloc OpenMP::OpenMP_C)

drove_find(nanoflann nanoflann.hpp libnanoflann-dev "that peer" HEADER_ONLY)
if(TARGET found::nanoflann)
    target_sources(drove_measuring PRIVATE peers/kd_tree.cpp peers/nanoflann.c)
    target_link_libraries(drove_measuring PRIVATE found::nanoflann)
    target_compile_definitions(drove_measuring PRIVATE DROVE_WITH_NANOFLANN)
endif()
drove_find(Detour recastnavigation/DetourNavMesh.h librecast-dev "that peer")
drove_find(DetourCrowd recastnavigation/DetourCrowd.h librecast-dev "that peer")
if(TARGET found::Detour AND TARGET found::DetourCrowd)
    target_sources(drove_measuring PRIVATE
        peers/crowd.cpp peers/detour.c peers/detour_paths.c peers/detour_town.cpp peers/detour_walking.c)
    target_link_libraries(drove_measuring PRIVATE found::DetourCrowd found::Detour)
    target_compile_definitions(drove_measuring PRIVATE DROVE_WITH_DETOUR)
endif()
# The peers make no promise of equal bits, so they get the compiler's faster arithmetic.
set_source_files_properties(peers/all_pairs.c peers/kd_tree.cpp peers/searcher.c
    PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-trapping-math")

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}} ${DROVE_ARITHMETIC_FLAGS}
    ${OpenMP_C_FLAGS})
set_source_files_properties(context.c PROPERTIES COMPILE_DEFINITIONS
    "DROVE_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\";DROVE_FLAGS=\"${flags}\"")
set_source_files_properties(machine/counters.c machine/pages.c machine/stolen_time.c
    PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
# These two share the kernel's reading of the system's files.
set_source_files_properties(machine/identity.c machine/stolen_time.c
    PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/kernel;${DROVE_COMMON}")

add_executable(drove-bench main.c)
target_link_libraries(drove-bench PRIVATE drove_measuring)

if(TARGET drove-mpi)
    target_sources(drove-mpi PRIVATE ranks/command.c ranks/table.c ranks/window.c)
    target_link_libraries(drove-mpi PRIVATE drove_measuring)
endif()

add_executable(c-loop python/c_loop.c)
target_link_libraries(c-loop PRIVATE drove_measuring)
