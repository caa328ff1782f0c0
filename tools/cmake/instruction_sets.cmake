# Compiles a library's vectorised code once for each line of kernel/common/simd/isa_list.h.
include(CheckCSourceCompiles)

set(DROVE_COMMON ${PROJECT_SOURCE_DIR}/kernel/common)

# Sets DROVE_<target>, such as DROVE_TARGET_X86_64, by asking the compiler. CMAKE_SYSTEM_PROCESSOR
# is no guide: it names the host in a 32-bit or universal build, and a cross build may not set it.
function(drove_check_target target)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_INCLUDES ${DROVE_COMMON})
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles("#include \"base/target.h\"
        typedef char is_the_target[${target} ? 1 : -1];" DROVE_${target})
endfunction()

# The flags for one instruction set's file, which are none if it is for another processor.
function(drove_isa_flags result target gnu_flags msvc_flags)
    list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
    drove_check_target(${target})
    if(APPLE AND architectures GREATER 1)
        # One command compiles for every processor, so each flag says which one it is for.
        string(REPLACE TARGET_ "" architecture ${target})
        string(REPLACE AARCH64 arm64 architecture ${architecture})
        string(TOLOWER ${architecture} architecture)
        string(REGEX REPLACE "[^ ]+" "-Xarch_${architecture} \\0" flags "${gnu_flags}")
    elseif(NOT DROVE_${target})
        set(flags "")
    elseif(MSVC AND (msvc_flags OR NOT CMAKE_C_COMPILER_ID STREQUAL Clang))
        # Where MSVC needs no flag, clang-cl still does, and takes gcc's.
        set(flags "${msvc_flags}")
    elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU AND gnu_flags MATCHES avx)
        # On Windows gcc spills wide vectors as if the stack were aligned for them (bug 54412).
        set(flags "${gnu_flags} -Wa,-muse-unaligned-vector-move")
    else()
        set(flags "${gnu_flags}")
    endif()
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Appends to `sources` a file made from the template for each instruction set. Only that file gets
# the set's flags, so the rest of the library runs on any processor.
function(drove_add_for_each_isa template stem)
    set(list_file ${DROVE_COMMON}/simd/isa_list.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
    file(READ ${list_file} text)
    set(line "ISA\\(([a-z0-9]+), *[^,]+, *([A-Z0-9_]+), *[^,]+, *\"([^\"]*)\", *\"([^\"]*)\"\\)")
    string(REGEX MATCHALL ${line} entries "${text}")
    foreach(wanted ${DROVE_ISAS})
        if(NOT entries MATCHES "ISA\\(${wanted},")
            message(FATAL_ERROR "DROVE_ISAS names '${wanted}', which is not in ${list_file}")
        endif()
    endforeach()
    foreach(entry ${entries})
        string(REGEX MATCH ${line} entry "${entry}")
        set(isa ${CMAKE_MATCH_1})
        set(isa_target ${CMAKE_MATCH_2})
        drove_isa_flags(flags ${isa_target} "${CMAKE_MATCH_3}" "${CMAKE_MATCH_4}")
        if(DROVE_ISAS AND NOT isa IN_LIST DROVE_ISAS AND NOT isa STREQUAL "scalar")
            set(isa_target 0)
        endif()
        set(source ${CMAKE_CURRENT_BINARY_DIR}/isa/${stem}_${isa}.c)
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${template} ${source} @ONLY)
        set_source_files_properties(${source} PROPERTIES COMPILE_FLAGS "${flags}")
        list(APPEND sources ${source})
    endforeach()
    set(sources ${sources} PARENT_SCOPE)
endfunction()

# Adds the tables <table_prefix>_<instruction set>, made from the folder's isa/compiled.h.
function(drove_add_instruction_sets table_type table_prefix dimensions)
    drove_add_for_each_isa(isa.c.in kernels_${dimensions}d)
    set(sources ${sources} PARENT_SCOPE)
endfunction()

# Adds a source file twice, for 2 and for 3 dimensions.
function(drove_add_for_each_dimension file)
    get_filename_component(stem ${file} NAME_WE)
    foreach(dimensions 2 3)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/isa/${stem}_${dimensions}d.c)
        configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dimensions.c.in ${source} @ONLY)
        list(APPEND sources ${source})
    endforeach()
    set(sources ${sources} PARENT_SCOPE)
endfunction()

# Adds drove_<rule>_walk: grid/walk.h, compiled with the rule's header for each instruction set, in 2
# and in 3 dimensions.
function(drove_add_pair_rule rule rule_header)
    foreach(dimensions 2 3)
        drove_add_for_each_isa(pair_rule.c.in ${rule}_${dimensions}d)
    endforeach()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pair_rule_dispatch.c.in isa/${rule}.c @ONLY)
    set(sources ${sources} ${CMAKE_CURRENT_BINARY_DIR}/isa/${rule}.c PARENT_SCOPE)
endfunction()
