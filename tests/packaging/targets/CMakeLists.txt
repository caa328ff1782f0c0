# Compiles one multiply and add with drove's own flags, for targets that cannot be linked here.
cmake_minimum_required(VERSION 3.21)
project(targets C)
set(PROJECT_SOURCE_DIR ${CMAKE_CURRENT_LIST_DIR}/../../..)
include(${PROJECT_SOURCE_DIR}/tools/cmake/compiling.cmake)
include(${PROJECT_SOURCE_DIR}/tools/cmake/instruction_sets.cmake)

drove_isa_flags(flags TARGET_X86_64 "-mavx2 -mfma" /arch:AVX2)
message(STATUS "AVX2 flags: '${flags}'")
add_library(arithmetic OBJECT arithmetic.c)
set_source_files_properties(arithmetic.c PROPERTIES COMPILE_FLAGS "${flags}")
