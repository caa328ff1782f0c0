# Builds on its own against an installed drove, or as part of drove's build.
cmake_minimum_required(VERSION 3.21)
project(drove_examples LANGUAGES C CXX)

if(NOT TARGET drove::kernel)
    find_package(drove REQUIRED OPTIONAL_COMPONENTS mpi)
endif()
find_package(Threads REQUIRED)

add_executable(example-resident resident.c)
target_link_libraries(example-resident PRIVATE drove::kernel)

add_executable(example-murmuration murmuration.c)
target_link_libraries(example-murmuration PRIVATE drove::kernel $<$<BOOL:${UNIX}>:m>)

find_package(OpenCL QUIET)
if(OpenCL_FOUND)
    add_executable(example-gpu gpu.c)
    target_link_libraries(example-gpu PRIVATE drove::kernel OpenCL::OpenCL $<$<BOOL:${UNIX}>:m>)
endif()

add_executable(example-herd herd.c)
target_link_libraries(example-herd PRIVATE drove::sim)

if(TARGET drove::io)
    add_executable(example-crowd crowd.c)
    target_link_libraries(example-crowd PRIVATE drove::io)

    add_executable(example-horde horde/horde.c horde/main.c)
    target_link_libraries(example-horde PRIVATE drove::io $<$<BOOL:${UNIX}>:m>)

    add_executable(example-scene scene.c)
    target_link_libraries(example-scene PRIVATE drove::io)
endif()

if(TARGET drove::mpi)
    add_executable(example-ranks ranks.c)
    target_link_libraries(example-ranks PRIVATE drove::mpi m)
endif()

add_executable(example-engine engine.cpp)
target_compile_features(example-engine PRIVATE cxx_std_17)
target_link_libraries(example-engine PRIVATE drove::kernel Threads::Threads)
