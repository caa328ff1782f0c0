# Language, warnings and arithmetic for everything in the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

if(MSVC)
    # /fp:precise alone lets clang-cl, and MSVC before 2022, fuse a multiply with an add.
    if(CMAKE_C_COMPILER_ID STREQUAL Clang)
        set(DROVE_ARITHMETIC_FLAGS /fp:precise /clang:-ffp-contract=off)
    else()
        get_filename_component(pragma ../../kernel/common/base/no_contraction.h
            ABSOLUTE BASE_DIR ${CMAKE_CURRENT_LIST_DIR})
        set(DROVE_ARITHMETIC_FLAGS /fp:precise /FI${pragma})
    endif()
    add_compile_options(/W3)
else()
    # Equal bits everywhere: undo any fast-math that a host project sets, and fuse nothing unasked.
    set(DROVE_ARITHMETIC_FLAGS -fno-fast-math -ffp-contract=off -fno-math-errno)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${DROVE_WERROR}>:-Werror>
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wvla>")
    add_compile_options($<$<COMPILE_LANG_AND_ID:C,Clang>:-Wcomma>) # one statement to a line
    # Unoptimised, the vector layer is a call per instruction, so a host's debug build gets -O3 too.
    if(NOT PROJECT_IS_TOP_LEVEL)
        add_compile_options(-O3)
    endif()
endif()
add_compile_options(${DROVE_ARITHMETIC_FLAGS})
if(DROVE_ASSERTIONS)
    add_compile_definitions(DROVE_ASSERTIONS)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_compile_definitions(_XOPEN_SOURCE=700)
endif()

if(DROVE_OPENMP)
    find_package(OpenMP COMPONENTS C)
endif()
if(DROVE_OPENMP AND OpenMP_C_FOUND)
    set(DROVE_USES_OPENMP ON)
else()
    set(DROVE_USES_OPENMP OFF)
    message(STATUS "drove: no OpenMP, so one thread unless the host gives an executor")
endif()
