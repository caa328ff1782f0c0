# A careless host: no build type, fast-math for everything, and an older C.
cmake_minimum_required(VERSION 3.21)
project(fetching_host LANGUAGES C)
set(CMAKE_C_STANDARD 99)
add_compile_options(-ffast-math)

include(FetchContent)
FetchContent_Declare(drove GIT_REPOSITORY ${DROVE_URL} GIT_TAG main)
FetchContent_MakeAvailable(drove)

add_executable(host ${drove_SOURCE_DIR}/tests/kernel/golden.c ${drove_SOURCE_DIR}/tests/kernel/golden_main.c
    ${drove_SOURCE_DIR}/tests/sim/golden.c)
target_compile_options(host PRIVATE -fno-fast-math) # its scene uses INFINITY
target_link_libraries(host PRIVATE drove::sim)
